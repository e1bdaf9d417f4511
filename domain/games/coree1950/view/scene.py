"""A state in the terms that are common to all games."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import CADRE, FULL, REDUCED, SEATS
from domain.games.coree1950.view.glossary import air_effect
from domain.games.coree1950.view.history import dated
from domain.games.coree1950.view.supply import supply_lines
from domain.view.scene import Piece, Result, Scene, SeatTrack, Summary, SupplyLine

SCORE = "Victory points"
FACE_MARKS = {FULL: (), REDUCED: ("reduced",), CADRE: ("cadre",)}
SEAT_TRACKS = {track.name: track for track in starmap(SeatTrack, product(("op", "vp"), SEATS))}


def summary(state: State) -> Summary:
    pieces = {name: _piece(state.at[name], state.face(name), name in state.fatigued) for name in sorted(state.at)}
    return _summary(state, pieces)


def _summary(state: State, pieces: Mapping[str, Piece]) -> Summary:
    points = {"op": state.op, "vp": state.vp}
    seat_points = {name: points[track.title].get(track.seat, 0) for name, track in SEAT_TRACKS.items()}
    return Summary(
        turn=state.turn.name,
        phase=" ".join(filter(None, (state.phase.seat, state.phase.name))),
        pieces=pieces,
        control=dict(state.control),
        tracks={"initiative": state.initiative, **seat_points},
        result=Result(state.winner, state.ending) if state.ending else None,
        turn_label=state.turn.name and f"turn {state.turn.name}",
        phase_seat=state.phase.seat,
        phase_label=state.phase.name,
        seat_tracks=SEAT_TRACKS,
        victory=f"{state.ending} victory" if state.winner else "",
    )


@lru_cache(maxsize=8192)
def _piece(at: str, face: int, fatigued: bool, isolated: bool = False, *figures: int) -> Piece:
    """A combat unit's ``figures`` are its strength and quality."""
    marks = FACE_MARKS[face] + ("fatigued",) * fatigued + ("isolated",) * isolated
    return Piece(at, marks, f"{figures[0]}-{figures[1]}", strength=figures[0]) if figures else Piece(at, marks)


class _Forces(NamedTuple):
    """The costly part of a scene, with the parts of the state that it rests on."""

    grounds: object
    pieces: Mapping[str, Piece]
    supply: Mapping[str, SupplyLine]
    strengths: Mapping[str, int]


class Scenes:
    """Draws one game's scenes. An event changes few pieces and lines, so the rest are shared with earlier scenes."""

    def __init__(self) -> None:
        self._last: _Forces | None = None

    def of(self, s: Situation) -> Scene:
        state, forces = s.state, self._last
        copies = (part.copy() for part in (state.at, state.losses, state.fatigued, state.control, state.seaborne))
        grounds = (*copies, state.us_hq_entered)
        if forces is None or forces.grounds != grounds:
            forces = self._last = self._forces(s, grounds)
        masters = list(state.control.values())
        series = {
            SCORE: {seat: state.vp.get(seat, 0) for seat in SEATS},
            "Strength in the field": forces.strengths,
            "Zones held": {seat: masters.count(seat) for seat in SEATS},
        }
        return Scene(_summary(state, forces.pieces), _panels(s), series, forces.supply, score=SCORE)

    def _forces(self, s: Situation, grounds: object) -> _Forces:
        supply, losses, fatigued = supply_lines(s), s.state.losses, set(s.state.fatigued)
        isolated = {name for name, line in supply.items() if not line.holds}
        pieces = {}
        for name, at in sorted(s.state.at.items()):
            unit, face = s.data.units[name], losses.get(name, FULL)
            figures = () if unit.is_hq else unit.faces[face]
            pieces[name] = _piece(at, face, name in fatigued, name in isolated, *figures)
        strengths = {
            seat: sum(pieces[unit].strength for units in s.stacks(seat).values() for unit in units) for seat in SEATS
        }
        return _Forces(grounds, pieces, supply, strengths)


def _panels(s: Situation) -> dict[str, str]:
    state = s.state
    if not state.turn.name:
        return {}
    china = {"quiet": "watching" if state.north_entered else "", "ready": "ready", "entered": "in the war"}[state.china]
    points = ", ".join(f"{nation} {points}" for nation, points in state.phase.points.items())
    panels = {
        "Month": dated(state.turn.name) + ", winter" * state.winter,
        "Air": f"{state.air}: {air_effect(state.air)}",
        "Event": s.data.events[state.turn.event].name if state.turn.event else "",
        "China": china,
        "Reinforcement points": points,
        "Landing at": s.places(sorted(set(state.turn.offshore.values()))),
    }
    return {title: text for title, text in panels.items() if text}

"""A state in the terms that are common to all games."""

from collections.abc import Mapping
from functools import lru_cache

from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import CADRE, FULL, REDUCED, SEATS
from domain.games.coree1950.view.glossary import air_effect
from domain.games.coree1950.view.history import dated
from domain.games.coree1950.view.supply import SupplyTracer
from domain.view.scene import Piece, Result, Scene, SeatTrack, Summary, SupplyLine

SCORE = "Victory points"
FACE_MARKS = {FULL: (), REDUCED: ("reduced",), CADRE: ("cadre",)}


def summary(state: State) -> Summary:
    pieces = {name: _piece(state.at[name], state.face(name), name in state.fatigued) for name in sorted(state.at)}
    return _summary(state, pieces)


def _summary(state: State, pieces: Mapping[str, Piece]) -> Summary:
    points = {"op": state.op, "vp": state.vp}
    return Summary(
        turn=state.turn.name,
        phase=" ".join(filter(None, (state.phase.seat, state.phase.name))),
        pieces=pieces,
        control=dict(state.control),
        tracks={"initiative": state.initiative},
        result=Result(state.winner, state.ending) if state.ending else None,
        turn_label=state.turn.name and f"turn {state.turn.name}",
        phase_seat=state.phase.seat,
        phase_label=state.phase.name,
        victory=f"{state.ending} victory" if state.winner else "",
    ).with_seat_tracks({SeatTrack(title, seat): held.get(seat, 0) for title, held in points.items() for seat in SEATS})


@lru_cache(maxsize=8192)
def _piece(at: str, face: int, fatigued: bool, isolated: bool = False, *figures: int) -> Piece:
    """A combat unit's ``figures`` are its strength and quality."""
    marks = FACE_MARKS[face] + ("fatigued",) * fatigued + ("isolated",) * isolated
    return Piece(at, marks, f"{figures[0]}-{figures[1]}", strength=figures[0]) if figures else Piece(at, marks)


class Scenes:
    """Draws one game's scenes. An event changes few pieces and lines, so the rest are shared with earlier scenes."""

    def __init__(self) -> None:
        self._supply = SupplyTracer()

    def of(self, s: Situation) -> Scene:
        supply, losses, fatigued = self._supply.lines(s), s.state.losses, set(s.state.fatigued)
        isolated = {name for name, line in supply.items() if not line.holds}
        pieces = {}
        for name, at in sorted(s.state.at.items()):
            unit, face = s.data.units[name], losses.get(name, FULL)
            figures = () if unit.is_hq else unit.faces[face]
            pieces[name] = _piece(at, face, name in fatigued, name in isolated, *figures)
        return _scene(s, pieces, supply)


def _scene(s: Situation, pieces: Mapping[str, Piece], supply: Mapping[str, SupplyLine]) -> Scene:
    masters = list(s.state.control.values())
    series = {
        SCORE: {seat: s.state.vp.get(seat, 0) for seat in SEATS},
        "Strength in the field": {
            seat: sum(pieces[unit].strength for units in s.stacks(seat).values() for unit in units) for seat in SEATS
        },
        "Zones held": {seat: masters.count(seat) for seat in SEATS},
    }
    return Scene(_summary(s.state, pieces), _panels(s), series, supply, score=SCORE)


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

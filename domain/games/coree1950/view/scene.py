"""A state in the terms that are common to all games."""

from collections.abc import Mapping
from dataclasses import replace

from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import CADRE, FULL, REDUCED, SEATS
from domain.games.coree1950.view.glossary import air_effect
from domain.games.coree1950.view.history import dated
from domain.view.scene import Piece, Result, Scene, SeatTrack, Summary, SupplyLine

SCORE = "Victory points"
FACE_MARKS = {FULL: (), REDUCED: ("reduced",), CADRE: ("cadre",)}


def summary(state: State) -> Summary:
    points = {"op": state.op, "vp": state.vp}
    return Summary(
        turn=state.turn.name,
        phase=" ".join(filter(None, (state.phase.seat, state.phase.name))),
        pieces={piece: Piece(state.at[piece], _marks(state, piece)) for piece in sorted(state.at)},
        control=dict(state.control),
        tracks={"initiative": state.initiative},
        result=Result(state.winner, state.ending) if state.ending else None,
        turn_label=state.turn.name and f"turn {state.turn.name}",
        phase_seat=state.phase.seat,
        phase_label=state.phase.name,
        victory=f"{state.ending} victory" if state.winner else "",
    ).with_seat_tracks({SeatTrack(title, seat): held.get(seat, 0) for title, held in points.items() for seat in SEATS})


def _marks(state: State, piece: str) -> tuple[str, ...]:
    return FACE_MARKS[state.face(piece)] + (("fatigued",) if piece in state.fatigued else ())


def scene(s: Situation, supply: Mapping[str, SupplyLine]) -> Scene:
    bare = summary(s.state)
    pieces = {name: _dressed(s, name, piece, supply.get(name)) for name, piece in bare.pieces.items()}
    masters = list(s.state.control.values())
    series = {
        SCORE: {seat: s.state.vp.get(seat, 0) for seat in SEATS},
        "Strength in the field": {
            seat: sum(s.strength(unit) for units in s.stacks(seat).values() for unit in units) for seat in SEATS
        },
        "Zones held": {seat: masters.count(seat) for seat in SEATS},
    }
    return Scene(replace(bare, pieces=pieces), _panels(s), series, supply, score=SCORE)


def _dressed(s: Situation, name: str, piece: Piece, line: SupplyLine | None) -> Piece:
    marks = (*piece.marks, "isolated") if line and not line.holds else piece.marks
    if s.unit(name).is_hq:
        return Piece(piece.at, marks)
    strength = s.strength(name)
    return Piece(piece.at, marks, f"{strength}-{s.quality(name)}", strength=strength)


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

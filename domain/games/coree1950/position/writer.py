"""Writes a state as the lines of a position, and says what those cannot hold."""

from collections.abc import Iterator, Mapping

from domain.game import PositionError, TypedPosition
from domain.games.coree1950.data import Data
from domain.games.coree1950.orders import Vocabulary
from domain.games.coree1950.position.figures import Figures, written
from domain.games.coree1950.position.reader import FACES, read_position
from domain.games.coree1950.scenarios import control_by_region
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import State
from domain.games.coree1950.terms import FULL, POOL, REDUCED, SEATS
from domain.prose import listed

MARKS = {face: mark for mark, face in FACES.items()}
UNTYPED_GROUPS = ("September", "airborne")
TYPED_VALUES = ("strength", "quality", "terrain")


def stack_lines(state: State, figures: Mapping[str, Figures]) -> dict[str, str]:
    """The line for each place that holds a piece."""
    stacks: dict[str, list[str]] = {}
    for piece, place in state.at.items():
        words = [piece, MARKS.get(state.face(piece)), written(figures.get(piece, {}))]
        words.append("fatigued" if piece in state.fatigued and place.isdigit() else None)
        stacks.setdefault(place, []).append(" ".join(filter(None, words)))
    return {place: f"{place}: {', '.join(pieces)}" for place, pieces in stacks.items()}


def typed_position(s: Situation, vocabulary: Vocabulary) -> TypedPosition | None:
    """``None`` if no position may hold the state, as with a surplus that a retreat has left."""
    shown = s.state.copy()
    shown.at = {
        piece: place
        for piece, place in sorted(shown.at.items(), key=lambda pair: (pair[1].rjust(3), pair[0]))
        if place != POOL or shown.groups.get(piece) not in UNTYPED_GROUPS
    }
    figures = {piece: _owners_figures(s.data, shown, piece) for piece in shown.at}
    lines = [*_settings(s.state), *_control(s), *_owners_ground(s.data), *stack_lines(shown, figures).values()]
    again = State()
    try:
        read_position(s.data, vocabulary, lines).apply(again)
    except PositionError:
        return None
    return TypedPosition(lines, list(_omissions(s, again)))


def _settings(state: State) -> Iterator[str]:
    yield f"turn {state.turn.name}"
    yield f"phase {state.phase.seat} {state.phase.name}"
    yield f"initiative {state.initiative}"
    yield f"air {state.air}"
    if state.turn.event:
        yield f"event {state.turn.event}"
    if state.winter:
        yield "winter"
    for name, track in (("op", state.op), ("vp", state.vp)):
        yield from (f"{name} {seat} {track[seat]}" for seat in SEATS)
    if began := "ready" if state.china == "ready" else state.china_turn:
        yield f"intervention {began}"
    yield f"landings {state.offensive_landings}"


def _control(s: Situation) -> Iterator[str]:
    """The zones that would otherwise go to their region's side, or to an HQ that stands there alone."""
    usual = control_by_region(s.data)
    for seat in SEATS:
        others = {zone for other in SEATS if other != seat for zone in s.hqs(other).values()}
        if zones := [z for z in s.data.zones if s.controls(seat, z) and (usual[z] != seat or z in others)]:
            yield f"control {seat} {' '.join(zones)}"


def _owners_ground(data: Data) -> Iterator[str]:
    for number, zone in data.zones.items():
        if data.source(f"zone {number} terrain") == "owner":
            yield f"terrain {number} {zone.terrain}"
    yield from (f"supplied {seat}" for seat in SEATS if seat in data.supplied)


def _owners_figures(data: Data, state: State, piece: str) -> Figures:
    """The side that is up if the owner gave only that, both if he gave another, and otherwise neither."""
    sides = dict(zip((FULL, REDUCED), data.units[piece].faces, strict=False))
    owned = [
        face
        for face in sides
        if any(data.source(data.face_key(piece, face, figure) or "") == "owner" for figure in ("strength", "quality"))
    ]
    if owned == [state.face(piece)]:
        return {face: sides[face] for face in owned}
    return sides if owned else {}


def _omissions(s: Situation, again: State) -> Iterator[str]:
    state, phase, turn = s.state, s.state.phase, s.state.turn
    others = [name for name in s.data.owned if not name.endswith(TYPED_VALUES)]
    lost = {
        f"that {listed(phase.moved)} moved in this phase": phase.moved,
        "the attacks and retreats of this phase so far": phase.attacks,
        "this turn's landings, drops and crossings of the frontier": (
            phase.amphibious or turn.landed or turn.dropped or turn.crossed_frontier
        ),
        "which units HQ X supplies from the sea": state.seaborne,
        "that the commandos or Task Force Smith have been used": turn.commandos_used or turn.smith_used,
        "Operation Chromite, and the landing of HQ X": state.chromite_used or state.hq_x_landed,
        "a change of initiative that is still to come": state.initiative_shifts,
        "the VP that this turn's losses will score": state.fallen or state.new_cadres or state.failed_landings,
        "the reinforcements that are held back": state.at.keys() - again.at.keys(),
        "that a US HQ has been in the game": state.us_hq_entered != again.us_hq_entered,
        "how far China's intervention has come": (state.china, state.north_entered, state.waves)
        != (again.china, again.north_entered, again.waves),
        "scenario 2's limit on leaving enemy ZoC": (s.scenario, turn.name) == ("2", "S1"),
        "the owner's values other than strength, quality and terrain": [
            name for name in others if not name.startswith(("supplied", "intrinsic"))
        ],
    }
    return (what for what, is_lost in lost.items() if is_lost)

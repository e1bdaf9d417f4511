"""7.2 for a reader: each piece's line of communication, or where it is cut."""

from collections.abc import Mapping
from itertools import chain

from domain.games.coree1950.rules.movement.supply import Line, cut_zones, line_of, sources, unopposed_line
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import PUSAN, SEATS
from domain.view.scene import SupplyLine


class SupplyTracer:
    """Tracing is most of the cost of a scene, and most events move nothing, so each seat's last answer is kept."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[object, Mapping[str, SupplyLine]]] = {}

    def lines(self, s: Situation) -> Mapping[str, SupplyLine]:
        return {piece: line for seat in SEATS for piece, line in self._of_seat(s, seat).items()}

    def _of_seat(self, s: Situation, seat: str) -> Mapping[str, SupplyLine]:
        bearing, last = _bearing(s, seat), self._last.get(seat)
        if last is None or last[0] != bearing:
            last = self._last[seat] = bearing, _supply_lines(s, seat)
        return last[1]


def _bearing(s: Situation, seat: str) -> object:
    """All that a seat's lines depend on."""
    state = s.state
    faces = [state.face(unit) for stack in s.stacks(seat).values() for unit in stack]
    ground = set(cut_zones(s, seat)), sources(s, seat), s.controls(seat, PUSAN)
    return s.stacks(seat), s.hqs(seat), faces, ground, list(state.seaborne), state.us_hq_entered


def _supply_lines(s: Situation, seat: str) -> dict[str, SupplyLine]:
    lines = {}
    for piece in chain(s.hqs(seat), *s.stacks(seat).values()):
        line = line_of(s, piece)
        lines[piece] = SupplyLine(line.path, _via(line, piece)) if line else _broken(s, piece)
    return lines


def _broken(s: Situation, piece: str) -> SupplyLine:
    seat = s.unit(piece).seat
    line = unopposed_line(s, piece)
    cut = cut_zones(s, seat)
    if line and (cut_at := [zone for zone in line.path if zone in cut]):
        return SupplyLine(line.path, _via(line, piece), holds=False, cut_at=cut_at)
    return SupplyLine([s.state.at[piece]], holds=False)


def _via(line: Line, piece: str) -> str:
    return line.hq if line.hq and line.hq != piece else ""

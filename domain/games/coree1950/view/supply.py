"""7.2 for a reader: each piece's line of communication, or where it is cut."""

from collections.abc import Mapping

from domain.games.coree1950.rules.movement.supply import Line, cut_zones, is_isolated, line_of, unopposed_line
from domain.games.coree1950.situation import Situation
from domain.view.scene import SupplyLine


class SupplyTracer:
    """Tracing is most of the cost of a scene, and most events move nothing, so the last answer is kept."""

    def __init__(self) -> None:
        self._last: tuple[object, Mapping[str, SupplyLine]] = (None, {})

    def lines(self, s: Situation) -> Mapping[str, SupplyLine]:
        """``s`` must have a copy of the state, which nothing changes afterwards."""
        state, last = s.state, self._last
        bearing = (list(state.at.items()), state.control, state.losses, state.seaborne, state.us_hq_entered)
        if bearing != last[0]:
            last = self._last = bearing, _supply_lines(s)
        return last[1]


def _supply_lines(s: Situation) -> dict[str, SupplyLine]:
    lines = {}
    for piece in s.state.at:
        if line := line_of(s, piece):
            lines[piece] = SupplyLine(line.path, _via(line, piece))
        elif is_isolated(s, piece):
            lines[piece] = _broken(s, piece)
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

"""7.2 for a reader: each piece's line of communication, or where it is cut."""

from collections.abc import Mapping
from functools import lru_cache

from domain.games.coree1950.rules.movement.supply import Field, Line, field_of, lines_in
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import SEATS
from domain.view.scene import SupplyLine


def supply_lines(s: Situation) -> Mapping[str, SupplyLine]:
    lines: dict[str, SupplyLine] = {}
    for seat in SEATS:
        lines |= _shown(field_of(s, seat))
    return lines


@lru_cache(maxsize=256)
def _shown(field: Field) -> Mapping[str, SupplyLine]:
    holding, at = lines_in(field), field.pieces()
    unopposed = lines_in(field.unopposed()) if at.keys() - holding.keys() else {}
    return {
        piece: _whole(piece, holding[piece]) if piece in holding else _broken(piece, zone, unopposed.get(piece), field)
        for piece, zone in at.items()
    }


@lru_cache(maxsize=4096)
def _whole(piece: str, line: Line) -> SupplyLine:
    return SupplyLine(line.path, _via(line, piece))


def _broken(piece: str, at: str, line: Line | None, field: Field) -> SupplyLine:
    if line and (cut_at := [zone for zone in line.path if zone in field.cut]):
        return SupplyLine(line.path, _via(line, piece), holds=False, cut_at=cut_at)
    return SupplyLine([at], holds=False)


def _via(line: Line, piece: str) -> str:
    return line.hq if line.hq and line.hq != piece else ""

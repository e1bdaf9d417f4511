"""Numbered hexes: two digits for the column, then two for the row.

The errata's example walks 3215, 3315, 3416, 3516, which is a path only if odd columns sit half a hex lower.
"""

import re
from functools import lru_cache
from math import sqrt

from domain.view.board import Point
from domain.view.surfaces import Surface

_NUMBER = re.compile(r"(?!00)[0-9]{2}(?!00)[0-9]{2}")
_RADIUS = 1 / sqrt(3)  # So that the centres of neighbours are one unit apart.
_CORNERS = ((1, 0), (0.5, 1), (-0.5, 1), (-1, 0), (-0.5, -1), (0.5, -1), (1, 0))


@lru_cache(maxsize=4096)
def is_hex(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def numbered(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


def column_and_row(number: str) -> tuple[int, int]:
    return int(number[:2]), int(number[2:])


def reach(scan: Surface, columns: int, rows: int) -> tuple[int, int]:
    """So many columns and rows, or more if the grid of the owner's map goes further."""
    corners = (scan.places.name_at(x, y) for x in (0, scan.width - 1) for y in (0, scan.height - 1))
    places = [(columns, rows), *(column_and_row(name) for name in corners if name.isdigit() and len(name) == 4)]
    return max(column for column, _ in places), max(row for _, row in places)


def neighbours(number: str) -> list[str]:
    column, row = column_and_row(number)
    upper = row if column % 2 else row - 1
    around = [(column, row - 1), (column, row + 1)]
    around += [(beside, upper + down) for beside in (column - 1, column + 1) for down in (0, 1)]
    return sorted(numbered(*place) for place in around if all(1 <= part <= 99 for part in place))


def distance(first: str, second: str) -> int:
    (q1, r1), (q2, r2) = _axial(first), _axial(second)
    return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))


def centre(number: str) -> Point:
    column, row = column_and_row(number)
    return round(1.5 * _RADIUS * column, 3), -row - column % 2 / 2


def outline(number: str) -> list[Point]:
    column, y = int(number[:2]), centre(number)[1]
    return [(round(_RADIUS * (1.5 * column + across), 3), y + up / 2) for across, up in _CORNERS]


def _axial(number: str) -> tuple[int, int]:
    column, row = column_and_row(number)
    return column, row - column // 2

"""Grids of hexes or squares, numbered as a printed map numbers them. These fields are a stored format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import dist, floor
from string import ascii_uppercase
from typing import Literal

Pixel = tuple[int, int]
Cell = tuple[int, int]
"""A column and a row, counted rightwards and downwards from the grid's origin."""

BLANK = re.compile(r"\{(\w+)\}")


def fill(pattern: str, **words: str) -> str:
    """Put words into the ``{blanks}`` of a pattern. Patterns come from users, so other braces stay as they are."""
    return BLANK.sub(lambda blank: words.get(blank[1], blank[0]), pattern)


def nearest_whole(value: float) -> int:
    """Round halves upwards, so that every cell has the same width."""
    return floor(value + 0.5)


@dataclass(frozen=True, slots=True)
class Axis:
    """How the columns, or the rows, are labelled."""

    start: int = 1
    """The number of the one that holds the grid's origin."""
    descending: bool = False
    digits: int = 2
    letters: bool = False
    """Whether 0 is written A, 25 Z, 26 AA and 27 BB."""

    def label(self, index: int) -> str:
        number = self.start - index if self.descending else self.start + index
        laps, letter = divmod(abs(number), len(ascii_uppercase))
        text = ascii_uppercase[letter] * (laps + 1) if self.letters else str(abs(number)).zfill(self.digits)
        return f"-{text}" if number < 0 else text


@dataclass(frozen=True, slots=True)
class Numbering:
    columns: Axis = Axis()
    rows: Axis = Axis()
    pattern: str = "{column}{row}"
    staggered: bool = False
    """Whether the hexes of each shifted line are counted one further along it."""
    repeats_first_row: bool = False
    """Whether the squares just above the origin's row share its number, with the count going on from there."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Cells whose centres are ``across`` and ``down`` apart, with one at ``x`` and ``y``.

    With flat-topped hexes each odd column is shifted half a hex down. With pointed ones each odd row is shifted right.
    """

    shape: Literal["square", "flat", "pointed"]
    x: float
    y: float
    across: float
    down: float
    numbering: Numbering | None = None

    def centre(self, column: int, row: int) -> Pixel:
        right, below = self._shift(column, row)
        return (
            nearest_whole(self.x + (column + right / 2) * self.across),
            nearest_whole(self.y + (row + below / 2) * self.down),
        )

    def snap(self, x: int, y: int) -> Pixel:
        """The nearest centre of a cell."""
        column, row = self._cell(x, y)
        around = (self.centre(column + right, row + below) for right, below in product((0, -1, 1), repeat=2))
        return min(around, key=lambda centre: dist(centre, (x, y)))

    def name_at(self, x: int, y: int) -> str | None:
        """The number of the cell at a point. Hexes are taken as bricks, so ``snap`` a point that is near a corner."""
        if not (numbering := self.numbering):
            return None
        column, row = self._cell(x, y)
        if numbering.repeats_first_row:
            row = int((y - self.y) / self.down + 0.5)
        if numbering.staggered:
            right, below = self._shift(column, row)
            column, row = column + right, row + below
        return fill(numbering.pattern, column=numbering.columns.label(column), row=numbering.rows.label(row))

    def centres_like(self, name: str, width: int, height: int) -> Iterator[Pixel]:
        """The centres of the few cells, in an area of this size, whose labels could be part of a name."""
        if not (numbering := self.numbering):
            return
        (left, top), (right, bottom) = self._cell(0, 0), self._cell(width, height)
        name = name.upper()

        def likely(axis: Axis, blank: str, first: int, last: int) -> list[int]:
            every = range(first - 1, last + 2)
            if blank not in numbering.pattern:
                return list(every)
            return [index for index in every if axis.label(index) in name or axis.label(index + 1) in name]

        columns, rows = likely(numbering.columns, "{column}", left, right), likely(numbering.rows, "{row}", top, bottom)
        yield from (self.centre(column, row) for column, row in product(columns, rows))

    def _shift(self, column: int, row: int) -> tuple[int, int]:
        """How many half cells to the right, and down, this cell is shifted."""
        return row % 2 if self.shape == "pointed" else 0, column % 2 if self.shape == "flat" else 0

    def _cell(self, x: int, y: int) -> Cell:
        x_from, y_from = x - self.x, y - self.y
        right, below = self._shift(nearest_whole(x_from / self.across), nearest_whole(y_from / self.down))
        return (
            nearest_whole((x_from - right * self.across / 2) / self.across),
            nearest_whole((y_from - below * self.down / 2) / self.down),
        )

"""Works out a map's grid, and how it is numbered, from two or three cells whose centres and numbers are known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import cos, dist, log, radians, sin, sqrt
from statistics import linear_regression
from string import ascii_uppercase
from typing import Literal

from domain.errors import UnusableInput
from domain.prose import listed
from domain.view.places.grids import Axis, Grid, Numbering
from domain.view.places.sheets import NamedPoint

Shape = Literal["square", "flat", "pointed"]

REGULAR = {"square": 1.0, "flat": sqrt(3) / 2, "pointed": 2 / sqrt(3)}
"""The distance between columns over that between rows, when the cells are not stretched."""
MOST_STRETCH = log(1.3)
MOST_MISS = 0.2
"""How far a click may be from its cell's centre, as a share of the cell."""
NEARLY_AS_GOOD = 0.1
LEAST_CELL = 12
"""In pixels."""
MOST_CELLS = 50_000

_FORMS = (
    re.compile(r"(?P<before>[A-Z]{0,2})(?P<first>[0-9]{1,3})(?P<between>[-.,:/ ])(?P<second>[0-9]{1,3})"),
    re.compile(r"(?P<before>)(?P<first>(?P<letter>[A-Z])(?P=letter){0,3})(?P<between>[-. ]?)(?P<second>[0-9]{1,3})"),
    re.compile(r"(?P<before>)(?P<first>[0-9]{1,3})(?P<between>[-. ]?)(?P<second>(?P<letter>[A-Z])(?P=letter){0,3})"),
    re.compile(r"(?P<before>[A-Z]{0,2})(?P<first>[0-9]{1,2})(?P<between>)(?P<second>[0-9]{2})"),
    re.compile(r"(?P<before>[A-Z]{0,2})(?P<first>[0-9]{3})(?P<between>)(?P<second>[0-9]{3})"),
    re.compile(r"(?P<before>)(?P<first>[0-9])(?P<between>)(?P<second>[0-9])"),
)
"""The ways in which maps write a cell's two counts: A12.05, BB7, 7B, 0512, 005012 and 57."""
DOUBTS = {
    "swap": "These cells fit as well with rows and columns exchanged. Check a number in the preview.",
    "stagger": "These hexes fit as well with the other lines shifted. Check the preview, or add a hex beside one.",
}


@dataclass(frozen=True)
class Fit:
    grid: Grid
    doubts: Sequence[str]
    """The keys of ``DOUBTS`` that the cells leave open."""


@dataclass(frozen=True)
class _Trial:
    """The grid that one reading of the numbers gives."""

    grid: Grid
    row_first: bool
    staggered: bool
    miss: float
    stretch: float
    unusual: bool

    @property
    def cost(self) -> float:
        """Where the clicks cannot tell, the column comes first and the even-numbered lines are the shifted ones."""
        return self.miss + self.stretch + 0.03 * self.row_first + 0.001 * self.unusual

    @property
    def fits(self) -> bool:
        return self.miss <= MOST_MISS and self.stretch <= MOST_STRETCH


def fit_grid(
    shape: Shape, cells: Sequence[NamedPoint], size: tuple[int, int], *, swap: bool = False, stagger: bool = False
) -> Fit:
    """The grid through these centres, on a map of ``size``. ``swap`` and ``stagger`` take the other side of a doubt."""
    if off := [cell.name for cell in cells if not (0 <= cell.x <= size[0] and 0 <= cell.y <= size[1])]:
        raise UnusableInput(f"The centre of {listed(off)} is off the map, which is {size[0]} by {size[1]} pixels.")
    trials = sorted(_trials(shape, cells), key=lambda trial: trial.cost)
    alike = [trial for trial in trials if (trial.row_first != trials[0].row_first) == swap]
    chosen = next((trial for trial in alike if (trial.staggered != alike[0].staggered) == stagger), None)
    if not (chosen and chosen.fits):
        raise UnusableInput(
            f"No grid of {'squares' if shape == 'square' else f'{shape} hexes'} has "
            f"{listed([cell.name for cell in cells])} at those points. Check their numbers and the shape, "
            "and straighten the map if it is askew."
        )
    _check_size(chosen.grid, size)
    rivals = [trial for trial in trials if trial.fits and trial.cost < chosen.cost + NEARLY_AS_GOOD]
    doubted = {
        "swap": swap or any(trial.row_first != chosen.row_first for trial in rivals),
        "stagger": stagger or any(trial in alike and trial.staggered != chosen.staggered for trial in rivals),
    }
    return Fit(chosen.grid, [doubt for doubt in DOUBTS if doubted[doubt]])


def cells_of(grid: Grid, width: int, height: int) -> Iterator[NamedPoint]:
    """Every cell whose centre is on the map."""
    columns = range(-int(grid.x / grid.across) - 1, int((width - grid.x) / grid.across) + 1)
    rows = range(-int(grid.y / grid.down) - 1, int((height - grid.y) / grid.down) + 1)
    for x, y in (grid.centre(column, row) for column, row in product(columns, rows)):
        if 0 <= x < width and 0 <= y < height:
            yield NamedPoint(grid.name_at(x, y) or "", x, y)


def outline_of(grid: Grid) -> list[tuple[float, float]]:
    """The corners of a cell, about its centre."""
    first, step, wide, tall = {
        "square": (45, 90, 1 / sqrt(2), 1 / sqrt(2)),
        "flat": (0, 60, 2 / 3, 1 / sqrt(3)),
        "pointed": (30, 60, 1 / sqrt(3), 2 / 3),
    }[grid.shape]
    angles = map(radians, range(first, 360, step))
    return [(round(cos(one) * wide * grid.across, 1), round(sin(one) * tall * grid.down, 1)) for one in angles]


def _check_size(grid: Grid, size: tuple[int, int]) -> None:
    if min(grid.across, grid.down) < LEAST_CELL:
        raise UnusableInput(
            f"The cells would be {min(grid.across, grid.down):.0f} pixels apart, and must be {LEAST_CELL} at least. "
            "Check their numbers, or use a larger picture."
        )
    if (count := round(size[0] / grid.across * size[1] / grid.down)) > MOST_CELLS:
        raise UnusableInput(f"The map would have {count:,} cells, and may have {MOST_CELLS:,}. Check their numbers.")


def _trials(shape: Shape, cells: Sequence[NamedPoint]) -> Iterator[_Trial]:
    parts = _parted([cell.name for cell in cells])
    before, between = parts[0]["before"], parts[0]["between"]
    counts = [[part[which] for part in parts] for which in ("first", "second")]
    if any(len(set(map(_value, labels))) == 1 for labels in counts) or len({part[0] for part in parts}) < len(parts):
        raise UnusableInput("Choose different cells, not all in one row or one column. Far apart is best.")
    padded = between in ("", ".") and "letter" not in parts[0].groupdict()
    staggers = (False,) if shape == "square" else (False, True)
    for row_first, leftwards, upwards, staggered in product((False, True), (False, True), (False, True), staggers):
        columns, rows = counts[::-1] if row_first else counts
        pattern = before + between.join(["{row}", "{column}"] if row_first else ["{column}", "{row}"])
        numbering = Numbering(_axis(columns, leftwards, padded), _axis(rows, upwards, padded), pattern, staggered)
        steps = zip(_steps(columns, leftwards), _steps(rows, upwards), strict=True)
        half = -0.5 if staggered else 0.5
        offsets = [
            (column + half * (row % 2) * (shape == "pointed"), row + half * (column % 2) * (shape == "flat"))
            for column, row in steps
        ]
        if fitted := _through(cells, offsets):
            x, y, across, down, miss = fitted
            grid = Grid(shape, round(x, 2), round(y, 2), round(across, 3), round(down, 3), numbering)
            starts_even = (numbering.rows if shape == "pointed" else numbering.columns).start % 2 == 0
            stretch = abs(log(across / down / REGULAR[shape]))
            yield _Trial(grid, row_first, staggered, miss, stretch, unusual=staggered != starts_even)


def _through(
    cells: Sequence[NamedPoint], offsets: Sequence[tuple[float, float]]
) -> tuple[float, float, float, float, float] | None:
    """The origin and spacing that put these offsets nearest the cells, and the worst miss. ``None`` if mirrored."""
    across, x = linear_regression([right for right, _ in offsets], [cell.x for cell in cells])
    down, y = linear_regression([below for _, below in offsets], [cell.y for cell in cells])
    if across <= 0 or down <= 0:
        return None
    pairs = zip(cells, offsets, strict=True)
    return x, y, across, down, max(dist(((cell.x - x) / across, (cell.y - y) / down), at) for cell, at in pairs)


def _parted(names: Sequence[str]) -> list[re.Match[str]]:
    """Each name's two counts, with what stands before and between them."""
    for form in _FORMS:
        parts = [part for name in names if (part := form.fullmatch(name.strip().upper()))]
        if len(parts) == len(names) and len({(part["before"], part["between"]) for part in parts}) == 1:
            return parts
    raise UnusableInput(
        f"The numbers {listed(list(names))} are not a column and a row, each written the same way. "
        "Type them as the map prints them, such as 0512, 5.12 or E12."
    )


def _value(label: str) -> int:
    if label.isdigit():
        return int(label)
    return (len(label) - 1) * len(ascii_uppercase) + ascii_uppercase.index(label[0])


def _steps(labels: Sequence[str], descending: bool) -> list[int]:
    return [(_value(label) - _value(labels[0])) * (-1 if descending else 1) for label in labels]


def _axis(labels: Sequence[str], descending: bool, padded: bool) -> Axis:
    """``padded`` says whether this form of number usually has leading zeros, for when no label shows."""
    digits = min(map(len, labels)) if padded or any(label.startswith("0") for label in labels) else 1
    return Axis(_value(labels[0]), descending, digits, letters=labels[0].isalpha())

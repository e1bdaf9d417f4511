"""What never changes in a game: its sides, map, counters and printed tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.view.surfaces import Surface

Point = tuple[float, float]
"""x to the right and y upwards, in one unit, so a map keeps its shape at an aspect of 1."""


@dataclass(frozen=True, slots=True)
class Side:
    seat: str
    name: str
    colour: str
    short: str = ""
    """Its name for the middle of a sentence, in the singular, such as ``the North``."""


@dataclass(frozen=True, slots=True)
class Landmark:
    """A sign printed in an area. ``kind`` is ``town``, ``capital``, ``objective`` or ``supply``."""

    kind: str
    label: str
    seat: str | None = None


@dataclass(frozen=True, slots=True)
class Area:
    """A zone, hex or box that pieces can stand in."""

    id: str
    name: str
    outline: Sequence[Sequence[Point]]
    """One closed ring for each part."""
    centre: Point
    terrain: str
    colour: str
    landmarks: Sequence[Landmark] = ()
    off_map: bool = False
    number: str = ""
    """The number printed on it, if players know it by one."""
    label: str = field(init=False)
    """What to call it in full: ``Seoul (54)``, or whichever of the name and the number it has."""

    def __post_init__(self) -> None:
        both = f"{self.name} ({self.number})" if self.name and self.number else ""
        object.__setattr__(self, "label", both or self.name or self.number or self.id)


@dataclass(frozen=True, slots=True)
class Line:
    """Something drawn over the areas. ``kind`` is ``road`` or ``boundary``."""

    kind: str
    label: str
    colour: str
    strokes: Sequence[Sequence[Point]]


@dataclass(frozen=True, slots=True)
class Border:
    """The edge that two areas share. The front line runs along those whose areas are held by different sides."""

    areas: tuple[str, str]
    strokes: Sequence[Sequence[Point]]


@dataclass(frozen=True, slots=True)
class Counter:
    """What never changes about a piece. ``symbol`` is a NATO type, ``size`` a NATO echelon such as ``XX``."""

    label: str
    seat: str
    colour: str
    symbol: str
    size: str


@dataclass(frozen=True, slots=True)
class Mark:
    """How one of a piece's marks is drawn."""

    colour: str = ""
    """The colour of its badge. Without one the badge is plain."""
    weakened: bool = False
    """That it means the counter is turned to a weaker side, which is drawn as a band and not as a badge."""


WEAKENED = Mark(weakened=True)


@dataclass(frozen=True, slots=True)
class Grid:
    """A printed table, such as a combat results table. ``cells`` is by row and then by column."""

    title: str
    row_title: str
    rows: Sequence[str]
    column_title: str
    columns: Sequence[str]
    cells: Sequence[Sequence[str]]
    meanings: Mapping[str, str]
    """Each result in words, from the worst for whoever throws to the best."""


@dataclass(frozen=True, slots=True)
class Board:
    """Everything needed to draw a game, apart from where its pieces are."""

    sides: Sequence[Side]
    areas: Sequence[Area]
    lines: Sequence[Line]
    borders: Sequence[Border]
    counters: Mapping[str, Counter]
    credit: str = ""
    tables: Mapping[str, Grid] = field(default_factory=dict)
    area_noun: str = "area"
    area_plural: str = "areas"
    """What the game calls one of its areas, and several."""
    marks: Mapping[str, Mark] = field(default_factory=dict)
    """By the name in ``Piece.marks``. A mark that is not listed gets a plain badge."""
    scan: Surface | None = None
    """The owner's map, if the game has one. A point of the board is then a pixel of it, with ``y`` negated."""
    traced: bool = False
    """Whether the areas lie over ``scan``, which shows their ground. If not, they lie beside it, as the boxes do."""
    names: Mapping[str, str] = field(default_factory=dict)
    """What a history would call each piece, such as ``the 1st Marine Division``."""
    forces: Mapping[str, str] = field(default_factory=dict)
    """What each colour of counter stands for, such as a nation. One that is not listed stands for its side."""
    land: Sequence[Sequence[Point]] = ()
    """Closed rings of land to draw under the areas, so that a country beyond them does not look like sea."""

"""How any game is shown. The viewer and the reports know these shapes and no game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.rulings import Modifier, Source

Point = tuple[float, float]
"""x to the right and y upwards, in one unit, so a map keeps its shape at an aspect of 1."""


@dataclass(frozen=True, slots=True)
class Side:
    seat: str
    name: str
    colour: str
    short: str = ""
    """As it stands in the middle of a sentence, in the singular, such as ``the North``."""


@dataclass(frozen=True, slots=True)
class Landmark:
    """A sign printed in an area. ``kind`` is ``town``, ``capital``, ``objective`` or ``supply``."""

    kind: str
    label: str
    seat: str | None = None


@dataclass(frozen=True, slots=True)
class Area:
    id: str
    name: str
    outline: Sequence[Sequence[Point]]
    """One closed ring for each part."""
    centre: Point
    terrain: str
    colour: str
    landmarks: Sequence[Landmark] = ()
    off_map: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """Something drawn over the areas. ``kind`` is ``road`` or ``boundary``."""

    kind: str
    label: str
    colour: str
    strokes: Sequence[Sequence[Point]]


@dataclass(frozen=True, slots=True)
class Border:
    """The edge that two areas share. The front line runs along those whose areas have different masters."""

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
    sides: Sequence[Side]
    areas: Sequence[Area]
    lines: Sequence[Line]
    borders: Sequence[Border]
    counters: Mapping[str, Counter]
    credit: str = ""
    tables: Mapping[str, Grid] = field(default_factory=dict)
    area_noun: str = "area"
    """What the game calls one of its areas."""


@dataclass(frozen=True, slots=True)
class Piece:
    at: str
    """An area's id. A piece anywhere else is not drawn."""
    marks: Sequence[str] = ()
    face: str = ""
    """The figures on the side that is up, such as ``11-4``."""
    counter: Counter | None = None
    """For a piece that the board does not list, because a player named it."""


@dataclass(frozen=True, slots=True)
class Result:
    winner: str | None
    kind: str


@dataclass(frozen=True, slots=True)
class Summary:
    """The state in common terms. It is read from the facts alone, so no change of rules or data alters it."""

    turn: str
    phase: str
    pieces: Mapping[str, Piece]
    control: Mapping[str, str]
    tracks: Mapping[str, int]
    result: Result | None
    terrain: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """The name and colour of each area's terrain, where that is learnt in play."""


@dataclass(frozen=True, slots=True)
class SupplyLine:
    """A piece's line of communication, from its own area back. For a piece that has none, the one it would have had."""

    path: Sequence[str]
    via: str = ""
    """The piece, or the name of whatever else, that it runs through."""
    holds: bool = True
    cut_at: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Row:
    cells: Sequence[str]
    anchor: str = ""
    """The ``Caption.anchor`` of the event that it comes from, so that a reader can go there."""
    share: float | None = None
    """From 0 to 1, for a row that is worth a bar, such as a probability."""
    strong: bool = False
    """A total, or the line that applies now."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table beside the map: a ledger, a track, a list of odds."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Row]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    """The summary, and what the rules add for a reader: faces, marks such as isolation, and panels."""

    summary: Summary
    panels: Mapping[str, str] = field(default_factory=dict)
    """Standing conditions in words, by title, such as ``{"Air": "S2"}``."""
    series: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """Figures worth charting over time, by title and then by seat. The first is the score."""
    supply: Mapping[str, SupplyLine] = field(default_factory=dict)
    """By piece, for those that need a line."""
    sheets: Sequence[Sheet] = ()


@dataclass(frozen=True, slots=True)
class Arrow:
    """``kind`` is ``move``, ``attack``, ``retreat`` or ``advance``."""

    kind: str
    path: Sequence[str]


@dataclass(frozen=True, slots=True)
class Clash:
    """A combat in figures. ``column`` and ``roll`` are empty where it was settled without the dice."""

    attackers: Sequence[str]
    defenders: Sequence[str]
    attack: int
    defence: int
    column: str
    roll: str
    result: str
    meaning: str
    """The result in a word."""
    won: bool
    """By the attacker, who would have won on ``chance`` of ``out_of`` equally likely throws."""
    chance: int = 1
    out_of: int = 1


@dataclass(frozen=True, slots=True)
class Caption:
    """One event in words, with what it touched.

    ``kind`` sorts the log: ``turn``, ``phase``, ``move``, ``attack``, ``combat``, ``retreat``, ``loss``, ``fatigue``,
    ``control``, ``reinforcement``, ``score``, ``roll``, ``admin``, ``table``, ``dispute``, ``verdict`` or ``undo``.
    """

    text: str
    kind: str
    pieces: Sequence[str] = ()
    areas: Sequence[str] = ()
    arrows: Sequence[Arrow] = ()
    quiet: bool = False
    """Bookkeeping that a reader can do without."""
    headline: str = ""
    """For news that a history of the game would give, a sentence in the past tense without its full stop."""
    date: str = ""
    period: str = ""
    """For a turn, its long name and the stretch of turns that it is in, such as ``early July`` and ``July``."""
    clash: Clash | None = None
    """For a combat, whose ``areas`` run from the attacker's to the defender's."""
    fatal: bool = False
    """For a loss, that it is the end of a piece worth naming."""
    anchor: str = ""
    """The name by which the rows of a sheet point to this event."""


@dataclass(frozen=True, slots=True)
class Figure:
    """One line of a ruling's arithmetic."""

    label: str
    value: str
    rule: str = ""
    note: str = ""
    pieces: Sequence[str] = ()
    areas: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Cell:
    """A place in one of the board's tables, by its headings. ``start`` is the column before any shift."""

    table: str
    row: str
    column: str
    start: str


@dataclass(frozen=True, slots=True)
class Working:
    """A ruling laid out to be read in order: ``opening``, the ruling's own modifiers, and then ``closing``."""

    opening: Sequence[Figure] = ()
    closing: Sequence[Figure] = ()
    cell: Cell | None = None
    chances: Mapping[str, int] = field(default_factory=dict)
    """For each result, how many of ``out_of`` equally likely throws would have given it."""
    out_of: int = 0


@dataclass(frozen=True, slots=True)
class Odds:
    """What an order risks, before it is given."""

    text: str
    values: Mapping[str, object]
    modifiers: Sequence[Modifier]
    chances: Mapping[str, int]
    """For each result, how many of ``out_of`` equally likely throws give it."""
    out_of: int
    readings: Mapping[str, str] = field(default_factory=dict)
    sources: Mapping[str, Source] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Outcome:
    result: str
    worth: float


@dataclass(frozen=True, slots=True)
class Stakes:
    """What rides on a roll, before it is thrown. A game counts all its stakes in one ``unit``, by one ``method``."""

    seat: str
    """Whose gain a positive worth is."""
    outcomes: Mapping[int, Outcome]
    """By the sum of the dice."""
    unit: str
    """In the plural, such as ``strength points``."""
    method: str
    """How the worths were reckoned, for a reader."""

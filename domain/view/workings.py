"""A ruling's arithmetic, an order's odds and a roll's stakes, laid out for a reader."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.rulings import Modifier, Source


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
    anchors: Mapping[str, str] = field(default_factory=dict)
    """By an input's name, the ``Caption.anchor`` of the event that it comes from."""
    causes: Mapping[str, str] = field(default_factory=dict)
    """By an input's name or a modifier's reason, the mark on its first piece that it is about."""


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
    risky: bool = False
    """Whether the order may cost or tire the seat's own pieces, so that a page shows this before giving it."""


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
    by_height: bool = False
    """The referee does not know what each total brings, so the worths say only how well the dice fell."""

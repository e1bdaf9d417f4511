"""A ruling sheet as data, and what is asked of it. Every string but a map's SVG is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.assumptions import Lookup
from replay.audit.assumed import Tried
from replay.dossier.model import Claim


@dataclass(frozen=True, slots=True)
class Refused:
    """The order at which a typed record stopped."""

    order: str
    rule: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Query:
    """What to rule on. With none of ``at``, ``dispute`` and ``order``, the sheet takes the likeliest."""

    at: int | None = None
    dispute: int | None = None
    order: str | None = None
    """An order that was never given, to be tried after ``at``."""
    question: str = ""
    claims: Sequence[Claim] = ()
    """Claims that the log does not hold."""


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    text: str
    value: str = ""
    rule: str = ""
    strong: bool = False


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    rows: Sequence[Row]
    """Where some must be cut, the last go first."""
    note: str = ""
    figures: bool = False
    """Whether it is a sum, whose rows are short and make sense only together."""


@dataclass(frozen=True, slots=True)
class Map:
    title: str
    svg: str
    """Empty for a game with no map here."""
    stacks: Sequence[str]
    """The same in words: a line for each place."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """The part of a sheet that the referee gives."""

    position: int
    span: Sequence[int]
    """The positions that it tells of."""
    when: str
    question: str
    answer: str
    legal: bool | None
    """``None`` where nothing is judged."""
    remarks: Sequence[str] = ()
    maps: Sequence[Map] = ()
    sections: Sequence[Section] = ()
    assumptions: Sequence[Tried] = ()
    stated: Lookup | None = None
    judged: Lookup | None = None


@dataclass(frozen=True, kw_only=True)
class Sheet(Finding):
    title: str
    view: str
    """For more than a spectator's view, the sentence that says so."""
    claims: Sequence[Claim]
    verdict: str | None
    hash: str
    check: str
    """How to check the hash."""
    credit: str
    cut: Sequence[str] = ()
    """What was shortened to keep to one page."""

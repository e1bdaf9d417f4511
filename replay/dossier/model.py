"""A dossier as data. The page, the file for an umpire and the terminal all show this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.assumptions import TwoLookups
from domain.rulings import Source
from domain.view.captions import Arrow
from domain.view.scene import Summary, SupplyLine
from domain.view.workings import Working
from replay.audit.report import Difference


@dataclass(frozen=True, slots=True)
class Told:
    position: int
    text: str


@dataclass(frozen=True, slots=True)
class Claim:
    who: str
    text: str


@dataclass(slots=True)
class Disputed:
    """A dispute about position ``at``. ``outcome`` is its verdict or withdrawal in words, or ``None`` if it is open."""

    number: int
    at: int
    claims: list[Claim]
    events: list[Told]
    outcome: str | None = None


@dataclass(frozen=True, slots=True)
class Cause:
    """A condition on the board, with the position and the caption of the event that brought it about."""

    text: str
    since: int
    event: str


@dataclass(frozen=True, slots=True)
class Ground:
    """An input or a modifier, and why it held."""

    name: str
    value: str
    rule: str
    cited: str
    """The rule as a sentence names it."""
    summary: str
    pieces: Sequence[str]
    areas: Sequence[str]
    why: Sequence[Cause]
    cause: str = ""
    """For a modifier, what gives it, in a few words."""


@dataclass(frozen=True, slots=True)
class Supply:
    """A line of supply just before the event, and the pieces that shared it."""

    pieces: Sequence[str]
    text: str
    route: str
    line: SupplyLine
    why: Sequence[Cause]


@dataclass(frozen=True, slots=True)
class ReadingUsed:
    id: str
    choice: str
    rule: str
    cited: str
    question: str
    answer: str
    why: str


@dataclass(frozen=True, slots=True)
class Explained:
    """One ruling."""

    position: int
    text: str
    rule: str
    cited: str
    summary: str
    working: Working
    inputs: Sequence[Ground]
    modifiers: Sequence[Ground]
    readings: Sequence[ReadingUsed]
    sources: Mapping[Source, Sequence[str]]
    lookups: TwoLookups | None


@dataclass(frozen=True, slots=True)
class Given:
    """An order and its author. ``text`` says it all in a sentence."""

    position: int
    order: str
    author: str
    name: str | None
    joined: bool
    time: str | None
    hash: str
    text: str


@dataclass(frozen=True, slots=True)
class Declared:
    """A fact that a ruling took on a player's word. ``text`` says it all, with any correction before or since."""

    position: int
    number: int
    seat: str
    text: str


@dataclass(frozen=True, slots=True)
class Die:
    position: int
    throw: str
    proved: bool | None
    """``None`` for a throw that has no proof to check."""
    text: str
    proof: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Check:
    """Whether today's rules give the same step. ``agrees`` is ``None`` if a withheld secret prevents judging it."""

    agrees: bool | None
    text: str
    differences: Sequence[Difference]


@dataclass(frozen=True, slots=True)
class Moment:
    position: int
    summary: Summary


@dataclass(frozen=True, slots=True)
class Dossier:
    title: str
    position: int
    hash: str
    text: str
    when: str
    remarks: Sequence[str]
    check: Check
    disputes: Sequence[Disputed]
    order: Given | None
    die: Die | None
    supply: Sequence[Supply]
    declared: Sequence[Declared]
    rulings: Sequence[Explained]
    earlier: Sequence[Told]
    """The attacks and combats from which this step follows."""
    step: Sequence[Told]
    pieces: Sequence[str]
    areas: Sequence[str]
    arrows: Sequence[Arrow]
    before: Moment
    after: Moment

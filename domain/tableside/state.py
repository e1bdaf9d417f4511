"""What every table-side game remembers. A game's own state extends ``TableState``."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from typing import Any, Self

from domain.table.state import State as Table
from domain.tableside.forms import Answer, Form
from domain.view.scene import Result
from domain.view.surfaces import Tabletop

VOID = "void"


@dataclass(frozen=True, slots=True)
class Held:
    """What a procedure has been told so far: an answer, the faces of a roll, or what was drawn."""

    key: str
    answer: Answer | None = None
    outcome: Sequence[int] | str = ()


@dataclass(frozen=True, slots=True)
class Call:
    """A procedure that is due, by name."""

    name: str
    args: Sequence[Any] = ()
    held: Sequence[Held] = ()
    waived: Sequence[str] = ()
    """Rules that the players agreed to overlook while it runs."""


@dataclass(frozen=True, slots=True)
class Declaration:
    """A fact that the referee cannot see, as a seat stated it."""

    number: int
    topic: str
    answer: Answer
    rule: str
    turn: str
    phase: str
    forms: Sequence[Form]
    """The shapes that a correction of it may take."""
    about: Mapping[str, int | str] = field(default_factory=dict)
    """What the question was about, as the procedure noted it."""
    was: Sequence[str] = ()
    """Its earlier wordings, if it has been corrected."""
    void: bool = False

    @property
    def wording(self) -> str:
        """The declaration's text, as a correction would write it."""
        return VOID if self.void else self.answer.order


@dataclass(frozen=True, slots=True)
class Posting:
    """A line of a ledger, such as some points or a modifier. ``key`` tells it from every other."""

    key: str
    book: str
    seat: str
    amount: int
    reason: str
    rule: str
    when: str = ""
    facts: Sequence[int] = ()
    """The declarations that it comes from."""


@dataclass(frozen=True, slots=True)
class Reliance:
    """A throw, with the declarations and ledgers that it relied on."""

    number: int
    purpose: str
    when: str
    declared: int
    """How many declarations had been made."""
    facts: Sequence[int] = ()
    books: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Token:
    """A piece on the board."""

    at: str
    side: str
    marks: Sequence[str] = ()
    face: str = ""
    named: bool = False
    """Whether a player put it on the board, under a name that the game does not list."""


@dataclass
class TableState:
    agenda: list[Call] = field(default_factory=list)
    in_step: bool = True
    """Whether an order or throw has been recorded, but not yet all that follows from it."""
    turn: str = ""
    phase: str = ""
    pieces: dict[str, Token] = field(default_factory=dict)
    removed: dict[str, str] = field(default_factory=dict)
    """The side of each piece that has left the board, by its name in lower case."""
    control: dict[str, str] = field(default_factory=dict)
    tracks: dict[str, int] = field(default_factory=dict)
    flags: dict[str, str] = field(default_factory=dict)
    """What the rules need to remember and no reader needs to see."""
    declarations: list[Declaration] = field(default_factory=list)
    topics: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The numbers of the declarations on each topic, so that finding them does not read a long game's every one."""
    known: dict[str, int] = field(default_factory=dict)
    """For each value that is declared once and remembered, the number of its declaration."""
    ledger: dict[str, Posting] = field(default_factory=dict)
    throws: int = 0
    reliances: list[Reliance] = field(default_factory=list)
    standing: dict[int, int | None] = field(default_factory=dict)
    """For each throw that relied on a fact since corrected, that fact; ``None`` if it was a reading that changed."""
    result: Result | None = None
    table: Table = field(default_factory=Table)
    """What lies on the owner's map, if the game has one."""

    @property
    def when(self) -> str:
        return ", ".join(part for part in (self.turn, self.phase) if part)

    @property
    def turn_label(self) -> str:
        """The turn in the middle of a sentence. Both ``3`` and ``Turn 3`` are ``turn 3``; a name stays as it is."""
        number = self.turn.removeprefix("Turn ")
        return f"turn {number}" if number.isdigit() else self.turn

    @property
    def victory(self) -> str:
        """The name of the win, for a game whose results are grades of victory and not sentences."""
        return ""

    def declared(self, *topics: str) -> list[Declaration]:
        """The facts on these topics, as last corrected, oldest first."""
        numbers = sorted(number for topic in topics for number in self.topics.get(topic, ()))
        return [one for number in numbers if not (one := self.declarations[number - 1]).void]

    def remembered(self, key: str) -> int | str | None:
        return self.declarations[self.known[key] - 1].answer.values["value"] if key in self.known else None

    def postings(self, book: str, seat: str | None = None) -> list[Posting]:
        return [one for one in self.ledger.values() if one.book == book and seat in (None, one.seat)]

    def total(self, book: str, seat: str | None = None) -> int:
        return sum(one.amount for one in self.postings(book, seat))

    def pieces_at(self, area: str) -> list[str]:
        return [name for name, token in self.pieces.items() if token.at == area]

    def copy(self) -> Self:
        twin: Self = _copied(self)
        return twin


def _copied(part: Any) -> Any:
    """A deep copy that shares frozen parts, which makes it many times faster than ``deepcopy``."""
    if isinstance(part, list) and part and isinstance(part[0], Declaration | Reliance):
        return part.copy()  # These grow long, and hold nothing else.
    if isinstance(part, list | dict):
        items = part.values() if isinstance(part, dict) else part
        if all(map(_is_shared, set(map(type, items)))):
            return part.copy()
    if isinstance(part, list):
        return [item if _is_shared(item.__class__) else _copied(item) for item in part]
    if isinstance(part, dict):
        return {key: item if _is_shared(item.__class__) else _copied(item) for key, item in part.items()}
    if isinstance(part, Tabletop):
        return part.copy()
    twin = copy(part)
    vars(twin).update(_copied(vars(part)))
    return twin


@cache
def _is_shared(kind: Any) -> bool:
    changeable = kind in (list, dict) or (is_dataclass(kind) and not vars(kind)["__dataclass_params__"].frozen)
    return not changeable

"""What a procedure can wait for, a question or a throw, and the exception that stops it meanwhile."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from domain.rulings import Modifier, Source
from domain.tableside.forms import Form
from domain.view.workings import Outcome
from domain.waiting import Choice, Draw, Roll


@dataclass(frozen=True, slots=True)
class Question:
    key: str
    seat: str
    rule: str
    text: str
    forms: Sequence[Form]
    about: Mapping[str, int | str] = field(default_factory=dict)
    listed: Callable[[], Iterable[Choice]] = tuple
    default: str | None = None
    remembered_as: str = ""


@dataclass(frozen=True, slots=True)
class Risk:
    """What a procedure will make of a roll, for the odds and the luck ledger. It is never stored."""

    outcomes: Mapping[int, Outcome]
    """By the sum of the dice, each with its worth to the thrower."""
    by_height: bool = False
    """Not every result is known, so the worths say only how well the dice fell."""
    note: str = ""
    modifiers: Sequence[Modifier] = ()
    sources: Mapping[str, Source] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Throw:
    key: str
    chance: Roll | Draw
    facts: Sequence[int]
    books: Sequence[str]
    risk: Risk | None = None


class Wait(Exception):
    """Unwinds a procedure that has reached something that it has not been told."""

    def __init__(self, until: Question | Throw) -> None:
        self.until = until

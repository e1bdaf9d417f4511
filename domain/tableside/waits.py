"""What a procedure can wait for, a question or a throw, and the exception that stops it meanwhile."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from domain.tableside.forms import Form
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
class Throw:
    key: str
    chance: Roll | Draw
    facts: Sequence[int]
    books: Sequence[str]


class Wait(Exception):
    """Unwinds a procedure that has reached something that it has not been told."""

    def __init__(self, until: Question | Throw) -> None:
        self.until = until

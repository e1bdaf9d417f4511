"""The grounds of an answer: what a typed position left to the referee, and what the table made of a roll."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, runtime_checkable

from domain.rulings import Ruling


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another plausible value of something assumed, and the set-up that would have it."""

    text: str
    """Words that can follow "With", such as ``NO in supply``."""
    line: str
    """What to type to have it so, such as ``supplied NO``."""
    position: Sequence[str] | None = None
    """All the lines of the position as changed, or ``None`` if they stay."""
    data: Mapping[str, Any] | None = None
    """All the data as changed, for a value that no line of a position can give."""


@dataclass(frozen=True, slots=True)
class Assumption:
    """Something that the referee took as true without being told."""

    text: str
    """A short clause with no full stop, such as ``NO has no HQ, so NK-27 is isolated``."""
    kind: Literal["default", "reconstructed", "reading"]
    alternatives: Sequence[Alternative] = ()
    """The likeliest first. With none, it is listed as not tried."""


@runtime_checkable
class Assumes(Protocol):
    """Rules that fill in what a typed position leaves out. Readings are tried for every game, so they give none."""

    def assumptions(self, rulings: Sequence[Ruling]) -> Iterable[Assumption]:
        """The defaults that ``Setup.position`` took, and the reconstructed values that could bear on play from it.

        ``rulings`` are those made so far. There may be none, as when the first order is refused.
        """


@dataclass(frozen=True, slots=True)
class Lookup:
    """A result, and the column that it was read from if that is known."""

    result: str
    column: int | None = None

    def __str__(self) -> str:
        return self.result if self.column is None else f"{self.result} on column {self.column}"


@dataclass(frozen=True, slots=True)
class TwoLookups:
    """What the players' table made of a roll, beside the referee's own arithmetic."""

    stated: Lookup
    judged: Lookup
    explanations: Sequence[str] = ()
    """If they differ, a sentence for each shift or value that could be why, and whether that is printed."""

    @property
    def text(self) -> str:
        return f"The table made it {self.stated}, and play went on from that. The referee makes it {self.judged}."


@runtime_checkable
class ShowsStated(Protocol):
    """The presenter of a game in which a roll can say what the table made of it."""

    def lookups(self, ruling: Ruling) -> TwoLookups | None:
        """``None`` unless the players stated this ruling's result."""


@runtime_checkable
class ExplainsShifts(Protocol):
    """The presenter of a game whose modifiers have causes that their names do not give."""

    def shift_causes(self, state: Any, ruling: Ruling) -> Sequence[str]:
        """A few words for each modifier in order, such as ``air is N2``. ``state`` is just before it."""

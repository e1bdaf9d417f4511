"""What a report is made of: story items, each with the positions that prove it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, runtime_checkable

from domain.events import Fact
from domain.rulings import Ruling
from domain.view.captions import Caption, Clash
from domain.view.workings import Stakes

DETAIL, ROUTINE, NOTABLE, MAJOR, DECISIVE = 0, 1, 3, 6, 10
"""Weights. A detail is told only in a full report, and what is major always. The rest are told as room allows."""


@dataclass(frozen=True, slots=True)
class Happening:
    """An event that stands, as a game reads it for its story."""

    position: int
    turn: str
    seat: str | None
    """Whose piece it names first, or else whose order led to it."""
    fact: Fact[Any]
    ruling: Ruling | None
    caption: Caption
    stakes: Stakes | None = None
    """For a roll in a table-side game, what rode on it."""


@runtime_checkable
class Retells(Protocol):
    """A presenter whose captions number things for the log's sake."""

    def retold(self, fact: Fact[Any], caption: Caption) -> Caption:
        """The caption for a report, whose reader has no use for the numbers."""


@dataclass(frozen=True, slots=True)
class Item:
    """One thing that a report can say.

    The narrator words the common kinds from their fields. Any other kind brings its own ``words``.
    """

    kind: str
    positions: Sequence[int]
    """The events that prove it. It is told in the turn of the last."""
    words: str = ""
    """One or more sentences in the past tense, without the last full stop. For a ``remark``, what was said."""
    seat: str | None = None
    """Whose deed, gain or loss it is."""
    weight: float = ROUTINE
    part: Literal["opening", "course", "why", "close"] = "course"
    """Where it is told. ``why`` follows the result at the head of a report that reaches the last turn."""
    areas: Sequence[str] = ()
    pieces: Sequence[str] = ()
    amount: int = 0
    how: str = ""
    """Which variety of its kind it is, such as a capture by ``counter-attack``."""
    again: bool = False
    """For a capture, whether the side had held the place before."""
    headline: str = ""
    """A few words in the past tense. With them it can name a chapter, and if it is major be a turning point."""
    effect: str = ""
    """For a turning point, a sentence on what came of it."""
    chance: tuple[int, int] | None = None
    """If dice settled it, how many of how many equally likely throws would have done the same."""
    thrown: int | None = None
    """The roll, if what others would have given is not known. ``chance`` then counts the throws that fall as well."""
    chosen: bool = False
    """Whether a player chose it, with no dice."""
    clash: Clash | None = None
    speaker: str = ""
    rolls: Sequence[str] = ()
    """For a ``remark``, who made it, and the rolls that it announces, in words."""

    @property
    def position(self) -> int:
        return max(self.positions)

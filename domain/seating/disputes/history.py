"""The view of the log that undo, rewinds and silence are judged against."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from domain.match import Match


@dataclass(frozen=True, slots=True)
class PastStep:
    first: int
    last: int
    fact: str
    """The name of its first fact."""
    author: str
    time: str | None
    kind: Literal["order", "forced", "throw", "verdict", "other"]
    """``order`` is a seat's free choice in the game. ``verdict`` is a remedy that changed the game by consent."""
    sealed: bool
    live: bool
    """No rewind has dropped it."""


class Past(Protocol):
    now: str | None
    """When the order is judged. ``None`` in a typed record or selfplay, which no server saw."""
    old_rules: bool
    """The order is judged by the rules for business of 0.2.0, because it was given under them.

    No proposal lapsed, and nobody had to accept the umpire. A rewind went back to the last order of any kind, and kept
    nothing. A correction was the first seat's.
    """

    def steps(self) -> Sequence[PastStep]:
        """Every step so far. It may read the whole log, so ordinary orders do not call it."""

    def line_to(self, position: int) -> Sequence[PastStep]:
        """The steps that led to the end of a step, without those that a rewind had dropped by then."""

    def at(self, position: int) -> Match:
        """The game at a position. The caller may change it."""

    def days_since(self, time: str) -> float:
        """The days from ``time`` to the moment at which the order is judged."""


def last_act(past: Past) -> PastStep | None:
    """The latest step that still stands, and that an ``undo`` would take back or be stopped by."""
    acts = (step for step in reversed(past.steps()) if step.live and step.kind != "other")
    return next((step for step in acts if step.kind != "forced" or step.sealed), None)


def last_word(past: Past, *, declared_dice: bool) -> PastStep | None:
    """The latest step that still stands and that a player gave, rather than the referee or the server's dice."""
    kinds = ("order", "verdict", "throw") if declared_dice else ("order", "verdict")
    return next((step for step in reversed(past.steps()) if step.live and step.kind in kinds), None)

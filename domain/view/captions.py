"""One event in words, with what it touched."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Arrow:
    """A path to draw on the map. ``kind`` is ``move``, ``attack``, ``retreat`` or ``advance``."""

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
    """Whether the attacker won. It would have on ``chance`` of ``out_of`` equally likely throws."""
    chance: int = 1
    out_of: int = 1
    origin: str = ""
    target: str = ""
    """The attacker's area and the defender's."""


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
    """Whether it is bookkeeping, which a reader can skip."""
    headline: str = ""
    """For news that a history of the game would give, a sentence in the past tense without its full stop."""
    date: str = ""
    period: str = ""
    """For a turn, its long name and the stretch of turns that it is in, such as ``early July`` and ``July``."""
    clash: Clash | None = None
    """For a combat, its figures."""
    fatal: bool = False
    """For a loss, whether it eliminates a piece that a report should name."""
    anchor: str = ""
    """The name by which the rows of a sheet point to this event."""
    subject: str = ""
    """The words with which ``headline`` opens, if they are a side's ``short`` name."""
    declaration: int | None = None
    """For an event in which a seat declares a fact, that fact's number."""

"""One event in words, with what it touched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.prose import listed


@dataclass(frozen=True, slots=True)
class Arrow:
    """A path to draw on the map. ``kind`` is ``move``, ``attack``, ``retreat`` or ``advance``."""

    kind: str
    path: Sequence[str]
    """The areas that it passes through. On a surface it has ``points`` instead."""
    surface: str = ""
    points: Sequence[tuple[int, int]] = ()


@dataclass(frozen=True, slots=True)
class Talk:
    """A line that a player typed, or with no ``player`` one that their program wrote."""

    text: str
    player: str = ""
    like_a_roll: bool = False
    """Whether it was typed in the form of the program's own report of a roll."""


@dataclass(frozen=True, slots=True)
class Dice:
    """A roll that was made elsewhere, and so has no proof.

    A fact keeps these in fields called ``rolls`` and ``undone_rolls``, where the luck ledger finds them with no replay.
    """

    player: str
    name: str
    """What the players call these dice, such as ``2d6`` or ``IFT DR``."""
    count: int
    sides: int
    """0 if it is not known."""
    faces: Sequence[int] = ()
    """From 1 to ``sides``, before any modifier. Empty if only the total was reported."""
    total: int = 0
    """The sum of the faces."""
    shown: str = ""
    """The result as the players saw it."""

    @property
    def result(self) -> str:
        return self.shown or listed(map(str, self.faces)) or str(self.total)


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
    alike: int = 1
    """How many of the throws would have given this very result."""
    plainly: Mapping[str, str] = field(default_factory=dict)
    """Plain words for each reason for a shift that the game abbreviates."""


@dataclass(frozen=True, slots=True)
class Caption:
    """One event in words, with what it touched.

    ``kind`` sorts the log: ``turn``, ``phase``, ``move``, ``attack``, ``combat``, ``retreat``, ``loss``, ``fatigue``,
    ``control``, ``reinforcement``, ``score``, ``roll``, ``admin``, ``table``, ``dispute``, ``verdict``, ``undo``,
    ``talk`` or ``chapter``.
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
    declaration: int | None = None
    """For an event in which a seat declares a fact, that fact's number."""
    player: str = ""
    """Who made the step, where players are known by name and not by seat."""
    talk: Sequence[Talk] = ()
    """What was said in the step. ``text`` repeats it only if nothing else happened, and then ``kind`` is ``talk``."""
    rolls: Sequence[Dice] = ()
    undone_rolls: Sequence[Dice] = ()
    """Rolls that were made elsewhere, and the earlier ones that the step takes back."""
    chapter: str = ""
    """The name of the part of the game that begins here, such as one file of an import."""
    surface: str = ""
    """The surface on which most of the step happened."""

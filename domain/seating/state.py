"""The state that every game has beside its own (players, dice chain, business), and the facts that change it.

A rewind never undoes these facts.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from domain.events import Fact
from domain.game import Setup
from domain.seating.disputes.state import UMPIRE, Business

DiceMode = Literal["server", "declared"]

OPERATOR = "operator"
"""Whoever runs the server."""


@dataclass
class Seating:
    title: str = ""
    dice: DiceMode = "server"
    players: dict[str, str] = field(default_factory=dict)
    """Names by seat."""
    bots: dict[str, str] = field(default_factory=dict)
    """The kind of bot in each seat that has one."""
    entropy: dict[str, str] = field(default_factory=dict)
    """The random value that each seat gave on joining. A seat that is absent has not joined."""
    reseated: dict[str, bool] = field(default_factory=dict)
    """By holder, whether its token is an invitation that the operator made."""
    commitment: str | None = None
    link: str | None = None
    """The link of the dice chain that was shown last: at first, the commitment itself."""
    links: int = 0
    links_left: int = 0
    root: str | None = None
    """The root of the Merkle tree from whose leaves secret throws are made."""
    throws: int = 0
    """How many rolls and draws the server has made."""
    parent: dict[str, Any] | None = None
    """The ``id``, ``position`` and ``hash`` that this game was forked or resumed from."""
    business: Business = field(default_factory=Business)
    standing: dict[str, str | None] = field(default_factory=dict)
    """The text of each seat's standing orders, or ``None`` where it is sealed from this view."""
    holders: set[str] = field(default_factory=set)
    """The seats that have had a secret, as far as this view can open it. A rewind does not make them forget it."""

    @property
    def next_leaf(self) -> int:
        """The index of the next link's leaf, which is used only if that throw is secret."""
        return self.links - self.links_left


class SeatingFact(Fact[Seating]):
    """A fact that changes the ``Seating``, and not the game's own state."""


@dataclass(frozen=True)
class Created(SeatingFact, name="created"):
    game: str
    scenario: str
    rules_version: int
    data: Mapping[str, Any]
    readings: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    position: Sequence[str] | None = None
    title: str = ""
    dice: DiceMode = "server"
    players: Mapping[str, str] = field(default_factory=dict)
    bots: Mapping[str, str] = field(default_factory=dict)
    umpire: bool = False
    silence_days: int = 0

    @property
    def setup(self) -> Setup:
        return Setup(
            self.game, self.scenario, self.rules_version, self.data, self.readings, self.options, self.position
        )

    def apply(self, state: Seating) -> None:
        state.title, state.dice = self.title, self.dice
        state.players, state.bots = dict(self.players), dict(self.bots)
        state.business = Business(umpire=self.umpire, silence_days=self.silence_days)


@dataclass(frozen=True)
class Joined(SeatingFact, name="joined"):
    seat: str
    player: str
    entropy: str

    def apply(self, state: Seating) -> None:
        state.entropy[self.seat] = self.entropy
        if self.player:
            state.players[self.seat] = self.player
        state.reseated.pop(self.seat, None)


@dataclass(frozen=True)
class TokenReplaced(SeatingFact, name="token-replaced"):
    holder: str
    """A seat, or ``spectator``."""
    by: str
    """A seat, or ``OPERATOR``."""

    def apply(self, state: Seating) -> None:
        state.reseated[self.holder] = self.by == OPERATOR
        if self.holder == UMPIRE and self.by != UMPIRE:
            state.business.accepted.clear()  # Somebody else may take the invitation.


@dataclass(frozen=True)
class DiceCommitted(SeatingFact, name="dice-committed"):
    """The server commits to a new dice chain. Version 1 had no ``root``."""

    version = 2
    commitment: str
    links: int
    reason: str
    """Why a chain was begun: ``created``, ``spent``, ``restored``, ``reopened``, ``forked``, ``resumed``, or
    ``secret`` if a secret throw found a chain without a root."""
    root: str | None = None

    def apply(self, state: Seating) -> None:
        state.commitment = state.link = self.commitment
        state.links = state.links_left = self.links
        state.root = self.root

    @classmethod
    def upgrade(cls, version: int, data: Mapping[str, Any]) -> Mapping[str, Any]:
        return data if version == 1 else super().upgrade(version, data)


@dataclass(frozen=True, kw_only=True)
class Throw(SeatingFact):
    """A roll or a draw. ``link`` and ``number`` are its proof, and are absent when a player declared it."""

    seat: str | None
    rule: str
    purpose: str
    link: str | None = None
    number: int | None = None

    def apply(self, state: Seating) -> None:
        if self.link is not None:
            state.link = self.link
            state.links_left -= 1
            state.throws += 1


@dataclass(frozen=True, kw_only=True)
class Rolled(Throw, name="rolled"):
    faces: Sequence[int]
    sides: int

    @property
    def order(self) -> str:
        return " ".join(["roll", *map(str, self.faces)])


@dataclass(frozen=True, kw_only=True)
class StatedRoll(Rolled, name="stated-roll"):
    """A declared roll, with what the players' own table made of it. Play goes on from ``result``."""

    result: str
    column: int | None = None

    @property
    def outcome(self) -> str:
        return self.result if self.column is None else f"{self.result} on column {self.column}"

    @property
    def order(self) -> str:
        return f"{super().order} gave {self.outcome}"


@dataclass(frozen=True, kw_only=True)
class Drawn(Throw, name="drawn"):
    drawn: str
    among: Sequence[str]

    @property
    def order(self) -> str:
        return f"draw {self.drawn}"


@dataclass(frozen=True, kw_only=True)
class RolledInSecret(Throw, name="rolled-in-secret"):
    """What everyone sees of a secret roll. It spends a link, but its faces come from that link's leaf."""

    dice: int
    sides: int

    @property
    def order(self) -> str:
        return "roll in secret"


@dataclass(frozen=True, kw_only=True)
class DrawnInSecret(Throw, name="drawn-in-secret"):
    @property
    def order(self) -> str:
        return "draw in secret"


@dataclass(frozen=True, kw_only=True)
class SealedRoll(Rolled, name="sealed-roll"):
    """The secret of a ``RolledInSecret``. Its proof is ``leaf`` and ``path``, in place of a link."""

    leaf: str | None = None
    path: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class SealedDraw(Drawn, name="sealed-draw"):
    """The secret of a ``DrawnInSecret``. No seat holds it, since ``among`` betrays what the others have drawn."""

    leaf: str | None = None
    path: Sequence[str] = ()


InSecret = RolledInSecret | DrawnInSecret
Sealed = SealedRoll | SealedDraw

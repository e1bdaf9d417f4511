"""What lies on an open table, and what its players hold and owe."""

from dataclasses import dataclass, field

from domain.pieces import Pieces
from domain.view.scene import Result
from domain.view.surfaces import Spot


@dataclass(frozen=True, slots=True)
class RollDue:
    seat: str
    purpose: str
    dice: int
    sides: int


@dataclass(frozen=True, slots=True)
class DrawDue:
    seat: str
    pile: str
    to: Spot | None = None
    """With none, into the seat's hand."""


@dataclass
class State(Pieces):
    """An import takes no orders, so it keeps the ``tabletop`` of its ``Pieces`` and none of their indexes."""

    turn: str = ""
    phase: str = ""
    tracks: dict[str, int] = field(default_factory=dict)
    sides: dict[str, str] = field(default_factory=dict)
    """For an import, each player's side, by name."""
    log: str = ""
    """For an import, the file that play has reached."""
    revealed: bool = False
    to_move: str = ""
    roll: RollDue | None = None
    draws: list[DrawDue] = field(default_factory=list)
    """One for each card that is still to be drawn."""
    unseen: dict[str, list[str]] = field(default_factory=dict)
    """Each pile's cards that are in it or in a hand. Everyone knows this much."""
    held: dict[str, dict[str, int]] = field(default_factory=dict)
    """How many of each pile's cards each seat holds, by pile."""
    hands: dict[str, list[str]] = field(default_factory=dict)
    """The cards that each seat holds, as far as this view of the game shows them."""
    offers: dict[str, str] = field(default_factory=dict)
    """The winner that each seat has named since the last move, roll or draw. For a drawn game it is empty."""
    result: Result | None = None

    def left_in(self, pile: str) -> int:
        return len(self.unseen[pile]) - sum(self.held.get(pile, {}).values())

    def holding(self, seat: str) -> int:
        return sum(counts.get(seat, 0) for counts in self.held.values())

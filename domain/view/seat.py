"""What a player at a table needs beside the scene: a hand, the piles, and the pieces that are off the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.view.surfaces import Face


@dataclass(frozen=True, slots=True)
class HeldCard:
    id: str
    name: str
    pile: str
    face: Face


@dataclass(frozen=True, slots=True)
class PileCount:
    name: str
    kind: str
    left: int
    discards: int
    out: Sequence[str]
    """The ids of its cards that lie on the table, discards included."""


@dataclass(frozen=True, slots=True)
class RemovedPiece:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class SeatView:
    hand: Sequence[HeldCard]
    hands: Mapping[str, int]
    """How many cards each seat holds."""
    piles: Sequence[PileCount]
    removed: Sequence[RemovedPiece]
    tray: str
    """The surface on which counters wait to be placed, if there is one."""
    mapless: bool
    """Whether any name is a place."""
    to_move: str | None
    offers: Mapping[str, str]
    """The result that each seat has proposed, as the words that follow ``result`` in an order."""
    remarks: Sequence[str]
    on_schematic: Sequence[str] = ()
    """The seat's pieces on the game's own board that ``move`` may bring onto the owner's map."""

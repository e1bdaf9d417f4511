"""What an open table is set up with. The first event pins it as its data, so these fields are a stored format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from domain.plain import from_plain, to_plain
from domain.view.places import NamedPoint
from domain.view.surfaces import Face, Spot, Surface


@dataclass(frozen=True, slots=True)
class Counter:
    """A counter, chit or card."""

    name: str
    faces: Sequence[Face] = ()
    """``flip`` goes through them in order. With none, it is a plain counter that bears its name."""
    side: str = ""
    """The side that owns it, if one does."""
    at: str = ""
    """Where it begins, as an order would name the place. With neither this nor ``spot``, it begins in the tray."""
    spot: Spot | None = None
    """Exactly where it begins, for a game that is carried on from another."""
    up: int = 0
    """Which of ``faces`` it shows at first."""
    id: str = ""
    """By default its name, with a number in brackets if other counters share that."""


@dataclass(frozen=True, slots=True)
class Pile:
    """A cup of chits or a deck of cards. It has no order: each draw is a random pick of what is left."""

    name: str
    contents: Sequence[Counter]
    kind: Literal["cup", "deck"] = "deck"


@dataclass(frozen=True, slots=True)
class Kit:
    name: str = ""
    """The name of the game that is played."""
    sides: Sequence[str] = ()
    """One or two, which are the seats. An import has none."""
    surfaces: Sequence[Surface] = ()
    """The maps. With none, each place that an order names becomes a box."""
    counters: Sequence[Counter] = ()
    tracks: Mapping[str, int] = field(default_factory=dict)
    """Each track's opening value."""
    boxes: Sequence[str] = ()
    """The names of the off-map boxes, which the table lays out by itself."""
    piles: Sequence[Pile] = ()
    turn: str = ""
    phase: str = ""
    remarks: Sequence[str] = ()
    """What the players should know of the set-up, such as which hidden things an import lacked."""
    matches: Sequence[NamedPoint] = ()
    """For a refereed game, where some of its areas' centres lie on the first map, each named by the area's id."""

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Kit":
        """The kit that a game pins. Raises ``UnusableInput``."""
        return from_plain(cls, data)

    def as_data(self) -> dict[str, Any]:
        """The kit as ``Created.data``."""
        return dict(to_plain(self))

"""What a game provides so that it can be shown."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar, runtime_checkable

from domain.events import Fact
from domain.rulings import Ruling
from domain.view.board import Board
from domain.view.captions import Caption
from domain.view.scene import Scene
from domain.view.seat import SeatView
from domain.view.story import Happening, Item
from domain.view.surfaces import Change
from domain.view.workings import Working

S = TypeVar("S")


class Presenter(Protocol[S]):
    """Shows a game that is bound to one setup. It judges nothing, and changes no state."""

    def board(self) -> Board:
        """The map, counters and printed tables."""

    def scene(self, state: S) -> Scene:
        """One position, with its panels and sheets."""

    def caption(self, fact: Fact[S], ruling: Ruling | None) -> Caption:
        """One event in words."""

    def working(self, ruling: Ruling) -> Working:
        """A recorded ruling laid out for a reader. It consults only the pinned data."""


@runtime_checkable
class ShowsChanges(Protocol):
    """The presenter of a game that has surfaces."""

    def change(self, fact: Fact[Any]) -> Change | None:
        """What one event does to ``Summary.tabletop``, so that nobody need compare two scenes."""


@runtime_checkable
class ShowsSeats(Protocol):
    """The presenter of a game whose players handle its pieces, cups and decks themselves."""

    def seat_view(self, state: Any, seat: str | None) -> SeatView:
        """What a seat needs beside the scene in order to play. A spectator has no seat, and so no hand."""


@runtime_checkable
class TellsStories(Protocol):
    """The presenter of a game that adds its own items to a report."""

    def story(self, happenings: Sequence[Happening], state: Any) -> Iterable[Item]:
        """What this game's rules are about, from the events that stand and the state after the last."""

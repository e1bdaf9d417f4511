"""What can happen on any table. These names and fields are a stored format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.events import Fact
from domain.pieces import Verb
from domain.table.state import DrawDue, RollDue, State
from domain.view.captions import Dice, Talk
from domain.view.scene import Result
from domain.view.surfaces import Change, Spot


@dataclass(frozen=True, slots=True)
class Deed:
    """One thing that a step did to some pieces. It holds what a caption would otherwise need the state for."""

    verb: Verb
    pieces: Sequence[str]
    names: Sequence[str]
    """What each piece was called before the step, or for a new one after it."""
    origin: Spot | None = None
    """Where they all lay before it, unless they are new."""
    owner: str = ""
    """Whose they are, if they are not those of the side that did it."""


@dataclass(frozen=True, kw_only=True)
class Changes(Fact[State]):
    """Changes to what lies on the table, and to the turn and tracks."""

    omits_defaults = True
    change: Change = field(default_factory=Change)
    turn: str | None = None
    phase: str | None = None
    tracks: Mapping[str, int] = field(default_factory=dict)
    sides: Mapping[str, str] = field(default_factory=dict)
    """Players who join or change sides, by name. One who has no side has an empty one."""

    def apply(self, state: State) -> None:
        state.sides |= self.sides
        self._lay(state)
        state.tracks |= self.tracks
        state.turn = state.turn if self.turn is None else self.turn
        state.phase = state.phase if self.phase is None else self.phase

    def _lay(self, state: State) -> None:
        state.tabletop.apply(self.change)


@dataclass(frozen=True, kw_only=True)
class Acted(Changes, name="acted"):
    """One step of play, with whatever was said and rolled in it."""

    player: str = ""
    """Who made it, if that is known."""
    talk: Sequence[Talk] = ()
    rolls: Sequence[Dice] = ()
    undo: bool = False
    """Whether it takes back an earlier step."""
    undone_rolls: Sequence[Dice] = ()
    """The earlier rolls that it takes back, each as it was given then."""
    deeds: Sequence[Deed] = ()
    """``change`` as a reader would tell it. ``with_deeds`` fills this in."""


@dataclass(frozen=True, kw_only=True)
class LogOpened(Changes, name="log-opened"):
    """One file of an imported game begins. Its changes turn the position before it into the file's own opening."""

    file: str
    saved: str = ""
    """When the file says that it was saved, in UTC."""
    revealed: bool = False
    """Whether hands, decks and hidden pieces were imported as they really were."""
    digest: str = ""
    """Tells the same log if it is sent again."""
    module: str = ""
    """The name of the module that it was read with, if there was one."""
    copied: int = 0
    """How many of its steps repeat those of earlier logs, and so are left out."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """For each other name of a player, the one that the steps give."""
    notes: Sequence[Talk] = ()
    """The notes that the file opens with, unless an earlier one had them."""

    def apply(self, state: State) -> None:
        super().apply(state)
        state.log = self.file
        state.revealed |= self.revealed


@dataclass(frozen=True, kw_only=True)
class Laid(Changes, name="table-laid"):
    """A table is set up to be played at."""

    to_move: str
    tray: str = ""
    owners: Mapping[str, str] = field(default_factory=dict)
    piles: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The ids of each one's cards."""
    remarks: Sequence[str] = ()

    def _lay(self, state: State) -> None:
        state.lay(self.change, self.owners)
        state.to_move, state.tray = self.to_move, self.tray
        state.unseen = {pile: list(cards) for pile, cards in self.piles.items()}


@dataclass(frozen=True, kw_only=True)
class Ordered(Acted, name="ordered"):
    """What an order or an open draw did. ``player`` is its seat, or is empty for an agreed correction."""

    owners: Mapping[str, str] = field(default_factory=dict)
    """The side of each new piece that has one."""
    drawn: Mapping[str, str] = field(default_factory=dict)
    played: Mapping[str, str] = field(default_factory=dict)
    returned: Mapping[str, str] = field(default_factory=dict)
    """The cards that came from a pile, came from the seat's hand, and went back to a pile: each with its pile."""
    held_as: Mapping[str, str] = field(default_factory=dict)
    """For a played card that stands in for an identical one, the id by which the hand knew it."""

    def _lay(self, state: State) -> None:
        state.lay(self.change, self.owners, forgotten=self.returned)
        for card, pile in self.drawn.items():
            state.unseen[pile].remove(card)
            del state.draws[0]
        for card, pile in self.played.items():
            state.unseen[pile].remove(card)
            state.held[pile][self.player] -= 1
            gone = self.held_as.get(card, card)
            state.hands[self.player] = [one for one in state.hands.get(self.player, ()) if one != gone]
        for card, pile in self.returned.items():
            state.unseen[pile].append(card)
        if self.deeds or self.tracks:
            state.offers.clear()


@dataclass(frozen=True)
class RollCalled(Fact[State], name="roll-called"):
    """A seat says what a roll is for, before anyone knows its faces."""

    roll: RollDue

    def apply(self, state: State) -> None:
        state.roll = self.roll
        state.offers.clear()


@dataclass(frozen=True)
class RollMade(Fact[State], name="roll-made"):
    roll: RollDue
    faces: Sequence[int]

    def apply(self, state: State) -> None:
        state.roll = None


@dataclass(frozen=True, kw_only=True)
class DrawCalled(Changes, name="draw-called"):
    """A seat asks for cards. Its ``change`` holds the box that they are to go to, if that is new."""

    draw: DrawDue
    count: int

    def _lay(self, state: State) -> None:
        state.lay(self.change, {})
        state.draws += [self.draw] * self.count
        state.offers.clear()


@dataclass(frozen=True)
class CardTaken(Fact[State], name="card-taken"):
    """What everyone sees of a draw into a hand."""

    seat: str
    pile: str

    def apply(self, state: State) -> None:
        held = state.held.setdefault(self.pile, {})
        held[self.seat] = held.get(self.seat, 0) + 1
        del state.draws[0]


@dataclass(frozen=True)
class CardSeen(Fact[State], name="card-seen"):
    """The secret of a ``CardTaken``."""

    seat: str
    card: str

    def apply(self, state: State) -> None:
        state.hands.setdefault(self.seat, []).append(self.card)


@dataclass(frozen=True)
class HandsReturned(Fact[State], name="hands-returned"):
    """In a fork, every hand goes back unseen, and as many cards are to be drawn afresh."""

    draws: Sequence[DrawDue]

    def apply(self, state: State) -> None:
        state.hands, state.held = {}, {}
        state.draws[:0] = self.draws


@dataclass(frozen=True)
class HandedOver(Fact[State], name="handed-over"):
    seat: str
    to: str

    def apply(self, state: State) -> None:
        state.to_move = self.to


@dataclass(frozen=True)
class ResultGiven(Fact[State], name="result-given"):
    """A seat names the winner, or nobody. It is ``agreed`` once every seat has named the same."""

    seat: str
    winner: str
    agreed: bool

    def apply(self, state: State) -> None:
        state.offers[self.seat] = self.winner
        if self.agreed:
            state.result = Result(self.winner or None, "agreed result" if self.winner else "agreed draw")

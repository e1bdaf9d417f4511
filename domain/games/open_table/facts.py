"""What can happen on any table. These names and fields are a stored format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from domain.events import Fact
from domain.games.open_table.state import State
from domain.view.captions import Dice, Talk
from domain.view.surfaces import Change, Spot

Verb = Literal["move", "place", "remove", "mask", "unmask", "rename", "mark", "rotate", "change"]


@dataclass(frozen=True, slots=True)
class Deed:
    """One thing that a step did to some pieces. It holds what a caption would otherwise need the state for."""

    verb: Verb
    pieces: Sequence[str]
    names: Sequence[str]
    """What each piece was called before the step, or for a new one after it."""
    origin: Spot | None = None
    """Where they all lay before it, unless they are new."""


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
        state.tabletop.apply(self.change)
        state.tracks |= self.tracks
        state.turn = state.turn if self.turn is None else self.turn
        state.phase = state.phase if self.phase is None else self.phase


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

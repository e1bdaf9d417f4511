"""What can happen on any table. These names and fields are a stored format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.events import Fact
from domain.games.open_table.state import State
from domain.view.surfaces import Change


@dataclass(frozen=True, slots=True)
class Talk:
    """A line that a player typed, or with no ``player`` one that their program wrote."""

    text: str
    player: str = ""
    like_a_roll: bool = False
    """Whether it was typed in the form of the program's own report of a roll."""


@dataclass(frozen=True, slots=True)
class Dice:
    """A roll that was made elsewhere, and so has no proof."""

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


@dataclass(frozen=True, kw_only=True)
class Changes(Fact[State]):
    """Changes to what lies on the table, and to the turn and tracks."""

    change: Change = field(default_factory=Change)
    turn: str | None = None
    phase: str | None = None
    tracks: Mapping[str, int] = field(default_factory=dict)

    def apply(self, state: State) -> None:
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


@dataclass(frozen=True, kw_only=True)
class LogOpened(Changes, name="log-opened"):
    """One file of an imported game begins. Its changes turn the position before it into the file's own opening."""

    file: str
    saved: str = ""
    """When the file says that it was saved, in UTC."""

    def apply(self, state: State) -> None:
        super().apply(state)
        state.log = self.file

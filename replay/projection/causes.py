"""Which order caused an event."""

from collections.abc import Iterator
from dataclasses import dataclass

from domain.chance.throws import is_throw
from domain.match import Match
from domain.seating.disputes.facts import Allowed, Rewound
from domain.seating.registry import SEATING_FACTS, THROWS
from domain.view.captions import Caption
from replay.log.codec import FactReader, ruling_of
from replay.log.entry import Entry
from replay.projection.fold import History

_AFTERMATH = {"loss", "retreat", "fatigue"}
"""The kinds of caption that an order has when it only carries out a combat's result."""
_NOT_PLAY = SEATING_FACTS.keys() - {*THROWS, Allowed.name}
_PAGE = 32
"""How many entries are read at a time when looking back."""


@dataclass(frozen=True, slots=True)
class Cause:
    """The positions of the orders behind an event. Both are ``None`` where no order is, as in the set-up."""

    order: int | None = None
    """The last order that somebody chose to give. Throws and forced steps are not chosen."""
    origin: int | None = None
    """The attack, from its declaration to the last retreat or advance that follows it. Otherwise ``order``."""


class Causes:
    """Follows a log and gives each event's cause. To start, it reads back to the last move, attack or phase."""

    def __init__(self, history: History, match: Match, position: int | None = None) -> None:
        """Start just after ``position``, by default that of ``match``, which is used only to caption events."""
        self._history, self._match = history, match
        self._start_after(match.position if position is None else position)

    def take(self, entry: Entry, caption: Caption) -> Cause:
        """The cause of the next entry of the log. It is also kept as ``current``."""
        if entry.type == Rewound.name:
            self._start_after(entry.position)
        else:
            self._follow(entry, caption)
        return self.current

    def _start_after(self, position: int) -> None:
        self.current = Cause()
        self._order: int | None = None
        self._attack: int | None = None
        self._fought = self._outside_play = False
        reader, recent, far_enough = FactReader.of(self._match.edition), [], False
        for entry in _line_back(self._history, position):
            caption = self._match.caption(reader.fact(entry), ruling_of(entry))
            recent.append((entry, caption))
            far_enough = far_enough or _begins_attack(caption) or _ends_attack(caption)
            if far_enough and _is_chosen(entry) and entry.type not in _NOT_PLAY:
                break
        for entry, caption in reversed(recent):
            self._follow(entry, caption)

    def _follow(self, entry: Entry, caption: Caption) -> None:
        if entry.type in _NOT_PLAY:
            # A challenge or a verdict is its own cause, and play then goes on from the order before it.
            own = entry.position if entry.order else None
            self.current, self._outside_play = Cause(own, own), True
        elif entry.order or not self._outside_play:
            self._follow_play(entry, caption)
            self.current, self._outside_play = Cause(self._order, self._attack or self._order), False

    def _follow_play(self, entry: Entry, caption: Caption) -> None:
        if _is_chosen(entry):
            self._order = entry.position
            # Until the combat, every order is part of the attack: support, say, or a declared strength.
            if self._fought and not _is_aftermath(caption):
                self._attack = None
        if _begins_attack(caption):
            self._attack, self._fought = self._order, False
        elif caption.kind == "combat":
            self._fought = True
        elif _ends_attack(caption):
            self._attack = None


def cause_of(history: History, match: Match, position: int) -> Cause:
    """The cause of one event. ``match`` may be at any position of the game."""
    return Causes(history, match, position).current


def _is_chosen(entry: Entry) -> bool:
    return entry.order is not None and not entry.forced and not is_throw(entry.order)


def _begins_attack(caption: Caption) -> bool:
    """The defender's answers are captioned as part of the attack too, but have no arrow."""
    return caption.kind == "attack" and bool(caption.arrows)


def _ends_attack(caption: Caption) -> bool:
    return caption.kind in ("turn", "phase") or any(arrow.kind == "move" for arrow in caption.arrows)


def _is_aftermath(caption: Caption) -> bool:
    return caption.kind in _AFTERMATH or any(arrow.kind == "advance" for arrow in caption.arrows)


def _line_back(history: History, position: int) -> Iterator[Entry]:
    """The entries that led to a position, latest first, passing over what a rewind had dropped by then."""
    while position > 0:
        for entry in reversed(history.entries(max(position - _PAGE, 0), position)):
            yield entry
            position = entry.data["to"] if entry.type == Rewound.name else entry.position - 1
            if position != entry.position - 1:
                break

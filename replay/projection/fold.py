"""Rebuilds a game at any position by applying its entries in order. No rule is consulted."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec

from domain.events import Fact
from domain.match import Edition, Match
from domain.seating.disputes.facts import Rewound
from domain.seating.registry import SEATING_FACTS
from domain.seating.state import Seating, StatedRoll
from replay.log.codec import FactReader, edition_of
from replay.log.entry import Entry
from replay.log.slim_entry import SlimEntries

Applied = tuple[Entry, Fact[Any], Match]
"""An entry, its fact, and the match just after it."""

LARGEST_PLAIN_SNAPSHOT = 100_000
"""Bytes. Compressing a smaller one would cost more time than its room is worth."""


class History(Protocol):
    """Where the projection finds one game's entries."""

    def edition(self) -> Edition: ...

    def entries(self, after: int, upto: int) -> Sequence[Entry]: ...

    def slim_entries(self, after: int, upto: int) -> SlimEntries | Sequence[Entry]:
        """The same entries, or as much of each as a fold needs."""

    def resume(self, upto: int) -> Match | None:
        """A match at ``upto`` or before, if one was kept. The caller may change it."""


@dataclass(frozen=True)
class WholeLog:
    """A history that is all in memory."""

    log: Sequence[Entry]

    def edition(self) -> Edition:
        return edition_of(self.log[0])

    def entries(self, after: int, upto: int) -> Sequence[Entry]:
        return self.log[after:upto]

    slim_entries = entries

    def resume(self, upto: int) -> Match | None:
        return None


def match_at(history: History, position: int) -> Match:
    """The game just after a position. Events that a rewind had dropped by then are skipped."""
    match = history.resume(position) or Match.before_play(history.edition())
    move_on(history, match, history.slim_entries(match.position, position))
    return match


def move_on(history: History, match: Match, entries: SlimEntries | Sequence[Entry]) -> None:
    """Apply the entries that follow a match. ``history`` is read only if one of them rewinds to before it."""
    line, root = live_line(entries, match.position)
    end = match.position + len(entries)
    if root < match.position:
        match.state = match_at(history, root).state
    reader = FactReader.of(match.edition)
    for entry in entries:
        if entry.position in line or entry.type in SEATING_FACTS:
            if isinstance(entry, Entry):
                _apply(match, reader, entry)
            else:
                match.apply(entry.fact, None, entry.order is not None)
        elif isinstance(entry, Entry):
            match.seating.holders.update(entry.holders)
    match.position = end


def live_line(entries: SlimEntries | Sequence[Entry], after: int = 0) -> tuple[set[int], int]:
    """The positions of ``entries`` that no rewind has dropped, and the earlier position that they grow from.

    Reading backwards makes a rewind of a rewind need no case of its own.
    """
    line, last = set[int](), after + len(entries)
    for entry in reversed(_rewinds(entries)):
        if entry.position <= last:
            line.update(range(entry.position, last + 1))
            last = entry.data["to"]
    line.update(range(after + 1, last + 1))
    return line, min(last, after)


def _rewinds(entries: SlimEntries | Sequence[Entry]) -> list[Entry]:
    if isinstance(entries, SlimEntries):
        return entries.rewinds()
    return [entry for entry in entries if entry.type == Rewound.name]


def walk(log: Sequence[Entry]) -> Iterator[Applied]:
    """Each entry with its fact and the match just after it. It is one match throughout, changed in place."""
    return walk_on(WholeLog(log), Match.before_play(edition_of(log[0])), len(log))


def walk_on(history: History, match: Match, last: int) -> Iterator[Applied]:
    """Like ``walk``, but moves ``match`` on from where it stands to position ``last``."""
    reader = FactReader.of(match.edition)

    def state_at(position: int) -> Any:
        return match_at(history, position).state

    for entry in history.entries(match.position, last):
        yield entry, _apply(match, reader, entry, state_at), match


def steps(log: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Splits a log into steps. Each is an order, a throw or a seating fact, with the events that follow from it."""
    run: list[Entry] = []
    for entry in log:
        # A stated roll with no order of its own follows from the verdict that allowed it.
        stands_alone = entry.type in SEATING_FACTS and entry.type != StatedRoll.name
        if run and (entry.order is not None or stands_alone):
            yield run
            run = []
        run.append(entry)
    if run:
        yield run


def _apply(match: Match, reader: FactReader, entry: Entry, state_at: Callable[[int], Any] | None = None) -> Fact[Any]:
    fact = reader.fact(entry)
    match.apply(fact, reader.secret(entry), entry.order is not None, state_at)
    match.seating.holders.update(entry.holders)
    return fact


def freeze(match: Match) -> bytes:
    """A snapshot of a match. It only saves time, so its format may change in any release."""
    frozen = msgspec.json.encode([match.position, match.seating, match.state])
    return zlib.compress(frozen, 1) if len(frozen) > LARGEST_PLAIN_SNAPSHOT else frozen


def thaw(edition: Edition, snapshot: bytes) -> Match | None:
    """The match in a snapshot, or ``None`` if this release cannot read it."""
    shape: Any = tuple[int, Seating, edition.game.state_type]  # type: ignore[name-defined]
    try:
        frozen = snapshot if snapshot.startswith(b"[") else zlib.decompress(snapshot)
        position, seating, state = msgspec.json.decode(frozen, type=shape)
    except (msgspec.DecodeError, zlib.error):
        return None
    return Match(edition, state, seating, position)

"""Keeps the latest match of each game in play in this process, so that an order costs the same however large its game.

A kept match is lent to one borrower at a time, and comes back with the hash of the last entry that it has applied. It
is used again only if the stored log has that hash there, so entries that were refused or lost a race leave no trace.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from threading import RLock

from msgspec.structs import replace

from domain.match import Match
from replay.log.store import Store
from replay.projection.fold import History, move_on
from replay.projection.stored_game import StoredGame

MOST_KEPT = 256
LONGEST_WAIT = 1.0
"""Seconds for which a thread waits for another's match, before it makes its own."""


@dataclass
class Loan:
    match: Match
    head: str
    """The hash of the last entry that ``match`` has applied. A borrower that moves it on must set this."""
    made_at: int
    """The position at which it was made from the store."""
    instance: str


@dataclass
class _Shelf:
    lock: RLock = field(default_factory=RLock)
    kept: dict[str, Loan] = field(default_factory=dict)
    """At most one. Taking it out is one step, so no two threads ever hold it, with the lock or without."""

    @contextmanager
    def turn(self) -> Iterator[None]:
        locked = self.lock.acquire(timeout=LONGEST_WAIT)
        try:
            yield
        finally:
            if locked:
                self.lock.release()


def in_turn(store: Store, game_id: str) -> AbstractContextManager[None]:
    """Wait for this process's other writers of a game. That only saves work: the store decides every race."""
    return _shelf(store, game_id, None, "head").turn()


def borrowed(game: StoredGame) -> AbstractContextManager[Loan]:
    """The match at a game's head, as its reader may see it. Nothing of it may be used after the block."""
    return _lent(game, "head")


@contextmanager
def following(game: StoredGame, position: int) -> Iterator[History]:
    """The history for a reader who has seen up to ``position``. Its match stays where the reader moves it to."""
    then = StoredGame(game.store, replace(game.head, position=position), game.seats, game.reader)
    with _lent(then, "following") as loan:
        loan.head = ""
        yield game.onward_from(loan.match)
        loan.head = game.hash_at(loan.match.position)


@contextmanager
def _lent(game: StoredGame, use: str) -> Iterator[Loan]:
    shelf = _shelf(game.store, game.head.id, None if game.seats is None else frozenset(game.seats), use)
    with shelf.turn():
        loan = _up_to_date(game, shelf.kept.pop(use, None))
        try:
            yield loan
        finally:
            shelf.kept[use] = loan


def _up_to_date(game: StoredGame, loan: Loan | None) -> Loan:
    """The kept match, moved on to the head, if the log led to it. Otherwise a new one."""
    last = game.head.position
    if loan and loan.instance == game.head.instance and _is_recent(game, loan):
        applied, *since = game.entries(loan.match.position - 1, last)
        if applied.hash == loan.head:
            move_on(game, loan.match, since)
            return Loan(loan.match, (since or [applied])[-1].hash, loan.made_at, loan.instance)
    return Loan(game.match(), game.hash_at(last), last, game.head.instance)


def _is_recent(game: StoredGame, loan: Loan) -> bool:
    """A match is made anew whenever a snapshot is due, for the next process's sake."""
    last, every = game.head.position, game.snapshot_every()
    return loan.match.position <= last and loan.made_at // every == last // every


@lru_cache(maxsize=MOST_KEPT)
def _shelf(store: Store, game_id: str, seats: frozenset[str] | None, use: str) -> _Shelf:
    return _Shelf()

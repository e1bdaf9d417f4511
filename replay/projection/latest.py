"""Keeps the latest match of each game in play in this process, so that an order costs the same however large its game.

A kept match is lent to one borrower at a time, and comes back with the hash of the last entry that it has applied. It
is used again only if the stored log has that hash there, so entries that were refused or lost a race leave no trace.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from threading import RLock

from domain.match import Match
from replay.log.store import Store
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


@dataclass
class _Shelf:
    lock: RLock = field(default_factory=RLock)
    kept: dict[str, Loan] = field(default_factory=dict)
    """At most one, by game. Taking it out is one step, so no two threads ever hold it, with the lock or without."""


@contextmanager
def in_turn(store: Store, game_id: str, seats: Collection[str] | None = None) -> Iterator[None]:
    """Wait for this process's other borrowers of a game. That only saves work: the store decides every race."""
    lock = _shelf(store, game_id, _view(seats)).lock
    locked = lock.acquire(timeout=LONGEST_WAIT)
    try:
        yield
    finally:
        if locked:
            lock.release()


@contextmanager
def borrowed(game: StoredGame) -> Iterator[Loan]:
    """The match at a game's head, as its reader may see it. Nothing of it may be used after the block."""
    kept = _shelf(game.store, game.head.id, _view(game.seats)).kept
    with in_turn(game.store, game.head.id, game.seats):
        loan = _up_to_date(game, kept.pop(game.head.id, None))
        try:
            yield loan
        finally:
            kept[game.head.id] = loan


def _up_to_date(game: StoredGame, loan: Loan | None) -> Loan:
    last = game.head.position
    if loan is None or not _is_usable(game, loan):
        return Loan(game.match(), game.hash_at(last), last)
    if loan.match.position < last:
        return Loan(game.match_from(loan.match), game.hash_at(last), loan.made_at)
    return loan


def _is_usable(game: StoredGame, loan: Loan) -> bool:
    """Whether the log led to this match. It is made anew whenever a snapshot is due, for the next process's sake."""
    position, last, every = loan.match.position, game.head.position, game.snapshot_every()
    return position <= last and loan.made_at // every == last // every and game.hash_at(position) == loan.head


def _view(seats: Collection[str] | None) -> frozenset[str] | None:
    return None if seats is None else frozenset(seats)


@lru_cache(maxsize=MOST_KEPT)
def _shelf(store: Store, game_id: str, view: frozenset[str] | None) -> _Shelf:
    return _Shelf()

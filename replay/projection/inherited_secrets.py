"""Forks and resumed copies that hold another game's secrets.

A `forked` or `resumed` event of version 1 followed whatever secrets its maker could see, even in mid-game. Play in such
a game rests on them, so they cannot be dropped. Its own secrets betray them too, as a later draw does the earlier hand.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from domain.seating.lineage import Forked, Resumed
from replay.log.entry import Entry, from_line
from replay.log.paging import every_game
from replay.log.store import Listing, Store

ENDED = "ended:"
"""With a lender's id, the private value that says that it was over when it was deleted."""


def lenders(log: Iterable[Entry]) -> list[str]:
    """The ids of the games from which this log was forked with a secret open."""
    found, has_secrets = [], False
    for entry in log:
        has_secrets |= entry.secret is not None
        if has_secrets and entry.type == Forked.name and entry.version == 1:
            found.append(entry.data["parent"])
    return found


def seals_are_open(store: Store, head: Listing) -> bool:
    """Whether a game is over, and this store knows that every game whose secrets it holds is over too."""
    if head.result is None:
        return False
    return all(_has_ended(store, lender, head.id) for lender in _lenders_of(store, head))


def borrowers_from(store: Store, lender: Listing) -> list[str]:
    """The ids of the games that hold this one's secrets, and so open them only once it is over."""
    lines = enumerate(store.lines(lender.id), 1)
    first = next((position for position, line in lines if b'"seal":' in line), None)
    if first is None:
        return []
    shared = _hash_at(store, lender.id, first)
    kin = (head for head in every_game(store) if head.position > first and _hash_at(store, head.id, first) == shared)
    return [head.id for head in kin if lender.id in _lenders_of(store, head)]


def original_of(store: Store, entry: Entry) -> str | None:
    """The id of the unfinished game in the store that wrote this entry. A copy has another id, but the same hashes."""
    for head in every_game(store):
        if head.read_only or head.result is not None or head.position < entry.position:
            continue
        if _hash_at(store, head.id, entry.position) == entry.hash and not _descends(
            store.lines(head.id, entry.position)
        ):
            return head.id
    return None


def _has_ended(store: Store, lender: str, borrower: str) -> bool:
    head = store.head(lender)
    return head.result is not None if head else ENDED + lender in store.private(borrower)


def _hash_at(store: Store, game_id: str, position: int) -> str | None:
    return next((entry.hash for entry in store.entries(game_id, position - 1, position)), None)


def _lenders_of(store: Store, head: Listing) -> list[str]:
    return _stored_lenders(store, head.id, head.instance, head.position)


def _descends(lines: Sequence[bytes]) -> bool:
    marks = [b'"type":"%s"' % fact.name.encode() for fact in (Forked, Resumed)]
    return any(mark in line for line in lines for mark in marks)


@lru_cache(maxsize=1024)
def _stored_lenders(store: Store, game_id: str, instance: str, upto: int) -> list[str]:
    lines = store.lines(game_id, 0, upto)
    if not _descends(lines):
        return []
    log = [from_line(line) for line in lines]
    confidences = [entry.position for entry in log if entry.secret]
    confidences += [comment.at for comment in store.commentary(game_id) if comment.private]
    copied = [entry.data["at"] for entry in log if entry.type == Resumed.name and entry.version == 1]
    originals = (original_of(store, log[at - 1]) for at in copied if min(confidences, default=upto) <= at)
    return [*lenders(log), *filter(None, originals)]

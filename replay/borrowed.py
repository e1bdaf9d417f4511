"""Forks that hold another game's secrets.

A `forked` event of version 1 followed whatever secrets its maker could see, even in mid-game. Play in such a fork rests
on them, so they cannot be dropped. Its own secrets betray them too, as a later draw does the hand that it was added to.
"""

from collections.abc import Iterable
from functools import lru_cache

from domain.lineage import Forked
from replay.log.entry import Entry, from_line
from replay.log.store import Listing, Store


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
    parents = map(store.head, _stored_lenders(store, head.id, head.position))
    return all(parent and parent.result is not None for parent in parents)


@lru_cache(maxsize=1024)
def _stored_lenders(store: Store, game_id: str, upto: int) -> list[str]:
    lines = store.lines(game_id, 0, upto)
    is_fork = any(b'"type":"%s"' % Forked.name.encode() in line for line in lines)
    return lenders(map(from_line, lines)) if is_fork else []

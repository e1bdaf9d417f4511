"""A stored game's comments. A commentary only grows, so a process reads each comment and its picture once."""

from typing import NamedTuple

from replay.commentary.cache import OVERHEAD, SizedCache
from replay.commentary.checker import Spent, spending
from replay.log.archive import Comment
from replay.log.store import Listing, Store

MOST_BYTES = 100 * 2**20


class Stored(NamedTuple):
    """Every thread is given the same one, so nothing in it may be changed."""

    comments: list[Comment]
    spent: dict[str, Spent]
    """By author."""


_cache: SizedCache[tuple[Store, str, str], Stored] = SizedCache(MOST_BYTES)


def stored_comments(store: Store, head: Listing) -> Stored:
    """All of them, private ones too, up to this moment."""
    key, (_, length) = (store, head.id, head.instance), store.lengths(head.id)
    known = _cache.get(key)
    if known is None or len(known.comments) > length:
        known = Stored([], {})
    if len(known.comments) < length:
        new = store.commentary(head.id, len(known.comments))
        known = Stored(known.comments + new, spending(new, known.spent))
        _cache.put(key, known, sum(one.size + 2 * OVERHEAD * one.entries for one in known.spent.values()))
    return known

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


def original_of(store: Store, entry: Entry) -> str | None:
    """The id of the unfinished game in the store that wrote this entry. A copy has another id, but the same hashes."""
    for head in every_game(store):
        if head.read_only or head.result is not None or head.position < entry.position:
            continue
        (line,) = store.lines(head.id, entry.position - 1, entry.position)
        if from_line(line).hash == entry.hash and not _descends(store.lines(head.id, entry.position)):
            return head.id
    return None


def _descends(lines: Sequence[bytes]) -> bool:
    marks = [b'"type":"%s"' % fact.name.encode() for fact in (Forked, Resumed)]
    return any(mark in line for line in lines for mark in marks)


@lru_cache(maxsize=1024)
def _stored_lenders(store: Store, game_id: str, upto: int) -> list[str]:
    lines = store.lines(game_id, 0, upto)
    if not _descends(lines):
        return []
    log = [from_line(line) for line in lines]
    confidences = [entry.position for entry in log if entry.secret]
    confidences += [comment.at for comment in store.commentary(game_id) if comment.private]
    copied = [entry.data["at"] for entry in log if entry.type == Resumed.name and entry.version == 1]
    originals = (original_of(store, log[at - 1]) for at in copied if min(confidences, default=upto) <= at)
    return [*lenders(log), *filter(None, originals)]

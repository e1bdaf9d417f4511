"""Counts what a store holds against what its users were told had been written."""

from collections import Counter
from dataclasses import dataclass
from hashlib import sha256

from replay.log.files import pictures_of

GAME, JOIN, ORDER, NOTE, BOT_TURN, IMPORT = "new game", "join", "order", "note", "bot turn", "import"


@dataclass(frozen=True)
class Write:
    kind: str
    traces: list
    """What it must have left in the store, each exactly once."""


def game_made(game_id):
    return Write(GAME, [(GAME, game_id)])


def joined(game_id, position, seat, name):
    return Write(JOIN, [(JOIN, game_id, position, seat, name)])


def played(kind, game_id, events):
    return Write(kind, [("event", game_id, event["position"], event["hash"]) for event in events])


def noted(game_id, seat, at, text):
    return Write(NOTE, [(NOTE, game_id, seat, at, text)])


def imported(game_id, entries, commentary, pictures):
    whole = sha256(b"".join([*(entry.line() for entry in entries), *(pictures[name] for name in sorted(pictures))]))
    return Write(IMPORT, [(IMPORT, game_id, whole.hexdigest(), len(commentary))])


def lost_and_doubled(store, told):
    """The writes that the store lacks any part of, and whatever it holds beyond them, such as a write's second copy."""
    kept = _traces(write for listing in every_game(store) for write in _kept(store, listing))
    lost = [write for write in told if not all(trace in kept for trace in write.traces)]
    return lost, list((kept - _traces(told)).elements())


def every_game(store):
    page = store.games(10_000, unlisted=True)
    assert page.next is None
    return page.listings


def _traces(writes):
    return Counter(trace for write in writes for trace in write.traces)


def _kept(store, listing):
    game_id, log, commentary = listing.id, store.entries(listing.id), store.commentary(listing.id)
    if listing.read_only:
        yield imported(game_id, log, commentary, pictures_of(store.files, game_id))
        return
    yield game_made(game_id)
    # Creation writes all that comes before the first person's join.
    bots = log[0].data["bots"]
    joins = [entry for entry in log if entry.type == "joined" and entry.data["seat"] not in bots]
    for entry in log[joins[0].position - 1 :] if joins else ():
        if entry.type == "joined":
            yield joined(game_id, entry.position, entry.data["seat"], entry.data["player"])
        else:
            yield played(ORDER, game_id, [entry.fields()])
    for comment in commentary:
        yield noted(game_id, comment.author, comment.at, comment.data["text"])

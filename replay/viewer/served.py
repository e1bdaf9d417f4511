"""A stored game's replay document, as the API sends it. The latest few are cached."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from replay.commentary.rendering import Renderer, render
from replay.log.store import Store
from replay.log.titles import title_of
from replay.projection.latest import following
from replay.projection.stored_game import StoredGame
from replay.viewer.frames import play_between, range_around
from replay.viewer.remarks import served_remarks

Played = dict[str, msgspec.Raw]
Frames = Callable[[StoredGame, int, int, bool], Played]
"""What makes the frames that are not cached: ``encoded_frames``, or something that has it run elsewhere."""


@dataclass(frozen=True)
class _CacheKey:
    """The key of the frame cache. A log only grows, so its last position identifies its contents."""

    store: Store
    game_id: str
    instance: str
    position: int
    seats: frozenset[str] | None
    game: StoredGame = field(compare=False)
    frames: Frames = field(compare=False)


def encoded_frames(game: StoredGame, after: int, upto: int, opening: bool) -> Played:
    # A page at a live table asks after every order, and its snapshots are far apart.
    polls = 0 < after <= game.head.position and not (
        opening or game.head.read_only or game.edition().game.about.has.rules
    )
    with following(game, after) if polls else nullcontext(game) as history:
        played = play_between(history, after, upto, game.head.position, opening)
        return {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in played.items()}


def served_replay(
    game: StoredGame,
    after: int,
    upto: int | None = None,
    around: int | None = None,
    comments: int | None = None,
    frames: Frames = encoded_frames,
    renderer: Renderer = render,
) -> bytes:
    """The viewer's JSON from ``after`` to ``upto``, or an opening document of the few frames ``around`` a position.

    ``comments`` is that field of an earlier answer. While it holds, the commentary is left out.
    """
    head = game.head
    if around is not None:
        after, upto = range_around(around, head.position)
    upto = head.position if upto is None else min(max(upto, after), head.position)
    seats = None if game.seats is None else frozenset(game.seats)
    key = _CacheKey(game.store, head.id, head.instance, head.position, seats, game, frames)
    played = _played(key, after, upto, around is not None)
    # Counted first, so that a note which is written meanwhile is sent again rather than missed.
    document = {"id": head.id, **played, "comments": len(game.stored_commentary())}
    if "title" in document:
        document["title"] = title_of(game.store, head)
    if document["comments"] != comments:
        document["commentary"] = served_remarks(game, renderer)
    return msgspec.json.encode(document)


@lru_cache(maxsize=64)
def _played(key: _CacheKey, after: int, upto: int, opening: bool) -> Played:
    return key.frames(key.game, after, upto, opening)

"""A stored game's replay document, as the API sends it. The latest few are cached."""

from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from replay.log.store import Store
from replay.projection.stored_game import StoredGame
from replay.viewer.frames import play_after
from replay.viewer.remarks import remarks_view, served_from


@dataclass(frozen=True)
class _CacheKey:
    """The key of the frame cache. A log only grows, so its last position identifies its contents."""

    store: Store
    game_id: str
    position: int
    seats: frozenset[str] | None
    game: StoredGame = field(compare=False)


def served_replay(game: StoredGame, after: int) -> bytes:
    """The viewer's JSON from ``after`` on. Commentary is not cached, since it changes without a new event."""
    head = game.head
    key = _CacheKey(game.store, head.id, head.position, None if game.seats is None else frozenset(game.seats), game)
    commentary = remarks_view(game.remarks(), head.position, served_from(head.id))
    return msgspec.json.encode({"id": head.id, **_played(key, after), "commentary": commentary})


@lru_cache(maxsize=32)
def _played(key: _CacheKey, after: int) -> dict[str, msgspec.Raw]:
    played = play_after(key.game, after, key.position)
    return {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in played.items()}

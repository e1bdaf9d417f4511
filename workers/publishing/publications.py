"""What is kept of a published report, among its game's private values, and how its address finds it."""

import secrets
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

import msgspec

from replay.aar.options import ReportOptions
from replay.commentary.current import SINGLE
from replay.log.paging import every_game
from replay.log.store import Append, Store

BY_AUTHOR, BY_KEY = "published:", "publication:"
"""How the private values are named. Only the first makes a report public, so only its author sets that."""
IMAGE = "published "
"""How the label of an image's attachment begins. Its SHA-256 follows."""
HALF_KEY = 16


class NotPublished(Exception):
    """No report has this key, or it was withdrawn."""


@dataclass(frozen=True)
class Publication:
    """One author's public report of a game, as far as ``position``."""

    game_id: str
    key: str
    """The last part of its address."""
    position: int
    options: ReportOptions
    comments: int = 0
    """How long the game's commentary was when the report was written."""
    images: tuple[tuple[str, str], ...] = ()
    """Each image's file name and SHA-256."""
    draft: tuple[tuple[str, str], ...] = ()
    """The same for the files of the draft that it was set from, if any. They are never served."""

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()

    def is_outdated(self, store: Store) -> bool:
        """Whether somebody has since taken back words that it may show."""
        later = store.commentary(self.game_id, self.comments)
        return any(not one.private and (one.replaces or one.kind in SINGLE) for one in later)


def new_key(game_id: str) -> str:
    """A key that leads to its game without giving away the id, which is all that guards an unlisted upload."""
    return _digest(game_id) + secrets.token_hex(HALF_KEY // 2)


def published_by(store: Store, game_id: str, author: str) -> Publication | None:
    private = store.private(game_id)
    key = private.get(BY_AUTHOR + author)
    return _decoded(private[BY_KEY + key]) if key else None


def published_at(store: Store, key: str) -> Publication:
    """Raises ``NotPublished``."""
    private = store.private(_game_of(store, key[:HALF_KEY]))
    public = [value for name, value in private.items() if name.startswith(BY_AUTHOR)]
    if not any(secrets.compare_digest(value.encode(), key.encode()) for value in public):
        raise NotPublished
    return _decoded(private[BY_KEY + key])


def withdraw(store: Store, game_id: str, author: str) -> None:
    """Close the author's page and its images. Publishing again gives another address."""
    store.append(game_id, Append(expected=None, private={BY_AUTHOR + author: ""}))


@lru_cache(maxsize=1024)
def _game_of(store: Store, digest: str) -> str:
    for listing in every_game(store):
        if _digest(listing.id) == digest:
            return listing.id
    raise NotPublished


def _digest(game_id: str) -> str:
    return sha256(f"publication {game_id}".encode()).hexdigest()[:HALF_KEY]


def _decoded(kept: str) -> Publication:
    return msgspec.json.decode(kept, type=Publication)

"""The job that draws the small map on a game's card. Each game keeps its latest among its snapshots."""

from replay.log.store import Listing, Store
from replay.projection.stored_game import StoredGame, release
from replay.viewer.thumbnail import thumbnail
from workers.jobs.work import Work

SNAPSHOT = "thumbnail"


def version_of(head: Listing) -> str:
    """A value that changes whenever the game's map may have."""
    return f"{release()[:16]}-{head.instance}-{head.position}"


def cached_thumbnail(store: Store, head: Listing) -> bytes | None:
    version, _, picture = (store.snapshot(head.id, SNAPSHOT) or b"").partition(b" ")
    return picture if version == version_of(head).encode() else None


def draw_thumbnail(work: Work, head: Listing) -> bytes:
    """The map as a spectator sees it, whoever asks, so that one picture serves every reader."""
    game = StoredGame(work.store, head).seen_by(())
    picture = thumbnail(game.match(), game.pictures())
    work.store.keep_snapshots(head.id, {SNAPSHOT: f"{version_of(head)} ".encode() + picture})
    return picture

"""The jobs that a game's page waits for: its frames, the snapshots of a long game, and long notes."""

from collections.abc import Collection

from replay.commentary import rendering
from replay.log.store import Listing
from replay.projection.stored_game import StoredGame
from replay.viewer.served import Played, encoded_frames
from workers.jobs.work import Work


def draw_frames(
    work: Work, head: Listing, seats: Collection[str] | None, after: int, upto: int, opening: bool
) -> Played:
    return encoded_frames(StoredGame(work.store, head, seats), after, upto, opening)


def take_snapshots(work: Work, head: Listing, seats: Collection[str] | None) -> None:
    StoredGame(work.store, head, seats).match()


def render_notes(work: Work, game_id: str, texts: Collection[str]) -> rendering.Rendered:
    return rendering.render(work.store, game_id, texts)

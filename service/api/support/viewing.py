"""The heavy parts of reading a game. They are jobs in queues of their own, where no export is ahead of them."""

import threading
from collections.abc import Collection
from functools import lru_cache

from replay.commentary import rendering
from replay.log.store import Store
from replay.projection.stored_game import SNAPSHOT_SURFACES_EVERY, StoredGame
from replay.viewer.served import Played
from service.api.support.backend import backend, run_job, run_live
from workers.jobs.viewing import draw_frames, render_notes, take_snapshots

FEW_FRAMES = 200
"""The most frames that are a live job. A page's opening and its updates need no more."""
MOST_PARSED = 10_000
"""How many characters of notes a request may parse for itself. More are a job, so that no other request waits."""


def frames_of(game: StoredGame, after: int, upto: int, opening: bool) -> Played:
    wanted = (game.head, game.seats, after, upto, opening)
    if opening or upto - after <= FEW_FRAMES:
        return run_live(draw_frames, *wanted)
    return run_job(draw_frames, *wanted, queue=backend().viewing)


def with_snapshots(game: StoredGame) -> StoredGame:
    """The game, once a job has made any snapshots that a long one lacks, as it does after its import or an upgrade."""
    recent = (game.head.position // SNAPSHOT_SURFACES_EVERY - 1) * SNAPSHOT_SURFACES_EVERY
    if recent <= 0:
        return game
    seen = _seen(game.store, game.head.id, game.head.instance, None if game.seats is None else frozenset(game.seats))
    if recent not in seen and not game.has_snapshot(recent):
        run_job(take_snapshots, game.head, game.seats, queue=backend().viewing)
    seen.add(recent)
    return game


@lru_cache(maxsize=1024)
def _seen(*view: object) -> set[int]:
    """The snapshots of one view of a game that this process knows to exist, so that it looks for each once."""
    return set()


def rendered(store: Store, game_id: str, texts: Collection[str]) -> rendering.Rendered:
    """Render notes, in a job if that is much work. A game's readers take turns, so that only the first asks for one."""
    with _turn(game_id):
        found = rendering.remembered(texts)
        missing = [text for text in texts if text not in found]
        if sum(map(len, missing)) <= MOST_PARSED:
            return found | dict(rendering.render(store, game_id, missing))
        rendering.remember(made := run_job(render_notes, game_id, missing, queue=backend().viewing, brief=True))
        return found | dict(made)


@lru_cache(maxsize=1024)
def _turn(game_id: str) -> threading.Lock:
    return threading.Lock()

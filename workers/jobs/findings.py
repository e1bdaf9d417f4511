"""The jobs that review an imported game, and picture what differs between its logs."""

from collections.abc import Collection
from typing import Any

from domain.view.surfaces import Tabletop
from replay.audit.findings import ORDINARY, TITLES, UNPROVED, review
from replay.diagram.surface.comparison import compared
from replay.log.codec import plain
from replay.projection.stored_game import StoredGame
from workers.jobs.work import Work


def list_findings(work: Work, game_id: str, seats: Collection[str] | None) -> dict[str, Any]:
    game = StoredGame.open(work.store, game_id, seats)
    words = {"titles": TITLES, "ordinary": ORDINARY, "unproved": UNPROVED}
    return {"position": game.head.position, **plain(review(game.entries(0, game.head.position))), "words": words}


def picture_change(work: Work, game_id: str, seats: Collection[str] | None, position: int) -> dict[str, Any]:
    """Compare the table at ``position`` with the table just before it."""
    game = StoredGame.open(work.store, game_id, seats)
    before, after = (game.match(at).summary().tabletop or Tabletop() for at in (position - 1, position))
    return {**plain(compared(before, after, game.pictures()))}

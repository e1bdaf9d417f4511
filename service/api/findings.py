"""The routes of an imported game's findings."""

from typing import Any

from flask import Blueprint, abort

from replay.diagram.surface.comparison import Comparison
from service.api.answers.disputes import Findings
from service.api.support.access import visit
from service.api.support.backend import run_job
from service.api.support.operations import operation
from workers.jobs.findings import list_findings, picture_change

routes = Blueprint("findings", __name__)


@routes.get("/games/<game_id>/findings")
@operation(Findings)
def findings(game_id: str) -> dict[str, Any]:
    """An import's logs, and what is odd in them."""
    return run_job(list_findings, game_id, visit(game_id).game.reader, brief=True)


@routes.get("/games/<game_id>/findings/<int:position>/pictures")
@operation(Comparison)
def pictures(game_id: str, position: int) -> dict[str, Any]:
    """Before and after pictures of the pieces that differ where a log begins."""
    game = visit(game_id).game
    if not 1 < position <= game.head.position:
        abort(404, f"Position {position} has nothing to compare. Give one from 2 to {game.head.position}.")
    return run_job(picture_change, game_id, game.reader, position, brief=True)

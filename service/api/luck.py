"""The routes that look into a game's dice: the luck ledger, and the check of their proofs."""

from typing import Any

from flask import Blueprint

from service.api.answers.disputes import Luck, Verification
from service.api.support.access import visit
from service.api.support.backend import run_job
from service.api.support.operations import operation
from workers.jobs.reading import check_proofs, reckon_luck

routes = Blueprint("luck", __name__)


@routes.get("/games/<game_id>/luck")
@operation(Luck)
def luck(game_id: str) -> dict[str, Any]:
    """The luck ledger."""
    return run_job(reckon_luck, game_id, visit(game_id).game.reader, brief=True)


@routes.get("/games/<game_id>/verification")
@operation(Verification)
def verification(game_id: str) -> dict[str, Any]:
    """Check the hash chain, the dice proofs and the secrets."""
    return run_job(check_proofs, game_id, visit(game_id).game.reader, brief=True)

"""The route of the luck ledger."""

from typing import Any

from flask import Blueprint

from replay.luck import ledger, luck_view
from service.api.support.access import visit

routes = Blueprint("luck", __name__)


@routes.get("/games/<game_id>/luck")
def luck(game_id: str) -> dict[str, Any]:
    game = visit(game_id).game
    return luck_view(ledger(game.entries(0, game.head.position)))

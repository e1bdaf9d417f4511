"""The route that shows what a rewind would drop."""

from typing import Any

from flask import Blueprint
from marshmallow import Schema

from replay.views.rewind import rewind_view
from service.api.support import schemas
from service.api.support.access import visit

routes = Blueprint("rewinds", __name__)


class RewindQuery(Schema):
    remedy = schemas.Text(100, least=1, required=True)


@routes.get("/games/<game_id>/rewind")
def rewind(game_id: str) -> dict[str, Any]:
    game = visit(game_id).game
    return rewind_view(game, game.match(), schemas.query(RewindQuery())["remedy"])

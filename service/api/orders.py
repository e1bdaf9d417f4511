"""The route that takes an order."""

from typing import Any

from flask import Blueprint

from service.api.support import schemas
from service.api.support.access import actor, order_answer
from service.api.support.backend import submit
from service.api.support.idempotency import write_key
from workers.commands.messages import Order

routes = Blueprint("orders", __name__)


@routes.post("/games/<game_id>/commands")
def order(game_id: str) -> dict[str, Any]:
    who = actor(game_id)
    given = schemas.body(schemas.NewOrder())
    command = Order(game_id, seat=who.seat, token_hash=who.token_hash, key=write_key(), **given)
    return order_answer(command, submit(command))

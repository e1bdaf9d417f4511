"""The route that takes an order."""

from typing import Any

from flask import Blueprint

from service.api.answers.playing import TakenOrder, queued
from service.api.support import schemas
from service.api.support.access import actor, order_answer
from service.api.support.backend import submit
from service.api.support.idempotency import write_key
from service.api.support.operations import operation, sent_body
from workers.commands.messages import Order

routes = Blueprint("orders", __name__)


@routes.post("/games/<game_id>/commands")
@operation(
    TakenOrder,
    queued(),
    body=schemas.NewOrder,
    headers=schemas.OrderHeaders,
    needs_token=True,
    conflicts=True,
    id="acting_order",
)
def order(game_id: str) -> dict[str, Any]:
    """Give an order."""
    who = actor(game_id)
    given = sent_body()
    command = Order(game_id, seat=who.seat, token_hash=who.token_hash, key=write_key(), **given)
    return order_answer(command, submit(command))

"""The route that takes an order."""

from contextlib import nullcontext
from typing import Any

from flask import Blueprint

from service.api.answers.playing import TakenOrder, queued
from service.api.support import schemas
from service.api.support.access import actor, order_answer
from service.api.support.backend import backend, client, submit
from service.api.support.idempotency import write_key
from service.api.support.operations import operation, sent_body
from workers.commands.messages import Order, is_slow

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
    with backend().live.place(client()) if is_slow(command) else nullcontext():  # It may hold a thread for long.
        return order_answer(command, submit(command))

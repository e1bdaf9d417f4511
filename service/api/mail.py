"""The routes for a seat's notice address and standing orders. The latter are changed through ``/commands``."""

import time
from datetime import UTC, datetime
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from marshmallow import Schema

from config.settings.notices import notice_settings
from replay.log.entry import TIME_FORMAT
from replay.projection.stored_game import StoredGame
from service.api.answers.mail import Arrangements, Confirmed, QueuedMail, SavedAddress, Sending
from service.api.support import schemas
from service.api.support.access import actor, visit
from service.api.support.backend import backend, submit
from service.api.support.operations import Answer, operation, sent_body
from workers.commands.messages import Pending
from workers.commands.seats.tokens import hash_of, new_token
from workers.notices.addresses import addresses
from workers.notices.attempts import Attempt, last_attempt
from workers.notices.commands import ConfirmAddress, SendTest, SetAddress

routes = Blueprint("mail", __name__)

NO_ADDRESS: dict[str, str | None] = {"address": None, "address_state": None, "last_notice": None}
QUEUED = {"status": "queued", "detail": "No worker has answered yet. The seat's GET of /mail will show the outcome."}


class NewAddress(Schema):
    address = schemas.Text(500, required=True, allow_none=True)


class Confirming(Schema):
    code = schemas.Text(100, required=True)


@routes.record_once
def check_settings(_: object) -> None:
    """Read the notice settings at start-up, so that a wrong one stops the server and not a player's order."""
    notice_settings()


@routes.get("/games/<game_id>/mail")
@operation(Arrangements, needs_token=True)
def arrangements(game_id: str) -> dict[str, Any]:
    """A seat's standing orders and notice address.

    An invitation is shown neither, since others may hold it too.
    """
    seat, visitor = actor(game_id).seat, visit(game_id)
    match, settings = visitor.game.match(), notice_settings()
    standing_policy = match.standing_policy if seat in match.seats else None
    return {
        "seat": seat,
        "position": match.position,
        "standing": standing_policy and {"text": match.seating.standing.get(seat) or "", "help": standing_policy.help},
        **(NO_ADDRESS if visitor.invited else _address_of(game_id, seat)),
        "email": settings.smtp is not None,
        "webhook_hosts": settings.webhook_hosts,
    }


@routes.post("/games/<game_id>/mail")
@operation(SavedAddress, Answer(202, QueuedMail), body=NewAddress, needs_token=True)
def set_address(game_id: str) -> ResponseReturnValue:
    """Set a seat's notice address."""
    who = actor(game_id)
    address = sent_body()["address"] or ""
    try:
        submit(SetAddress(game_id, who.token_hash, address))
    except Pending:
        return QUEUED, 202
    return _address_of(game_id, who.seat)


@routes.post("/games/<game_id>/mail/confirmation")
@operation(Confirmed, Answer(202, QueuedMail), body=Confirming)
def confirm(game_id: str) -> ResponseReturnValue:
    """Confirm an email address with the code that was mailed to it.

    It takes no token, since mail is often read on another device.
    """
    code = sent_body()["code"]
    head = StoredGame.open(backend().store, game_id).head
    try:
        submit(ConfirmAddress(head.id, hash_of(code)))
    except Pending:
        return QUEUED, 202
    return {"address_state": "confirmed"}


@routes.post("/games/<game_id>/mail/test")
@operation(Sending, Answer(202, QueuedMail), needs_token=True)
def send_test(game_id: str) -> ResponseReturnValue:
    """Send a test notice to the seat's saved address.

    The seat's GET of /mail shows how it went.
    """
    try:
        submit(SendTest(game_id, actor(game_id).token_hash, new_token()))
    except Pending:
        return QUEUED, 202
    return {"status": "sending"}


def _address_of(game_id: str, seat: str) -> dict[str, Any]:
    private = backend().store.private(game_id)
    address = addresses(private).get(seat)
    if address is None:
        return NO_ADDRESS
    last = last_attempt(private, address)
    return {"address": address.text, "address_state": address.state(private), "last_notice": last and _shown(last)}


def _shown(attempt: Attempt) -> dict[str, str | None]:
    """An attempt as its seat sees it. Nothing that the receiver said is shown, so a test cannot explore a host."""
    due = attempt.retry.due if attempt.retry else 0
    return {"outcome": attempt.outcome, "at": _iso(attempt.at), "next_try": _iso(due) if due > time.time() else None}


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime(TIME_FORMAT)

"""The 202 for a command that no worker has answered yet, and the address at which its answer appears."""

import logging
import secrets
from collections.abc import Iterable
from typing import Any

from flask import Blueprint, Response, abort, current_app, jsonify, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import InternalServerError

from service.api.answers.adding import Added, located
from service.api.answers.notes import LateRemark, LateWithdrawal
from service.api.answers.playing import Done, TakenOrder, queued
from service.api.support.access import actor, commenter, order_answer, shown_token_hash
from service.api.support.backend import backend
from service.api.support.operations import operation
from workers.commands.annotating import written
from workers.commands.messages import (
    Accepted,
    Annotate,
    Command,
    Create,
    Denied,
    Import,
    Join,
    Order,
    Owning,
    Pending,
    ReplaceToken,
    unless_refused,
)
from workers.queue.dispatcher import CommandFailed, NoWorker, QueueDispatcher

log = logging.getLogger(__name__)

routes = Blueprint("pending", __name__)

BUSY = "No worker has answered yet. The command is queued, and will take effect once."
NO_WORKER = "No worker is running. The command is queued, and will take effect once when one returns."


def queue() -> QueueDispatcher | None:
    """The queue's dispatcher, or ``None`` on a SQLite store."""
    dispatcher = backend().dispatcher
    return dispatcher if isinstance(dispatcher, QueueDispatcher) else None


@routes.app_errorhandler(Pending)
def accepted_for_later(pending: Pending) -> Response:
    ticket = pending.ticket
    location = url_for("pending.outcome", game_id=pending.command.game_id, ticket=ticket)
    no_worker = isinstance(pending, NoWorker)
    detail = NO_WORKER if no_worker else BUSY
    log.info("game %s: command %s is still queued", pending.command.game_id, ticket)
    response = jsonify(status="queued", detail=detail, no_worker=no_worker, command=ticket, **pending.answer)
    response.status_code = 202
    response.headers.update({"Location": location, "Retry-After": "1"})
    return response


@routes.app_errorhandler(CommandFailed)
def failed(fault: CommandFailed) -> ResponseReturnValue:
    detail = f"The server failed while running command {fault}. Its operator can find that id in a worker's log."
    return current_app.handle_http_exception(InternalServerError(detail))


@routes.get("/games/<game_id>/commands/<ticket>")
@operation(TakenOrder, LateRemark, LateWithdrawal, Done, located(Added), queued(), needs_token=True, conflicts=True)
def outcome(game_id: str, ticket: str) -> ResponseReturnValue:
    """A queued command's answer, less any tokens."""
    dispatcher = queue()
    command = dispatcher.tickets.command_of(ticket) if dispatcher else None
    if dispatcher is None or command is None or command.game_id != game_id:
        abort(404, "No such command is queued or lately answered. To learn an order's fate, resend it with its key.")
    _check_sender(command)
    found = dispatcher.outcome(ticket)
    if found is None:
        raise (Pending if dispatcher.tickets.workers() else NoWorker)(command, ticket)
    return _answer(command, unless_refused(found))


def _check_sender(command: Command) -> None:
    match command:
        case Order():
            # The seat's token of today: one that has since been replaced must not read the seat's secrets.
            allowed = actor(command.game_id).seat == command.seat
        case Annotate():
            allowed = commenter(command.game_id).seat == command.author
        case Create():
            allowed = _shows_one_of(command.token_hashes.values())
        case Owning():
            allowed = _shows_one_of(command.token_hashes)
        case Join() | ReplaceToken():
            allowed = _shows_one_of([command.token_hash, command.new_token_hash])
        case _:
            # An upload has no token. Only its sender knows the address, and the game's id is in that already.
            allowed = isinstance(command, Import)
    if not allowed:
        raise Denied("bad-token", "Only its sender can follow a command. Send the token that it was sent with.")


def _shows_one_of(token_hashes: Iterable[str]) -> bool:
    shown = shown_token_hash() or ""
    return any(secrets.compare_digest(shown, known) for known in token_hashes)


def _answer(command: Command, accepted: Accepted) -> ResponseReturnValue:
    """The answer that the POST would have given, less any tokens. Its 202 gave those, and they are not kept."""
    answer: dict[str, Any] = {"position": accepted.position}
    match command:
        case Order():
            return order_answer(command, accepted)
        case Annotate():
            return answer | written(backend().store, command, accepted)
        case Create() | Import():
            location = url_for("games.state", game_id=command.game_id)
            return {"id": command.game_id} | answer, 201, {"Location": location}
    return answer

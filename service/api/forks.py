"""The routes that begin a game from another's log. Each copies only what its sender may read."""

import secrets
from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import OneOf, Range

from domain.business.state import UMPIRE
from service.api import schemas
from service.api.access import submit, visit
from service.api.acting import refuse_other_sites
from service.api.gate import gate
from workers.commands import Fork, Resume
from workers.forking import Tokens, plan_fork, plan_resume
from workers.private import SPECTATOR

routes = Blueprint("forks", __name__)
routes.before_request(refuse_other_sites)


class Resuming(Schema):
    dice = fields.String(validate=OneOf(["server", "declared"]))
    bots = fields.Dict(schemas.Text(64), schemas.Text(64))


class Forking(Resuming):
    at = fields.Integer(strict=True, validate=Range(0, schemas.LARGEST_NUMBER))
    readings = fields.Dict(schemas.Text(100), schemas.Text(100))


@routes.post("/games/<game_id>/forks")
def fork(game_id: str) -> ResponseReturnValue:
    game = visit(game_id).game
    gate().check_create_key()
    return _begun(*plan_fork(secrets.token_hex(8), game.archive(), **schemas.body(Forking())))


@routes.post("/games/<game_id>/resume")
def resume(game_id: str) -> ResponseReturnValue:
    game = visit(game_id).game
    gate().check_create_key()
    return _begun(*plan_resume(secrets.token_hex(8), game.archive(), **schemas.body(Resuming())))


def _begun(command: Fork | Resume, tokens: Tokens) -> ResponseReturnValue:
    page, last = url_for("pages.game", game_id=command.game_id, _external=True), command.entries[-1]
    others = {holder: token for holder, token in tokens.items() if holder in (SPECTATOR, UMPIRE)}
    answer: dict[str, Any] = {
        "id": command.game_id,
        "parent": {"id": command.parent, "position": last.position, "hash": last.hash},
        "seats": {seat: token for seat, token in tokens.items() if seat not in others},
        **others,
        "links": {holder: f"{page}#token={token}" for holder, token in tokens.items()},
    }
    position = submit(command, answer).position
    return {**answer, "position": position}, 201, {"Location": url_for("reading.state", game_id=command.game_id)}

"""The routes that begin a game from another's log. Each copies at most what its sender may read."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import OneOf, Range

from replay.projection.stored_game import StoredGame
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.backend import backend
from service.api.support.creation import created, invitations, new_id
from service.api.support.gate import gate
from workers.commands.forking import Tokens, plan_fork, plan_resume
from workers.commands.messages import Fork, Resume

routes = Blueprint("forks", __name__)


class Resuming(Schema):
    dice = fields.String(validate=OneOf(["server", "declared"]))
    bots = fields.Dict(schemas.Text(64), schemas.Text(64))


class Forking(Resuming):
    at = fields.Integer(strict=True, validate=Range(0, schemas.LARGEST_NUMBER))
    readings = fields.Dict(schemas.Text(100), schemas.Text(100))


@routes.post("/games/<game_id>/forks")
def fork(game_id: str) -> ResponseReturnValue:
    game = visit(game_id).game.seen_by(())
    gate().check_create_key()
    return _begun(*plan_fork(new_id(), game.archive(), **schemas.body(Forking())))


@routes.post("/games/<game_id>/resume")
def resume(game_id: str) -> ResponseReturnValue:
    game = visit(game_id).game
    gate().check_create_key()
    return _begun(*plan_resume(new_id(), game.archive(), **schemas.body(Resuming())))


def _begun(command: Fork | Resume, tokens: Tokens) -> ResponseReturnValue:
    parent = {**_origin(command), "id": command.parent}
    return created(command, {"parent": parent, **invitations(command.game_id, tokens)})


def _origin(command: Fork | Resume) -> dict[str, Any]:
    """The parent's position and hash. A retry reads them from the stored game, since the parent may have moved on."""
    store, last = backend().store, command.entries[-1]
    head = store.head(command.game_id)
    stored = StoredGame(store, head).match().seating.parent if head else None
    return stored or {"position": last.position, "hash": last.hash}

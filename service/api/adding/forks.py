"""The routes that begin a game from another's log. Each copies at most what its sender may read."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from replay.projection.stored_game import StoredGame
from service.api.answers.adding import Descendant, located
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.backend import run_job, start_bot
from service.api.support.creation import added, invitations, new_id
from service.api.support.gate import gate
from service.api.support.idempotency import retry
from service.api.support.operations import operation, sent_body
from workers.commands.forking import plan_fork, plan_resume
from workers.jobs.forking import Plan, descend

routes = Blueprint("forks", __name__)


class Resuming(Schema):
    dice = fields.String(validate=OneOf(["server", "declared"]))
    bots = fields.Dict(schemas.Text(64), schemas.Text(64))


class Forking(Resuming):
    at = schemas.Whole(strict=True)
    readings = fields.Dict(schemas.Text(100), schemas.Text(100))


@routes.post("/games/<game_id>/forks")
@operation(located(Descendant), body=Forking, headers=schemas.IssuingHeaders, needs_key=True)
def fork(game_id: str) -> ResponseReturnValue:
    """Fork a sandbox."""
    return _begin(visit(game_id).game.seen_by(()), plan_fork)


@routes.post("/games/<game_id>/resume")
@operation(located(Descendant), body=Resuming, headers=schemas.IssuingHeaders, needs_key=True)
def resume(game_id: str) -> ResponseReturnValue:
    """Make a playable copy of an imported game."""
    return _begin(visit(game_id).game, plan_resume)


def _begin(parent: StoredGame, plan: Plan) -> ResponseReturnValue:
    gate().check_create_key()
    game_id, wanted = new_id(), sent_body()
    made = run_job(descend, parent.head.id, parent.reader, plan, game_id, wanted, retry({}))
    start_bot(game_id)
    return added({"id": game_id, "parent": made.parent, **invitations(game_id, made.tokens), "position": made.position})

"""The routes that show what can be corrected, and what an order or a remedy would do."""

from typing import Any

from flask import Blueprint
from marshmallow import Schema

from domain.seating.disputes.state import UMPIRE
from replay.views.corrections import corrections_view
from service.api.answers.disputes import Corrections, RemedyEffect, RewindEffect
from service.api.answers.playing import Consequences
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.backend import run_job, run_live
from service.api.support.operations import operation, sent_query
from workers.jobs.disputes import try_remedy, try_rewind
from workers.jobs.live import try_order

routes = Blueprint("remedies", __name__)


class ConsequencesQuery(Schema):
    order = schemas.Text(1000, least=1, required=True)


class RewindQuery(Schema):
    remedy = schemas.Text(100, least=1, required=True)


class RemedyQuery(Schema):
    remedy = schemas.Text(1000, least=1, required=True)
    by = schemas.Text(30)


@routes.get("/games/<game_id>/consequences")
@operation(Consequences, query=ConsequencesQuery)
def consequences(game_id: str) -> dict[str, Any]:
    """What an order risks, and whether it is final."""
    visitor = visit(game_id)
    return run_live(try_order, visitor.game.head, visitor.game.seats, visitor.author, sent_query()["order"])


@routes.get("/games/<game_id>/rewind")
@operation(RewindEffect, query=RewindQuery)
def rewind(game_id: str) -> dict[str, Any]:
    """What a rewind would drop and keep."""
    seats = visit(game_id).game.reader
    return run_job(try_rewind, game_id, seats, sent_query()["remedy"], brief=True)


@routes.get("/games/<game_id>/remedy")
@operation(RemedyEffect, query=RemedyQuery)
def remedy(game_id: str) -> dict[str, Any]:
    """What a remedy would change."""
    visitor = visit(game_id)
    wanted = sent_query()
    author = wanted.get("by") or (UMPIRE if visitor.umpire else visitor.seat)
    return run_job(try_remedy, game_id, visitor.game.reader, wanted["remedy"], author, brief=True)


@routes.get("/games/<game_id>/corrections")
@operation(Corrections)
def corrections(game_id: str) -> dict[str, Any]:
    """The declared facts, and the forms that correct them or the board."""
    return corrections_view(visit(game_id).game.match())

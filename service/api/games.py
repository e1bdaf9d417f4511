"""The routes that read a game."""

import gzip
from typing import Any

from flask import Blueprint, Response, request

from replay.log.titles import given_title
from replay.projection.latest import borrowed
from replay.viewer.served import served_replay
from replay.views.state import state_view
from service.api.answers.disputes import Excerpt
from service.api.answers.playing import Chances, Offer
from service.api.answers.reading import Events, Replay, State
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.backend import backend, run_job, run_live
from service.api.support.operations import operation, sent_query
from service.api.support.viewing import frames_of, rendered
from workers.commands.messages import BotTurn
from workers.commands.seats.invitations import check_no_secrets
from workers.jobs.disputes import write_excerpt
from workers.jobs.live import list_orders, work_out_odds

routes = Blueprint("games", __name__)


@routes.get("/games/<game_id>")
@operation(State, query=schemas.StateQuery, id="reading_state")
def state(game_id: str) -> dict[str, Any]:
    """The state at a position."""
    game = visit(game_id).game
    return state_view(game.match(sent_query()["at"]), given_title(game.store, game.head))


@routes.get("/games/<game_id>/orders")
@operation(Offer, id="reading_orders")
def orders(game_id: str) -> Response:
    """What this seat may do now."""
    visitor = visit(game_id)
    if visitor.game.head.bot_due:
        # A bot's turn is lost if the server stops in the middle of it. Whoever is waiting starts it again.
        backend().dispatcher.dispatch(BotTurn(game_id))
        visitor = visit(game_id)
    game, seat = visitor.game, visitor.seat
    if seat and visitor.invited:
        with borrowed(game.seen_by([seat])) as loan:
            check_no_secrets(game, loan.match.seating, seat)
    return Response(run_live(list_orders, game.head, game.seats, seat), mimetype="application/json")


@routes.get("/games/<game_id>/odds")
@operation(Chances, query=schemas.OddsQuery, id="reading_odds")
def odds(game_id: str) -> dict[str, Any]:
    """An order's exact chances."""
    game = visit(game_id).game
    wanted = sent_query()
    return run_live(work_out_odds, game.head, game.seats, wanted["at"], wanted["order"])


@routes.get("/games/<game_id>/events")
@operation(Events, query=schemas.EventsQuery, id="reading_events")
def events(game_id: str) -> dict[str, Any]:
    """A stretch of the log."""
    game = visit(game_id).game
    wanted = sent_query()
    upto = wanted["after"] + wanted["limit"]
    return {
        "events": [entry.fields() for entry in game.entries(wanted["after"], upto)],
        "next": upto if upto < game.head.position else None,
    }


@routes.get("/games/<game_id>/replay")
@operation(Replay, query=schemas.ReplayQuery, id="reading_replay")
def replay(game_id: str) -> Response:
    """What the viewer draws."""
    game = visit(game_id).game
    document = served_replay(game, **sent_query(), frames=frames_of, renderer=rendered)
    response = Response(document, mimetype="application/json")
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.data = gzip.compress(response.data, compresslevel=5)
        response.content_encoding = "gzip"
    return response


@routes.get("/games/<game_id>/excerpt")
@operation(Excerpt, query=schemas.StateQuery)
def position_as_record(game_id: str) -> dict[str, Any]:
    """One position as a short record."""
    seats, at = visit(game_id).game.reader, sent_query()["at"]
    return {"record": run_job(write_excerpt, game_id, seats, at, brief=True)}

"""The routes that read a game."""

import gzip
from typing import Any

from flask import Blueprint, Response, request

from domain.match import Match
from domain.offers import barred, offered
from domain.view.aids import OffersAids
from domain.view.presenter import ShowsSeats
from domain.waiting import Choice, Decision, Draw, Roll
from replay.log.codec import plain
from replay.projection.latest import borrowed
from replay.projection.undo import can_undo
from replay.viewer.served import served_replay
from replay.views.odds import odds_view
from replay.views.state import state_view
from service.api.answers.disputes import Excerpt
from service.api.answers.playing import Chances, Offer
from service.api.answers.reading import Events, Replay, State
from service.api.support import schemas
from service.api.support.access import Visit, visit
from service.api.support.backend import backend, run_job
from service.api.support.operations import operation, sent_query
from service.api.support.right_of_way import catching_up
from service.api.support.viewing import frames_of, rendered
from workers.commands.messages import BotTurn
from workers.commands.seats.invitations import check_no_secrets
from workers.jobs.disputes import write_excerpt

routes = Blueprint("games", __name__)


@routes.get("/games/<game_id>")
@operation(State, query=schemas.StateQuery, id="reading_state")
def state(game_id: str) -> dict[str, Any]:
    """The state at a position."""
    game = visit(game_id).game
    return state_view(game.match(sent_query()["at"]))


@routes.get("/games/<game_id>/orders")
@operation(Offer, id="reading_orders")
def orders(game_id: str) -> dict[str, Any]:
    """What this seat may do now."""
    visitor = visit(game_id)
    if visitor.game.head.bot_due:
        # A bot's turn is lost if the server stops in the middle of it. Whoever is waiting starts it again.
        backend().dispatcher.dispatch(BotTurn(game_id))
        visitor = visit(game_id)
    if visitor.seat and visitor.invited:
        check_no_secrets(visitor.game, visitor.seat)
    with catching_up(), borrowed(visitor.game) as loan:
        return {"head": loan.head, **_offered(visitor, loan.match)}


def _offered(visitor: Visit, match: Match) -> dict[str, Any]:
    choices = offered(match, visitor.seat) if visitor.seat else []
    pause = match.seating.business.pause
    return {
        "position": match.position,
        "seat": visitor.seat,
        "waiting": match.awaited(),
        "orders": [choice.order for choice in choices],
        "choices": plain(choices),
        "barred": plain(barred(match, visitor.seat, choices)),
        "undo": visitor.seat is not None and can_undo(visitor.game, match, visitor.seat),
        "pause": pause and pause.number,
        **_asked(match, visitor.seat, choices),
        **_table(match, visitor.seat),
    }


def _table(match: Match, seat: str | None) -> dict[str, Any]:
    """The seat's hand, the piles and the pieces that are off the table, where the players handle those themselves."""
    presenter = match.presenter
    view = presenter.seat_view(match.state, seat) if isinstance(presenter, ShowsSeats) else None
    return {"table": plain(view)} if view else {}


def _asked(match: Match, seat: str | None, choices: list[Choice]) -> dict[str, Any]:
    """What ``seat`` is asked, and what it may say unasked."""
    asked: dict[str, Any] = {"question": None, "rule": None, "prompts": [], "asides": [], "throw": None}
    waiting = None if match.seating.business.pause or seat not in match.seats else match.waiting()
    if seat and isinstance(waiting, Decision):
        waiting = match.asked(waiting, seat, choices)
        asked["asides"] = plain(waiting.asides)
        if waiting.seat == seat:
            asked |= {"question": waiting.question, "rule": waiting.rule, "prompts": plain(waiting.prompts)}
            if isinstance(match.rules, OffersAids):
                asked["aids"] = plain(match.rules.aids(match.state))
    elif isinstance(waiting, Roll | Draw) and match.seating.dice == "declared" and waiting.seat in (seat, None):
        asked |= {"question": f"Declare the throw for {waiting.purpose}.", "rule": waiting.rule}
        asked["throw"] = {"dice": waiting.dice, "sides": waiting.sides} if isinstance(waiting, Roll) else None
    return asked


@routes.get("/games/<game_id>/odds")
@operation(Chances, query=schemas.OddsQuery, id="reading_odds")
def odds(game_id: str) -> dict[str, Any]:
    """An order's exact chances."""
    game = visit(game_id).game
    wanted = sent_query()
    return odds_view(game.match(wanted["at"]), wanted["order"])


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

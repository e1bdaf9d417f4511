"""The lists of games, and the small map on a game's card."""

from typing import Any

from flask import Blueprint, Response, current_app, request

from replay.log.store import Listing
from replay.views.rows import row_of
from service.api.answers.reading import GameRows, PageOfGames
from service.api.support import schemas
from service.api.support.access import visit
from service.api.support.backend import backend, run_job
from service.api.support.operations import Answer, operation, sent_query
from workers.commands.listing import complete
from workers.jobs.thumbnails import cached_thumbnail, draw_thumbnail, version_of

routes = Blueprint("rows", __name__)


def row_view(listing: Listing) -> dict[str, Any]:
    store = backend().store
    return row_of(store, complete(store, listing))


@routes.get("/games")
@operation(PageOfGames, query=schemas.GamesQuery, id="reading_games")
def games() -> dict[str, Any]:
    """The listed games, newest first."""
    page = backend().store.games(**sent_query(strict=True))
    return {"games": [row_view(listing) for listing in page.listings], "next": page.next}


@routes.get("/examples")
@operation(GameRows)
def examples() -> dict[str, Any]:
    """The example games, the best first."""
    heads = map(backend().store.head, current_app.config["EXAMPLES"])
    return {"games": [row_view(head) for head in heads if head and head.listed]}


@routes.get("/games/<game_id>/thumbnail")
@operation(Answer(200, "image/webp", ["ETag"]), Answer(304, None, ["ETag"]))
def thumbnail(game_id: str) -> Response:
    """A small map of the game as it stands."""
    head = visit(game_id).game.head
    response = Response(mimetype="image/webp", headers={"Cache-Control": "private, no-cache"})
    response.set_etag(version := version_of(head))
    if version in request.if_none_match:
        response.status_code = 304
    else:
        response.data = cached_thumbnail(backend().store, head) or run_job(draw_thumbnail, head, brief=True)
    return response

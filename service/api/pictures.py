"""The routes of a game's art. A note's picture has a route of its own, which knows who may see the note."""

from flask import Blueprint, Response, abort, jsonify
from marshmallow import Schema, fields
from marshmallow.validate import Regexp

from replay.pictures.raster import MEDIA_TYPE, Tile
from replay.pictures.reading import Picture
from replay.pictures.served import DIGITS, batch
from service.api.answers.reading import Overviews
from service.api.support.access import visit
from service.api.support.operations import operation, sent_query

routes = Blueprint("pictures", __name__)

MOST_NAMES = 400
_NAME = f"[0-9a-f]{{{DIGITS},64}}"


class PicturesQuery(Schema):
    names = fields.String(
        required=True,
        validate=Regexp(
            f"^{_NAME}(,{_NAME}){{0,{MOST_NAMES - 1}}}$",
            error=f"Must be up to {MOST_NAMES} hashes, or the first {DIGITS} digits of each, with commas between.",
        ),
    )


@routes.get("/games/<game_id>/pictures")
@operation(Overviews, query=PicturesQuery)
def overviews(game_id: str) -> Response:
    """Several pictures at once, with any large one scaled down."""
    game = visit(game_id).game
    names = sent_query()["names"].split(",")
    found = batch(game.store.files, game_id, names)
    # A picture that the game lacks may yet come with its bundle.
    return _cached(jsonify(found)) if found["more"] or len(found["pictures"]) == len(names) else jsonify(found)


@routes.get("/games/<game_id>/pictures/<name>/<int:level>/<int:column>/<int:row>")
@operation(MEDIA_TYPE)
def tile(game_id: str, name: str, level: int, column: int, row: int) -> Response:
    """A tile of a picture."""
    game = visit(game_id).game
    try:
        content = Picture(game.open_picture(name)).tile(Tile(level, column, row))
    except KeyError:
        abort(404, "This game has no such picture, or the picture has no such tile.")
    return _cached(Response(content, mimetype=MEDIA_TYPE))


def _cached(response: Response) -> Response:
    """Let the reader's browser keep it, but no proxy. What a hash names never changes."""
    response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    return response

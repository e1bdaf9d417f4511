"""The pages and their files. They are the same for everyone and hold no game: their scripts ask the API."""

import mimetypes

from flask import Blueprint, Response, request, send_from_directory

from replay.viewer.assets import STATIC, plotly_js, version
from service import seat_cookies

routes = Blueprint("pages", __name__)
routes.register_blueprint(seat_cookies.routes)

MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".txt": "text/plain",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".pdf": "application/pdf",
    ".zip": "application/zip",
}


@routes.record_once
def register_media_types(_: object) -> None:
    """Overrule Windows's registry, which may hold a type for which browsers refuse a script or a style sheet."""
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)


@routes.get("/")
def home() -> Response:
    return _page("home.html")


@routes.get("/new")
def setup() -> Response:
    return _page("setup.html")


@routes.get("/settle")
def settle() -> Response:
    return _page("settle.html")


@routes.get("/games/<game_id>")
def game(game_id: str) -> Response:
    return _page("game.html")


@routes.get("/static/<path:name>")
def static(name: str) -> Response:
    return send_from_directory(plotly_js().parent if name == "plotly.min.js" else STATIC, name)


@routes.get("/assets/<wanted>/<path:name>")
def asset(wanted: str, name: str) -> Response:
    """A static file that a browser may keep. Otherwise it asks after some 200 of them whenever it opens a game."""
    response = static(name)
    if wanted == version():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def _page(name: str) -> Response:
    """A page that names its files by their version, so that an upgrade shows at the next load."""
    html = (STATIC / name).read_text("utf-8").replace('="/static/', f'="/assets/{version()}/')
    response = Response(html, mimetype="text/html", headers={"Cache-Control": "no-cache"})
    response.add_etag()
    response.make_conditional(request)
    return response

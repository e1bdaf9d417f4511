"""The pages and their files. They are the same for everyone and hold no game: their scripts ask the API."""

import mimetypes
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

from replay.viewer.assets import STATIC, plotly_js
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
    return send_from_directory(STATIC, "home.html")


@routes.get("/new")
def setup() -> Response:
    return send_from_directory(STATIC, "setup.html")


@routes.get("/settle")
def settle() -> Response:
    return send_from_directory(STATIC, "settle.html")


@routes.get("/games/<game_id>")
def game(game_id: str) -> Response:
    return send_from_directory(STATIC, "game.html")


@routes.get("/static/plotly.min.js")
def plotly() -> Response:
    return static("plotly.min.js", plotly_js().parent)


@routes.get("/static/<path:name>")
def static(name: str, folder: Path = STATIC) -> Response:
    return send_from_directory(folder, name)

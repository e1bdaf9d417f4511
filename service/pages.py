"""The pages and their files. They are the same for everyone and hold no game: their scripts ask the API."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

from replay.viewer.assets import STATIC, plotly_js
from service import seat_cookies

routes = Blueprint("pages", __name__)
routes.register_blueprint(seat_cookies.routes)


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
    # Some systems register another type for .js, and browsers then refuse to run a module.
    return send_from_directory(folder, name, mimetype="text/javascript" if name.endswith(".js") else None)

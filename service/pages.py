"""The pages and their files. They are the same for everyone and hold no game: their scripts ask the API."""

from importlib.util import find_spec
from pathlib import Path

from flask import Blueprint, Response, send_from_directory


def _folder(package: str, name: str) -> Path:
    """Found without importing the package, since Plotly is slow to import."""
    spec = find_spec(package)
    assert spec
    return Path(str(spec.origin)).with_name(name)


STATIC = _folder("replay", "viewer") / "static"
PLOTLY = _folder("plotly", "package_data")

routes = Blueprint("pages", __name__)


@routes.get("/")
def home() -> Response:
    return send_from_directory(STATIC, "home.html")


@routes.get("/games/<game_id>")
def game(game_id: str) -> Response:
    return send_from_directory(STATIC, "game.html")


@routes.get("/static/plotly.min.js")
def plotly() -> Response:
    return static("plotly.min.js", PLOTLY)


@routes.get("/static/<path:name>")
def static(name: str, folder: Path = STATIC) -> Response:
    # Some systems register another type for .js, and browsers then refuse to run a module.
    return send_from_directory(folder, name, mimetype="text/javascript" if name.endswith(".js") else None)

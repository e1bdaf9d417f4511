"""The Flask application."""

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

from replay.log.store import Store
from service import pages
from service.api import catalogue, dossier, forks, games, health, luck, mail, notes, orders, pending, reports, rewinds
from service.api.support import openapi
from service.api.support.access import Backend
from service.api.support.gate import Gate
from service.api.support.origin import refuse_other_sites
from service.api.support.problems import answer_failures
from service.api.support.schemas import MOST_BYTES
from workers.commands.messages import Dispatcher

API = "/api/v1"
API_PARTS = (orders, notes, reports, dossier, forks, health, luck, mail, pending, games, rewinds, catalogue, openapi)

GUARDS = {
    # Plotly writes style elements, and turns a chart into an image through data: and blob: URLs.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class _AsWritten(DefaultJSONProvider):
    sort_keys = False
    ensure_ascii = False


def create_app(store: Store, dispatcher: Dispatcher) -> Flask:
    """Raises ``DataError`` for a wrong setting."""
    app = Flask(__name__, static_folder=None)
    app.json = _AsWritten(app)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.extensions["staffride"] = Backend(store, dispatcher)
    Gate().stand_before(app)
    app.before_request(refuse_other_sites)
    app.register_blueprint(pages.routes)
    for part in API_PARTS:
        app.register_blueprint(part.routes, url_prefix=API)
    app.after_request(_guard)
    answer_failures(app)
    return app


def _guard(response: Response) -> Response:
    response.headers.update(GUARDS)
    if request.path.startswith(API):
        response.headers["Cache-Control"] = "no-store"
    return response

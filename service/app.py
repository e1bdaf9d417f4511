"""The Flask application."""

from collections.abc import Sequence

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider

from replay.log.store import Store
from service import pages, publishing
from service.api import (
    catalogue,
    dossier,
    findings,
    games,
    health,
    luck,
    mail,
    news,
    notes,
    orders,
    pending,
    pictures,
    remedies,
    reports,
    seats,
)
from service.api.adding import forks, new_games, uploads
from service.api.adding.tables import routes as tables
from service.api.lists import owning, rows
from service.api.support import openapi
from service.api.support.backend import Backend
from service.api.support.gate import Gate
from service.api.support.origin import refuse_other_sites
from service.api.support.problems import answer_failures
from service.api.support.schemas import MOST_BYTES
from service.wiring import job_board
from workers.commands.messages import Dispatcher
from workers.jobs.live import live_queue
from workers.jobs.queue import JobQueue
from workers.jobs.work import InlineRunner, Runner

API = "/api/v1"
API_PARTS = (
    new_games,
    uploads,
    tables,
    seats,
    orders,
    notes,
    pictures,
    reports,
    publishing,
    dossier,
    forks,
    health,
    luck,
    findings,
    mail,
    pending,
    games,
    news,
    rows,
    owning,
    remedies,
    catalogue,
    openapi,
)

SECURITY_HEADERS = {
    # Plotly writes style elements, and turns a chart into an image through data: and blob: URLs.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class _UnsortedJSON(DefaultJSONProvider):
    sort_keys = False
    ensure_ascii = False


def create_app(
    store: Store,
    dispatcher: Dispatcher,
    runner: Runner | None = None,
    live: JobQueue | None = None,
    examples: Sequence[str] = (),
) -> Flask:
    """Build the application. Raises ``DataError`` for a wrong setting.

    With no ``runner`` and no ``live`` queue, jobs run in this process. ``examples`` are the ids of the games that the
    home page leads with.
    """
    app = Flask(__name__, static_folder=None)
    app.json = _UnsortedJSON(app)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.config["EXAMPLES"] = examples
    runner = runner or InlineRunner(store)
    app.extensions["staffride"] = Backend(
        store, dispatcher, JobQueue(runner), job_board(dispatcher), JobQueue(runner), live or live_queue(runner)
    )
    Gate().install(app)
    app.before_request(refuse_other_sites)
    app.register_blueprint(pages.routes)
    app.register_blueprint(publishing.public)
    for part in API_PARTS:
        app.register_blueprint(part.routes, url_prefix=API)
    app.after_request(_add_headers)
    answer_failures(app)
    app.wsgi_app = news.RepeatedNews(app.wsgi_app, store)  # type: ignore[method-assign]
    return app


def _add_headers(response: Response) -> Response:
    for name, value in SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
    if request.path.startswith(API):
        response.headers.setdefault("Cache-Control", "no-store")
    return response

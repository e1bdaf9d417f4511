"""The check that every open page makes every second or so, to learn whether there is anything to fetch."""

import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint
from werkzeug.test import run_wsgi_app

from replay.log.store import GAME_ID, Store, StoreUnavailable
from service.api.answers.reading import News
from service.api.support.access import visit
from service.api.support.operations import operation

routes = Blueprint("news", __name__)

PATH = re.compile(rf"/api/v1/games/({GAME_ID.pattern})/news")
MOST_READERS = 10_000
"""How many answers are remembered. Past this they are all forgotten, which costs each page one ordinary request."""


@routes.get("/games/<game_id>/news")
@operation(News)
def news(game_id: str) -> News:
    """Whether there is anything new to fetch."""
    # The store's own count of comments would tell a seat that its opponent has written a private note.
    game = visit(game_id).game
    return {"position": game.head.position, "comments": len(game.stored_commentary())}


class _Answer(NamedTuple):
    lengths: tuple[int, int] | None
    status: str
    headers: list[tuple[str, str]]
    body: bytes


class RepeatedNews:
    """Stands before the application, and repeats a reader's last news for as long as the game has not grown.

    Hundreds of idle pages then cost one small read of the store each, and none of Flask's work.
    """

    def __init__(self, application: WSGIApplication, store: Store) -> None:
        self._application, self._store = application, store
        self._answers: dict[tuple[str, bytes], _Answer] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = environ["REQUEST_METHOD"] == "GET" and PATH.fullmatch(environ["PATH_INFO"])
        if not asked:
            return self._application(environ, start_response)
        answer = self._answer(environ, asked[1])
        start_response(answer.status, list(answer.headers))
        return [answer.body]

    def _answer(self, environ: WSGIEnvironment, game_id: str) -> _Answer:
        reader, lengths = (game_id, sha256(environ.get("HTTP_AUTHORIZATION", "").encode()).digest()), None
        with suppress(StoreUnavailable):  # The application reports it.
            lengths = self._store.lengths(game_id)
        if (last := self._answers.get(reader)) and last.lengths == lengths:
            return last
        body, status, headers = run_wsgi_app(self._application, environ, buffered=True)
        answer = _Answer(lengths, status, headers.to_wsgi_list(), b"".join(body))
        if lengths and status.startswith("200"):
            if len(self._answers) >= MOST_READERS:
                self._answers.clear()
            self._answers[reader] = answer
        return answer

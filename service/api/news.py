"""The check that every open page makes every second or so, to learn whether there is anything to fetch."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint
from werkzeug.test import run_wsgi_app

from replay.commentary.stored import stored_comments
from replay.log.store import GAME_ID, Store, StoreUnavailable
from service.api.answers.reading import News
from service.api.support.access import admitted, visit
from service.api.support.operations import operation

routes = Blueprint("news", __name__)

PATH = re.compile(rf"/api/v1/games/({GAME_ID.pattern})/news")
FOUND = "staffride.news"
"""The key under which the server passes on what ``unchanged`` gave it for this request."""
MOST_READERS = 10_000
"""How many answers are remembered. Past this they are all forgotten, which costs each page one ordinary request."""


@routes.get("/games/<game_id>/news")
@operation(News)
def news(game_id: str) -> News:
    """Whether there is anything new to fetch."""
    game, _ = admitted(game_id)
    # A visit folds the game, which hundreds of pages would all ask for after a restart. Only a private note needs it.
    if any(comment.private for comment in stored_comments(game.store, game.head).comments):
        game = visit(game_id).game
    # The store's own count of comments would tell a seat that its opponent has written a private note.
    return {"position": game.head.position, "comments": len(game.stored_commentary())}


class Answer(NamedTuple):
    lengths: tuple[int, int] | None
    status: str
    headers: list[tuple[str, str]]
    body: bytes


class RepeatedNews:
    """Stands before the application, and remembers each reader's last news, which holds until the game grows.

    Hundreds of idle pages then cost one small read of the store each, and none of Flask's work.
    """

    def __init__(self, application: WSGIApplication, store: Store) -> None:
        self._application, self._store = application, store
        self._answers: dict[tuple[str, bytes], Answer] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        game_id = game_checked(environ["REQUEST_METHOD"], environ["PATH_INFO"])
        if not game_id:
            return self._application(environ, start_response)
        answer = environ.get(FOUND) or self._ask(environ, game_id)
        start_response(answer.status, list(answer.headers))
        return [answer.body]

    def unchanged(self, game_id: str, authorization: str) -> Answer | None:
        """The reader's last news, if it still holds."""
        last = self._answers.get(_reader(game_id, authorization))
        return last if last and last.lengths == self._lengths(game_id) else None

    def _ask(self, environ: WSGIEnvironment, game_id: str) -> Answer:
        lengths = self._lengths(game_id)
        body, status, headers = run_wsgi_app(self._application, environ, buffered=True)
        answer = Answer(lengths, status, headers.to_wsgi_list(), b"".join(body))
        if lengths and status.startswith("200"):
            if len(self._answers) >= MOST_READERS:
                self._answers.clear()
            self._answers[_reader(game_id, environ.get("HTTP_AUTHORIZATION", ""))] = answer
        return answer

    def _lengths(self, game_id: str) -> tuple[int, int] | None:
        try:
            return self._store.lengths(game_id)
        except StoreUnavailable:
            return None  # The application reports it.


def game_checked(method: str, path: str) -> str | None:
    """The game whose news a request asks for, if it is such a request."""
    asked = method == "GET" and PATH.fullmatch(path)
    return asked[1] if asked else None


def _reader(game_id: str, authorization: str) -> tuple[str, bytes]:
    return game_id, sha256(authorization.encode()).digest()

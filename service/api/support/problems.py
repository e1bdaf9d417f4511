"""Every failure as RFC 9457 problem details."""

import logging
from http import HTTPStatus
from typing import Any, Literal, NotRequired, TypedDict

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException, InternalServerError, RequestTimeout, TooManyRequests

from config.errors import Fault
from replay.log.store import StoreUnavailable
from service.api.answers.notes import ShownRemark
from workers.commands.handler import REFUSALS, refused
from workers.commands.messages import Ground, Refused
from workers.jobs.queue import TooManyJobs
from workers.jobs.work import Abandoned, JobFailed

log = logging.getLogger(__name__)

ABANDONED = "This was stopped, because its sender closed the connection. Keep it open until the answer comes."

STATUS: dict[Ground, int] = {
    "bad-token": 401,
    "not-a-seat": 403,
    "not-your-token": 403,
    "join-first": 403,
    "bad-create-key": 403,
    "read-only": 403,
    "out-of-turn": 403,
    "unknown-game": 404,
    "stale": 409,
    "already-joined": 409,
    "key-reused": 422,
    "illegal": 422,
    "broken-log": 422,
    "unusable": 422,
}


class Problem(TypedDict):
    """RFC 9457. ``detail`` is for people and ``code`` for programs. The optional fields come with some codes."""

    type: str
    title: str
    status: int
    detail: str
    code: Literal[Ground, "store-unavailable", "http"]
    errors: NotRequired[dict[str, str]]
    faults: NotRequired[list[Fault]]
    options: NotRequired[list[str]]
    titled: NotRequired[str]
    line: NotRequired[int | None]
    rule: NotRequired[str]
    reason: NotRequired[str]
    hint: NotRequired[str]
    reading: NotRequired[str | None]
    position: NotRequired[int]
    pieces: NotRequired[list[str]]
    remark: NotRequired[ShownRemark | None]


def answer_failures(app: Flask) -> None:
    for kind in REFUSALS:
        app.register_error_handler(kind, lambda fault: _refusal(refused(fault)))
    app.register_error_handler(StoreUnavailable, _unavailable)
    app.register_error_handler(TooManyJobs, lambda full: _http(TooManyRequests(str(full), retry_after=10)))
    app.register_error_handler(JobFailed, lambda fault: _http(InternalServerError(str(fault))))
    app.register_error_handler(Abandoned, lambda _: _http(RequestTimeout(ABANDONED)))
    # Flask logs any other exception, and brings it here as an InternalServerError.
    app.register_error_handler(HTTPException, _http)


def _refusal(refusal: Refused) -> Response:
    response = _problem(STATUS[refusal.ground], refusal.ground, refusal.message, **refusal.details)
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _unavailable(fault: StoreUnavailable) -> Response:
    log.warning("%s", fault)
    response = _problem(503, "store-unavailable", str(fault))
    response.headers["Retry-After"] = "1"
    return response


def _http(fault: HTTPException) -> Response:
    response = _problem(fault.code or 500, "http", fault.description or fault.name)
    response.headers.extend((name, value) for name, value in fault.get_headers() if name != "Content-Type")
    return response


def _problem(status: int, code: str, detail: str, **details: Any) -> Response:
    title = HTTPStatus(status).phrase
    response = jsonify(type="about:blank", title=title, status=status, detail=detail, code=code, **details)
    response.status_code, response.content_type = status, "application/problem+json"
    return response

"""How a route says what it takes and gives. Its requests are read by those schemas, and OpenAPI is made from them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from flask import current_app, request
from marshmallow import Schema

from service.api.support import schemas

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Answer:
    """One way in which a route succeeds. ``content`` is the type of its JSON, or else a media type."""

    status: int
    content: type | str | None
    headers: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Operation:
    answers: Sequence[Answer]
    body: type[Schema] | None = None
    most_bytes: int = schemas.MOST_BYTES
    query: type[Schema] | None = None
    headers: type[Schema] | None = None
    takes_files: bool = False
    """The body may be a form of files. Without a ``body``, it may also be one file."""
    choices: type[Schema] | None = None
    """What such a form's field ``choices`` holds, for a route that has no ``body``."""
    needs_token: bool = False
    needs_key: bool = False
    """The operator may require the key for creating games."""
    conflicts: bool = False
    """It may be refused with a 409."""
    id: str = ""
    """The ``operationId``, where it is not the endpoint's name. Generated clients use it, so it never changes."""


def operation(*answers: Answer | type | str, **takes: Any) -> Callable[[View], View]:
    """Declare a route's ``Operation``. An answer that is only a content is a 200. The docstring is the summary.

    The route is not wrapped. It reads what was sent when it chooses, which is after it has checked the token.
    """
    declared = Operation(answers=[one if isinstance(one, Answer) else Answer(200, one) for one in answers], **takes)

    def declare(view: View) -> View:
        vars(view)["operation"] = declared
        return view

    return declare


def operation_of(endpoint: str | None) -> Operation:
    found: Operation = vars(current_app.view_functions[endpoint or ""])["operation"]
    return found


def sent_body() -> dict[str, Any]:
    declared = operation_of(request.endpoint)
    return schemas.body(_reader(declared.body), declared.most_bytes)


def sent_query(*, strict: bool = False) -> dict[str, Any]:
    return schemas.query(_reader(operation_of(request.endpoint).query), strict=strict)


def sent_headers() -> dict[str, Any]:
    return schemas.headers(_reader(operation_of(request.endpoint).headers))


@cache
def _reader(schema: type[Schema] | None) -> Schema:
    """One instance serves every request, since making one copies all of its fields."""
    assert schema, "The route reads something that its operation does not declare."
    return schema()

"""What a request may hold. Every value is bounded here, before it reaches a worker or the store."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec
from flask import request
from marshmallow import EXCLUDE, RAISE, Schema, ValidationError, fields, post_load, validates
from marshmallow.validate import Length, OneOf, Range, Regexp
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from config.errors import DataError, Fault
from config.readers.text import decode_text
from domain.games import GAMES
from domain.options import OFF, ON
from domain.waiting import LONGEST_TEXT
from replay.log.archive_file import DEEPEST, check_depth
from workers.commands.messages import Denied

MOST_BYTES = 1024 * 1024
MOST_UPLOAD_BYTES = 32 * 1024 * 1024
"""The largest record or archive that is sent alone. Only the routes that take files take a larger body."""
MOST_EVENTS = 1000
MOST_GAMES = 200
LONGEST_SILENCE = 3650
LARGEST_NUMBER = 2**53 - 1
CONTROLS = r"\x00-\x08\x0a-\x1f\x7f-\x9f"
CONTROL = re.compile(f"[{CONTROLS}]")
WEAK_KEY = (
    "Here the key is as good as a password, so it must be random, and 32 to 255 printable ASCII characters long. "
    "Send a new UUID, or no key."
)


class Text(fields.String):
    """One line of text, without the white space around it."""

    json_type: str | list[str] = "string"

    def __init__(self, most: int, least: int = 0, among: Iterable[str] = (), **options: Any) -> None:
        """``among`` is only described. Whoever uses the value refuses any other, and can say more about why."""
        first = rf"[^\s{CONTROLS}]" if least else ""
        values = {"enum": list(among)} if among else {"pattern": rf"^\s*{first}[^{CONTROLS}]*\s*$"}
        super().__init__(validate=Length(least or None, most), metadata={"type": self.json_type, **values}, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> str:
        text = super()._deserialize(value, attr, data, **options).replace("\t", " ").strip()
        if CONTROL.search(text):
            raise ValidationError("Must be one line, with no control characters.")
        return text


class Scenario(Text):
    """Most scenarios are numbered, so ``1`` is as good as ``"1"``."""

    json_type = ["string", "integer"]

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> str:
        return super()._deserialize(str(value) if type(value) is int else value, attr, data, **options)


class Setting(Text):
    """An option's value. A tick box may be sent as ``true`` or ``false``, and a number as a number."""

    json_type = ["string", "integer", "boolean"]

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> str:
        if isinstance(value, int):
            value = (ON if value else OFF) if isinstance(value, bool) else str(value)
        return super()._deserialize(value, attr, data, **options)


class Base64(fields.String):
    """Bytes, sent as base64."""

    def __init__(self) -> None:
        super().__init__(metadata={"format": "byte"})

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> Any:
        try:
            return b64decode("".join(super()._deserialize(value, attr, data, **options).split()), validate=True)
        except ValueError:
            raise ValidationError("Must be the file's bytes in base64, with no 'data:' prefix.") from None


class Whole(fields.Integer):
    """A whole number. As in JSON Schema, 2.0 is one and 2.5 is not. Unless ``strict``, it may be sent as text."""

    def __init__(self, least: int = 0, most: int = LARGEST_NUMBER, **options: Any) -> None:
        super().__init__(validate=Range(least, most), **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **options: Any) -> int:
        if isinstance(value, float) and not value.is_integer():
            raise self.make_error("invalid")
        return super()._deserialize(int(value) if isinstance(value, float) else value, attr, data, **options)


class OwnersFiles(Schema):
    """An owner's data files by name, as text or as bytes. Once loaded, all of them are text under ``data``."""

    data = fields.Dict(Text(100), fields.String(), load_default=dict)
    data_base64 = fields.Dict(Text(100), Base64(), load_default=dict)

    @post_load
    def _decode(self, loaded: dict[str, Any], **_: Any) -> dict[str, Any]:
        faults = []
        for name, raw in loaded.pop("data_base64").items():
            if name in loaded["data"]:
                faults.append(Fault("This file is in both 'data' and 'data_base64'. Keep one.", name))
            try:
                loaded["data"][name] = decode_text(raw)
            except DataError as error:
                faults += [replace(fault, file=name) for fault in error.faults]
        if faults:
            raise DataError(*faults)
        return loaded


class NewSetup(OwnersFiles):
    game = Text(64, among=GAMES, required=True)
    scenario = Scenario(64, allow_none=True)
    readings = fields.Dict(Text(100), Text(100))
    options = fields.Dict(Text(100), Setting(LONGEST_TEXT))


class Terms(Schema):
    """How a new game is played, whichever game it is."""

    title = Text(200)
    dice = fields.String(validate=OneOf(["server", "declared"]))
    public = fields.Boolean(truthy={True}, falsy={False})
    umpire = fields.Boolean(truthy={True}, falsy={False})
    silence_days = Whole(0, LONGEST_SILENCE, strict=True)


class NewGame(NewSetup, Terms):
    bots = fields.Dict(Text(64), Text(64))
    data_version = Scenario(64, allow_none=True)


def choices_in(setup: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The readings and options of a loaded ``NewSetup``."""
    return [*setup.get("readings", {}).items(), *setup.get("options", {}).items()]


class Joining(Schema):
    name = Text(100, allow_none=True)
    entropy = Text(256, allow_none=True)


class NewToken(Schema):
    holder = Text(64, allow_none=True)


class NewOrder(Schema):
    order = Text(1000, least=1, required=True)
    expected = Whole(strict=True, required=True)
    by_piece = fields.Boolean(truthy={True}, falsy={False})
    lenient = fields.Boolean(truthy={True}, falsy={False})


class OrderHeaders(Schema):
    """HTTP drops the spaces around a header's value, so no key begins or ends with one."""

    key = fields.String(
        data_key="Idempotency-Key",
        validate=Regexp(r"^[!-~]([ -~]{0,253}[!-~])?$", error="Must be 1 to 255 printable ASCII characters."),
    )


class IssuingHeaders(Schema):
    """Where the answer holds new tokens, whoever can repeat the key can have them."""

    key = fields.String(
        data_key="Idempotency-Key",
        validate=Regexp(r"^[!-~][ -~]{30,253}[!-~]$", error=WEAK_KEY),
        metadata={"description": "Random, such as a UUID. One with too few different characters is refused."},
    )

    @validates("key")
    def _check_variety(self, key: str, **_: Any) -> None:
        if len(set(key)) < 8:
            raise ValidationError(WEAK_KEY)


class GamesQuery(Schema):
    error_messages = {"unknown": "There is no such filter. The list takes only 'cursor' and 'limit'."}

    cursor = Whole(load_default=None)
    limit = Whole(1, MOST_GAMES, load_default=50)


class StateQuery(Schema):
    at = Whole(load_default=None)


class OddsQuery(StateQuery):
    order = Text(1000, least=1, required=True)


class ReplayQuery(Schema):
    after = Whole(load_default=0)
    upto = Whole(load_default=None)
    around = Whole(load_default=None)
    comments = Whole()


class EventsQuery(Schema):
    after = Whole(load_default=0)
    limit = Whole(1, MOST_EVENTS, load_default=MOST_EVENTS)


def raw_body(most: int) -> bytes:
    request.max_content_length = most
    try:
        return request.get_data()
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(f"This request's body may have up to {most:,} bytes.") from None


def body(schema: Schema, most: int = MOST_BYTES) -> dict[str, Any]:
    """The request's JSON, whatever type it is labelled with. No body at all is an empty object."""
    return parsed(schema, raw_body(most))


def parsed(schema: Schema, raw: bytes) -> dict[str, Any]:
    try:
        # Unlike the standard library's reader, this one refuses lone surrogates, NaN and Infinity.
        value = msgspec.json.decode(raw.decode("utf-8-sig").strip() or "{}")
        check_depth(value)
    except RecursionError:
        raise Denied("unusable", f"The body's values nest more than {DEEPEST} deep.") from None
    except ValueError as fault:
        raise BadRequest(f"The body must be JSON in UTF-8: {fault}.") from None
    if not isinstance(value, dict):
        raise BadRequest("The body must be a JSON object.")
    return _load(schema, value)


def query(schema: Schema, *, strict: bool = False) -> dict[str, Any]:
    """A list is given by repeating its parameter, and an empty one by giving that no value.

    Unknown parameters are ignored, unless ``strict``.
    """
    lists = {
        name: list(filter(None, request.args.getlist(name)))
        for name, field in schema.fields.items()
        if isinstance(field, fields.List) and name in request.args
    }
    return _load(schema, request.args.to_dict() | lists, unknown=RAISE if strict else EXCLUDE)


def headers(schema: Schema) -> dict[str, Any]:
    return _load(schema, dict(request.headers), unknown=EXCLUDE)


def _load(schema: Schema, values: Mapping[str, Any], **options: Any) -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = schema.load(values, **options)
    except ValidationError as fault:
        errors = dict(_faults(fault.messages_dict))
        message = " ".join(f"'{name}': {text}" for name, text in errors.items())
        raise Denied("unusable", message, errors=errors) from None
    return loaded


def _faults(messages: Mapping[Any, Any], within: str = "") -> Iterator[tuple[str, str]]:
    for name, found in messages.items():
        if isinstance(found, dict):
            yield from _faults(found, f"{within}{name}.")
        else:
            yield f"{within}{name}", " ".join(found)

"""The routes of the commentary, and of the copy that lets any reader annotate a game.

Each reader has lasting numbers that betray no hidden entry. The store's numbers never leave the server.
"""

from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

import msgspec
from flask import Blueprint, Response, abort
from flask.typing import ResponseReturnValue
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from domain.errors import UnusableInput
from replay.commentary import rendering
from replay.commentary.current import SINGLE
from replay.commentary.kinds import KINDS, Caption
from replay.commentary.pictures import MEDIA_TYPES, MOST_SENT_BYTES
from replay.log.archive import WITHDRAWAL
from replay.projection.stored_game import StoredGame
from replay.viewer.remarks import served_remarks
from service.api.answers.adding import Copied, located
from service.api.answers.notes import Commentary, ShownRemark, Withdrawn
from service.api.answers.playing import queued
from service.api.support import schemas
from service.api.support.access import commenter, visit
from service.api.support.backend import backend, run_job, submit
from service.api.support.creation import added, link_to, new_id
from service.api.support.gate import gate
from service.api.support.idempotency import retry, write_key
from service.api.support.operations import Answer, operation, sent_body, sent_query
from service.api.support.viewing import rendered
from workers.commands.annotating import as_author, written
from workers.commands.messages import Annotate, Import
from workers.commands.seats.tokens import ANNOTATOR, hash_of, new_token
from workers.jobs.copying import copy_game
from workers.jobs.pictures import shrink_picture
from workers.jobs.queue import TooManyJobs
from workers.jobs.work import JobFailed

routes = Blueprint("notes", __name__)

MOST_BODY_BYTES = MOST_SENT_BYTES * 4 // 3 + schemas.MOST_BYTES
"""Room for the largest picture, in base64."""


class SentPicture(msgspec.Struct, forbid_unknown_fields=True):
    """An edit with no ``content`` keeps the picture. The media type is read from the content, whatever is sent."""

    content: bytes = b""
    media_type: str = ""
    caption: Caption = ""


SENT_KINDS = {kind: shape for kind, shape in KINDS.items() if kind != WITHDRAWAL} | {"picture": SentPicture}


class NewRemark(Schema):
    kind = fields.String(required=True, validate=OneOf(list(SENT_KINDS)))
    at = schemas.Whole(strict=True)
    data = fields.Dict(
        required=True, metadata={"shapes": list(SENT_KINDS.items()), "description": "The shape whose title is the kind"}
    )
    private = fields.Boolean(truthy={True}, falsy={False})
    replaces = schemas.Whole(1, strict=True, allow_none=True)
    revision = schemas.Whole(strict=True, allow_none=True)


class WithdrawalQuery(Schema):
    revision = schemas.Whole(1)


@routes.get("/games/<game_id>/commentary")
@operation(Commentary)
def commentary(game_id: str) -> Response:
    """The notes that this reader may see."""
    visitor = visit(game_id)
    remarks = served_remarks(visitor.game, rendered)
    answer = {"remarks": remarks, "author": visitor.author, "public": visitor.game.head.public}
    return Response(msgspec.json.encode(answer), mimetype="application/json")


@routes.post("/games/<game_id>/commentary")
@operation(
    Answer(201, ShownRemark),
    ShownRemark,
    queued(),
    body=NewRemark,
    most_bytes=MOST_BODY_BYTES,
    headers=schemas.OrderHeaders,
    needs_token=True,
    conflicts=True,
)
def write(game_id: str) -> ResponseReturnValue:
    """Write a note, or edit one."""
    commenter(game_id)  # Before a large body is read or a picture decoded.
    given = sent_body()
    replaces = given.pop("replaces", None)
    if "at" not in given and replaces is None and given["kind"] not in SINGLE:
        raise UnusableInput(f"'at': A {given['kind']} needs the position that it speaks of.")
    if replaces is None and given.get("revision"):
        raise UnusableInput("'revision': It is that of the remark which an edit replaces. Give 'replaces' too.")
    if given["kind"] == "picture" and "content" in given["data"]:
        given["data"] |= _kept_picture(given["data"]["content"])
    return _annotate(game_id, replaces, **given), 200 if replaces else 201


@routes.delete("/games/<game_id>/commentary/<int:number>")
@operation(Withdrawn, queued(), query=WithdrawalQuery, headers=schemas.OrderHeaders, needs_token=True, conflicts=True)
def withdraw(game_id: str, number: int) -> dict[str, Any]:
    """Withdraw a note."""
    return _annotate(game_id, number, kind=WITHDRAWAL, **sent_query())


@routes.get("/games/<game_id>/commentary/<int:number>/picture")
@operation(*MEDIA_TYPES.values())
def picture(game_id: str, number: int) -> Response:
    """A note's picture."""
    remarks = visit(game_id).game.remarks()
    pictures = {remark.number: remark.data for remark in remarks if remark.kind == "picture"}
    if number not in pictures:
        abort(404, f"This game's commentary has no picture numbered {number}.")
    return Response(b64decode(pictures[number]["content"]), mimetype=pictures[number]["media_type"])


@routes.post("/games/<game_id>/copies")
@operation(located(Copied), headers=schemas.IssuingHeaders, needs_key=True)
def copy(game_id: str) -> ResponseReturnValue:
    """Copy a game for its reader to annotate.

    The copy has a spectator's view, and is public only if the game is.
    """
    public = visit(game_id).game.head.public
    gate().check_create_key()
    copy_id, token = new_id(), new_token()
    hashed = hash_of(token)
    command = Import(
        copy_id, entries=(), listed=False, public=public, annotator_hash=hashed, retry=retry({ANNOTATOR: hashed})
    )
    position = run_job(copy_game, game_id, command)
    return added({"id": copy_id, "link": link_to(copy_id, token), "token": token, "position": position})


def _annotate(game_id: str, replaces: int | None, **given: Any) -> dict[str, Any]:
    who, store = commenter(game_id), backend().store
    stored = None if replaces is None else _stored_number(as_author(store, game_id, who.seat), replaces)
    command = Annotate(game_id, author=who.seat, token_hash=who.token_hash, key=write_key(), replaces=stored, **given)
    accepted = submit(command)
    if command.kind in rendering.KINDS:
        with suppress(TooManyJobs, JobFailed):  # The note is stored, so it must be answered.
            rendered(store, game_id, [command.data["text"]])
    return written(store, command, accepted)


def _stored_number(game: StoredGame, number: int) -> int:
    stored_numbers = {read: stored for stored, read in game.remark_numbers().items()}
    if number not in stored_numbers:
        abort(404, f"This game's commentary has no remark numbered {number}.")
    return stored_numbers[number]


def _kept_picture(content: Any) -> dict[str, str]:
    try:
        sent = b64decode("".join(content.split()), validate=True)
    except (AttributeError, ValueError):
        raise UnusableInput("'data.content': Must be the picture's file in base64, with no 'data:' prefix.") from None
    kept, media_type = run_job(shrink_picture, sent, brief=True)
    return {"content": b64encode(kept).decode(), "media_type": media_type}

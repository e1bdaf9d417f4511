"""The routes by which the owner of an import, a copy or a sandbox renames or deletes it."""

from typing import Any

from flask import Blueprint
from marshmallow import Schema, fields
from marshmallow.validate import Regexp

from service.api.answers.adding import Deleted, Renamed
from service.api.answers.playing import queued
from service.api.support import schemas
from service.api.support.access import shown_token_hash, visit
from service.api.support.backend import submit
from service.api.support.operations import operation, sent_body, sent_headers
from workers.commands.messages import Delete, Rename
from workers.commands.seats.tokens import hash_of

routes = Blueprint("owning", __name__)


class OwnersHeaders(Schema):
    other_seat = fields.String(
        data_key="X-Staffride-Other-Seat", validate=Regexp(r"^[!-~]{1,255}$", error="Must be the other seat's token.")
    )


class NewTitle(Schema):
    title = schemas.Text(200, least=1, required=True)


@routes.patch("/games/<game_id>")
@operation(Renamed, queued(), body=NewTitle, headers=OwnersHeaders, needs_token=True)
def rename(game_id: str) -> dict[str, Any]:
    """Rename an import, a copy or a sandbox."""
    proof, title = _proof(game_id), sent_body()["title"]
    submit(Rename(game_id, token_hashes=proof, title=title))
    return {"id": game_id, "title": title}


@routes.delete("/games/<game_id>")
@operation(Deleted, queued(), headers=OwnersHeaders, needs_token=True)
def delete(game_id: str) -> dict[str, Any]:
    """Delete an import, a copy or a sandbox."""
    submit(Delete(game_id, token_hashes=_proof(game_id)))
    return {"deleted": game_id}


def _proof(game_id: str) -> list[str]:
    """The hashes of the tokens that the request shows. The handler judges whether they are the owner's."""
    visit(game_id)
    other = sent_headers().get("other_seat")
    return list(filter(None, [shown_token_hash(), other and hash_of(other)]))

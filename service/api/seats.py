"""The routes that say whose a token is, join a seat, and replace a token."""

from typing import Any

from flask import Blueprint

from domain.seating.disputes.awaited import has_the_move, owed_by
from domain.seating.disputes.state import UMPIRE
from replay.log.codec import plain
from service.api.answers.playing import Joined, QueuedToken, ReplacedToken, queued
from service.api.answers.reading import Visitor
from service.api.lists.rows import row_view
from service.api.support import schemas
from service.api.support.access import Actor, actor, shown_token_hash, visit
from service.api.support.backend import backend, submit
from service.api.support.creation import link_to
from service.api.support.idempotency import key_hash, retry
from service.api.support.operations import operation, sent_body
from workers.commands.messages import Command, Denied, Join, ReplaceToken
from workers.commands.seats.retries import awaiting_use
from workers.commands.seats.tokens import check_word, hash_of, new_token

routes = Blueprint("seats", __name__)


@routes.get("/games/<game_id>/seat")
@operation(Visitor, id="terms_seat")
def seat(game_id: str) -> dict[str, Any]:
    """Who this token is."""
    visitor = visit(game_id)
    match, held = visitor.game.match(), UMPIRE if visitor.umpire else visitor.seat
    joined_umpire = visitor.umpire and not visitor.invited
    return {
        **row_view(visitor.game.head),
        "seat": held,
        "author": visitor.author,
        "invited": visitor.invited,
        "to_act": held is not None and has_the_move(match, held),
        "owes": plain(owed_by(match, held)),
        "public": visitor.game.head.public,
        **({"check_word": check_word(backend().store.private(game_id))} if joined_umpire else {}),
    }


@routes.post("/games/<game_id>/join")
@operation(
    Joined,
    queued(QueuedToken),
    body=schemas.Joining,
    headers=schemas.IssuingHeaders,
    needs_token=True,
    conflicts=True,
    id="acting_join",
)
def join(game_id: str) -> dict[str, Any]:
    """Take a seat, and swap its invitation for a token."""
    who = _token_requester(game_id)
    given = {name: value for name, value in sent_body().items() if value}
    token = new_token()
    new = hash_of(token)
    command = Join(game_id, token_hash=who.token_hash, new_token_hash=new, retry=retry({who.seat: new}), **given)
    return _answer(command, {"token": token, "seat": who.seat})


@routes.post("/games/<game_id>/token")
@operation(
    ReplacedToken,
    queued(QueuedToken),
    body=schemas.NewToken,
    headers=schemas.IssuingHeaders,
    needs_token=True,
    id="acting_replace_token",
)
def replace_token(game_id: str) -> dict[str, Any]:
    """Replace a token."""
    who = _token_requester(game_id)
    holder = sent_body().get("holder") or who.seat
    token = new_token()
    new = hash_of(token)
    command = ReplaceToken(
        game_id, holder=holder, token_hash=who.token_hash, new_token_hash=new, retry=retry({holder: new})
    )
    return _answer(command, {"token": token, "holder": holder, "link": link_to(game_id, token)})


def _token_requester(game_id: str) -> Actor:
    """Who asks for a new token. A retry may show the token that its first try has already revoked."""
    try:
        return actor(game_id)
    except Denied:
        shown = shown_token_hash()
        hashed = shown and key_hash()
        if not (hashed and shown and (first := awaiting_use(backend().store.private(game_id), hashed))):
            raise
        return Actor(next(iter(first.token_hashes)), shown)


def _answer(command: Command, answer: dict[str, Any]) -> dict[str, Any]:
    return {**answer, "position": submit(command, answer).position}

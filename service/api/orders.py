"""The routes that change a game. Each only turns a request into a command."""

import secrets
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from domain.games import game_named
from domain.option_names import sorted_out
from domain.seating.disputes.state import UMPIRE
from replay.views.failure import Failure
from service.api.new_games import created, invitations, link_to, new_id
from service.api.support import schemas
from service.api.support.access import Actor, actor, backend, order_answer, shown_token_hash, submit
from service.api.support.gate import gate
from service.api.support.retrying import key_hash, retry
from workers.commands.importing import remarks_on
from workers.commands.messages import Command, Create, Denied, Import, Join, Order, ReplaceToken
from workers.commands.seats.retries import awaiting_use
from workers.commands.seats.tokens import ANNOTATOR, SPECTATOR, hash_of, new_token
from workers.importers.detect import ALLOW_HINT, read_source

routes = Blueprint("acting", __name__)


@routes.post("/games")
def create() -> ResponseReturnValue:
    gate().check_create_key()
    wanted = schemas.body(schemas.NewGame())
    game_id = new_id()
    about = game_named(wanted["game"]).about
    _, options = sorted_out(about, schemas.choices_in(wanted))
    seats = [seat for seat in about.seats_for(options) if seat not in wanted.get("bots", ())]
    umpire = [UMPIRE] if wanted.get("umpire") else []
    tokens = {holder: new_token() for holder in (*seats, *umpire, SPECTATOR)}
    hashes = {holder: hash_of(token) for holder, token in tokens.items()}
    return created(Create(game_id, token_hashes=hashes, **wanted), invitations(game_id, tokens))


@routes.post("/imports")
def upload() -> ResponseReturnValue:
    """The id in the file is not used, so no upload can add to a stored game or take the name of one to come."""
    gate().check_create_key()
    listed = schemas.query(schemas.ImportQuery())["public"]
    game_id, token = new_id(), new_token()
    source = read_source(schemas.raw_body(schemas.MOST_UPLOAD_BYTES))
    archive = source.as_far_as_legal()
    answer: dict[str, Any] = {
        "link": link_to(game_id),
        **invitations(game_id, {ANNOTATOR: token}),
        "remarks": source.remarks + remarks_on(archive),
        "stopped": None,
    }
    if error := source.error:
        message = str(Failure.of(error))
        answer["stopped"] = {"line": error.line, "rule": error.rule, "message": message, "hint": ALLOW_HINT}
    command = Import(
        game_id, entries=archive.entries, commentary=archive.commentary, listed=listed, annotator_hash=hash_of(token)
    )
    return created(command, answer)


@routes.post("/games/<game_id>/join")
def join(game_id: str) -> dict[str, Any]:
    who = _swapper(game_id)
    given = {name: value for name, value in schemas.body(schemas.Joining()).items() if value}
    token = new_token()
    new = hash_of(token)
    command = Join(game_id, token_hash=who.token_hash, new_token_hash=new, retry=retry({who.seat: new}), **given)
    return _answer(command, {"token": token, "seat": who.seat})


@routes.post("/games/<game_id>/token")
def replace_token(game_id: str) -> dict[str, Any]:
    who = _swapper(game_id)
    holder = schemas.body(schemas.NewToken()).get("holder") or who.seat
    token = new_token()
    new = hash_of(token)
    command = ReplaceToken(
        game_id, holder=holder, token_hash=who.token_hash, new_token_hash=new, retry=retry({holder: new})
    )
    return _answer(command, {"token": token, "holder": holder, "link": link_to(game_id, token)})


@routes.post("/games/<game_id>/commands")
def order(game_id: str) -> dict[str, Any]:
    who = actor(game_id)
    given = schemas.body(schemas.NewOrder())
    key = schemas.headers(schemas.OrderHeaders()).get("key") or secrets.token_hex(16)
    command = Order(game_id, seat=who.seat, token_hash=who.token_hash, key=key, **given)
    return order_answer(command, submit(command))


def _swapper(game_id: str) -> Actor:
    """Who asks for a new token. In a retry, the first try may have stopped the token that is shown."""
    try:
        return actor(game_id)
    except Denied:
        hashed, shown = key_hash(), shown_token_hash()
        if not (hashed and shown and (first := awaiting_use(backend().store.private(game_id), hashed))):
            raise
        return Actor(next(iter(first.token_hashes)), shown)


def _answer(command: Command, answer: dict[str, Any]) -> dict[str, Any]:
    return {**answer, "position": submit(command, answer).position}

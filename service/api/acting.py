"""The routes that change a game. Each only turns a request into a command."""

import secrets
from typing import Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from domain.games import game_named
from replay.stored import StoredGame
from service.api import schemas
from service.api.access import actor, backend, submit
from workers.commands import Create, Join, Order
from workers.private import SPECTATOR, hash_of, new_token

routes = Blueprint("acting", __name__)


@routes.before_request
def refuse_other_sites() -> None:
    """Creating a game needs no token, so any page on the web could otherwise fill a visitor's own server."""
    if request.headers.get("Sec-Fetch-Site") == "cross-site":
        abort(403, "A page on another site may not write to this server.")


@routes.post("/games")
def create() -> ResponseReturnValue:
    wanted = schemas.body(schemas.NewGame())
    game_id = secrets.token_hex(8)
    page = url_for("pages.game", game_id=game_id, _external=True)
    seats = {seat: new_token() for seat in game_named(wanted["game"]).about.seats if seat not in wanted.get("bots", ())}
    tokens = {**seats, SPECTATOR: new_token()}
    hashes = {holder: hash_of(token) for holder, token in tokens.items()}
    accepted = submit(Create(game_id, token_hashes=hashes, **wanted))
    answer = {
        "id": game_id,
        "seats": seats,
        "spectator": tokens[SPECTATOR],
        "links": {holder: f"{page}#token={token}" for holder, token in tokens.items()},
        "position": accepted.position,
    }
    return answer, 201, {"Location": url_for("reading.state", game_id=game_id)}


@routes.post("/games/<game_id>/join")
def join(game_id: str) -> dict[str, Any]:
    who = actor(game_id)
    given = {name: value for name, value in schemas.body(schemas.Joining()).items() if value}
    token = new_token()
    accepted = submit(Join(game_id, token_hash=who.token_hash, new_token_hash=hash_of(token), **given))
    return {"token": token, "seat": who.seat, "position": accepted.position}


@routes.post("/games/<game_id>/commands")
def order(game_id: str) -> dict[str, Any]:
    who = actor(game_id)
    given = schemas.body(schemas.NewOrder())
    key = schemas.headers(schemas.OrderHeaders()).get("key") or secrets.token_hex(16)
    accepted = submit(Order(game_id, seat=who.seat, token_hash=who.token_hash, key=key, **given))
    entries = StoredGame.open(backend().store, game_id, [who.seat]).entries(accepted.after, accepted.position)
    return {"position": accepted.position, "head": entries[-1].hash, "events": [entry.fields() for entry in entries]}

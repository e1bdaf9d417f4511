"""Who is asking, and what they may see or do."""

from dataclasses import dataclass
from typing import Any

from flask import current_app, request

from domain.business.state import UMPIRE
from replay.log.store import Store
from replay.stored import StoredGame
from workers.commands import Accepted, Command, Denied, Dispatcher, Order, Pending, Refused
from workers.private import ANNOTATOR, SPECTATOR, acting_seat, hash_of, holder_of, writer_of


@dataclass(frozen=True)
class Backend:
    """Routes read from the store, and write only by handing commands to the dispatcher."""

    store: Store
    dispatcher: Dispatcher


@dataclass(frozen=True)
class Visit:
    game: StoredGame
    """Without the secrets that this visitor does not hold."""
    seat: str | None
    umpire: bool = False
    """The umpire has no seat, and sees what a spectator sees."""
    author: str | None = None
    """As whom this visitor may add to the commentary."""


@dataclass(frozen=True)
class Actor:
    seat: str
    token_hash: str


def backend() -> Backend:
    found: Backend = current_app.extensions["staffride"]
    return found


def visit(game_id: str) -> Visit:
    """A wrong token is refused even for a public game, so that a player is not made a spectator in silence."""
    store, token_hash = backend().store, shown_token_hash()
    game = StoredGame.open(store, game_id, seats=())
    if token_hash is None and not game.head.public:
        raise Denied("bad-token", "This game is private. Send its token as 'Authorization: Bearer TOKEN'.")
    holder = SPECTATOR if token_hash is None else holder_of(store.private(game_id), token_hash)
    if holder == SPECTATOR:
        return Visit(game, None)
    if holder == UMPIRE:
        return Visit(game, None, umpire=True, author=holder)
    if holder == ANNOTATOR:
        # The game holds nothing but what its annotator brought.
        return Visit(game.seen_by(None), None, author=holder)
    return Visit(game.seen_by([holder]), holder, author=holder)


def actor(game_id: str) -> Actor:
    store, token_hash = backend().store, shown_token_hash()
    seat = acting_seat(StoredGame.open(store, game_id).head, store.private(game_id), token_hash)
    assert token_hash
    return Actor(seat, token_hash)


def writer(game_id: str) -> Actor:
    """Its ``seat`` is an author's name: a seat, the umpire or the annotator."""
    store, token_hash = backend().store, shown_token_hash()
    author = writer_of(store.private(StoredGame.open(store, game_id).head.id), token_hash)
    assert token_hash
    return Actor(author, token_hash)


def submit(command: Command, answer: dict[str, Any] | None = None) -> Accepted:
    """``answer`` is what the sender must be told even if the command is still queued, since nobody keeps it."""
    try:
        outcome = backend().dispatcher.dispatch(command)
    except Pending as pending:
        pending.answer = answer or {}
        raise
    if isinstance(outcome, Refused):
        raise Denied(outcome.ground, outcome.message, **outcome.details)
    return outcome


def order_answer(order: Order, accepted: Accepted) -> dict[str, Any]:
    """What came of an order, as its seat may see it."""
    game = StoredGame.open(backend().store, order.game_id, [order.seat])
    entries = game.entries(accepted.after, accepted.position)
    return {"position": accepted.position, "head": entries[-1].hash, "events": [entry.fields() for entry in entries]}


def shown_token_hash() -> str | None:
    """Credentials of another scheme are passed over: they may be meant for a proxy."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return hash_of(token.strip()) if scheme.casefold() == "bearer" else None

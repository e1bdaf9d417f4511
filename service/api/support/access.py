"""Works out from a request's token who is asking, and what they may see or do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from flask import request

from domain.seating.disputes.state import UMPIRE
from replay.export.viewpoint import Viewpoint
from replay.log.entry import Entry
from replay.log.store import StoreUnavailable
from replay.projection.stored_game import StoredGame
from service.api.support.backend import backend, submit
from service.api.support.viewing import with_snapshots
from workers.commands.messages import Accepted, Denied, Order, Pending, Settle
from workers.commands.seats.invitations import join_first, shows_invitation
from workers.commands.seats.retries import SETTLED, known_hash, stand_in
from workers.commands.seats.tokens import ANNOTATOR, SPECTATOR, acting_seat, author_of, hash_of, holder_of


@dataclass(frozen=True)
class Visit:
    """A reader of one game, as identified by the request's token."""

    game: StoredGame
    """The game without the secrets that this visitor does not hold."""
    seat: str | None
    umpire: bool = False
    """The visitor is the umpire, who has no seat and sees what a spectator sees."""
    author: str | None = None
    """The name under which this visitor may add to the commentary."""
    invited: bool = False
    """The token is still to be swapped by joining."""


@dataclass(frozen=True)
class Actor:
    seat: str
    token_hash: str


def admitted(game_id: str) -> tuple[StoredGame, str]:
    """The game as a spectator sees it, and the holder of the request's token.

    A wrong token is refused even for a public game, lest a player silently become a spectator.
    """
    game = StoredGame.open(backend().store, game_id, seats=())
    private, token_hash = _credentials(game_id)
    if token_hash is None and not game.head.public:
        raise Denied("bad-token", "This game is private. Send its token as 'Authorization: Bearer TOKEN'.")
    return game, SPECTATOR if token_hash is None else holder_of(private, token_hash)


def visit(game_id: str) -> Visit:
    """Identify a reader, and narrow the game to what they may see."""
    game, holder = admitted(game_id)
    if holder == SPECTATOR:
        return Visit(with_snapshots(game), None)
    if holder == UMPIRE:
        return Visit(game, None, umpire=True, author=holder, invited=shows_invitation(with_snapshots(game), holder))
    if holder == ANNOTATOR:
        # The game holds nothing but what its annotator brought.
        return Visit(with_snapshots(game.seen_by(None)), None, author=holder)
    return _seated(game, holder)


def _seated(game: StoredGame, seat: str) -> Visit:
    """A seat's visit. Until the game ends, an invitation sees only what a spectator sees."""
    own = with_snapshots(game.seen_by([seat]))
    invited = shows_invitation(own, seat)
    seen = with_snapshots(game.seen_by(())) if invited and game.head.result is None else own
    return Visit(seen, seat, author=seat, invited=invited)


def actor(game_id: str) -> Actor:
    """Identify the seat or umpire that the request acts for. Raises ``Denied``."""
    head = StoredGame.open(backend().store, game_id).head
    private, token_hash = _credentials(game_id)
    seat = acting_seat(head, private, token_hash)
    assert token_hash
    return Actor(seat, token_hash)


def commenter(game_id: str) -> Actor:
    """Identify who adds to the commentary. Its ``seat`` is the author: a seat, the umpire or the annotator."""
    private, token_hash = _credentials(StoredGame.open(backend().store, game_id).head.id)
    author = author_of(private, token_hash)
    assert token_hash
    return Actor(author, token_hash)


def _credentials(game_id: str) -> tuple[dict[str, str], str | None]:
    """The game's private values, and the hash by which it knows the token that is shown.

    The first use of a token that was issued under an idempotency key stops that key: see ``seats.retries``.
    """
    store, shown = backend().store, shown_token_hash()
    private = store.private(game_id)
    if shown is None:
        return private, None
    token = stand_in(private, shown)
    if token and SETTLED + token.key_hash not in private:
        # A game can be read while the store is full or no worker answers. The next use tries again.
        with suppress(Pending, StoreUnavailable):
            submit(Settle(game_id, key_hash=token.key_hash, attempt=token.attempt))
        private = store.private(game_id)
    return private, known_hash(private, shown)


def viewpoint(visitor: Visit, named: str | None) -> Viewpoint:
    """The view for a download: a spectator's, unless the request names another that its token allows."""
    if named is None or named.casefold() == SPECTATOR:
        return Viewpoint()
    if visitor.seat and named.casefold() == visitor.seat.casefold():
        if visitor.invited and visitor.game.head.result is None:
            raise join_first(visitor.seat, "the seat's own view")
        return Viewpoint(seat=visitor.seat)
    if visitor.author == ANNOTATOR:  # The game holds nothing but what its annotator brought.
        return Viewpoint(whole=True) if named.casefold() == ANNOTATOR else Viewpoint(seat=named)
    raise Denied("not-your-token", f"Only its own token gives the point of view of the seat '{named}'.")


def order_answer(order: Order, accepted: Accepted) -> dict[str, Any]:
    """What came of an order, as its seat may see it."""
    entries: Sequence[Entry] = backend().store.entries(order.game_id, accepted.after, accepted.position)
    if not entries or any(entry.seal for entry in entries):
        game = StoredGame.open(backend().store, order.game_id)
        entries = _seated(game, order.seat).game.entries(accepted.after, accepted.position)
    return {"position": accepted.position, "head": entries[-1].hash, "events": [entry.fields() for entry in entries]}


def shown_token_hash() -> str | None:
    """The hash of the request's bearer token, if any. Other schemes are ignored, as they may be for a proxy."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return hash_of(token.strip()) if scheme.casefold() == "bearer" else None

"""The commands of a live game. Each reads the game, lets the scribe write, and makes one append."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256

from config.games import load_data
from domain.errors import UnusableInput
from domain.game import About
from domain.games import game_named
from domain.table import Created, Joined
from replay.log.entry import canonical
from replay.log.store import Append, KeyUsed, Receipt, Stale, Store
from replay.stored import StoredGame
from workers.bots import bot_name, bots_for, check_seating
from workers.commands import Accepted, BotTurn, Create, Denied, Join, Order
from workers.dice import DiceCup
from workers.listing import listing_of
from workers.private import SEED, TOKEN, acting_seat, filed, of_kind
from workers.scribe import Scribe

JOIN_ATTEMPTS = 5


def create(store: Store, command: Create) -> Accepted:
    about = game_named(command.game).about
    _check_bots(about, command)
    overlay = {name: text.encode() for name, text in command.data.items()}
    created = Created(
        game=about.id,
        scenario=about.scenario(command.scenario),
        rules_version=about.rules_version,
        data=load_data(about.id, overlay or None, command.data_version),
        readings=about.select(command.readings),
        title=command.title,
        dice=command.dice,
        bots=command.bots,
    )
    request = _Request(store, command.game_id, "create", command.token_hashes)
    scribe = Scribe.create(created, DiceCup({}), _now())
    for seat, kind in command.bots.items():
        scribe.note(Joined(seat, bot_name(kind), secrets.token_hex(16)), seat)
    return request.append(scribe, command.token_hashes, public=command.public, listed=command.public)


def _check_bots(about: About, command: Create) -> None:
    check_seating(about, command.bots)
    if len(command.bots) == len(about.seats):
        raise UnusableInput("Leave a seat for a person. For a game between bots, use 'staffride selfplay'.")
    if command.bots and command.dice == "declared":
        raise UnusableInput("A bot has no dice of its own to declare. Choose server dice.")


def join(store: Store, command: Join) -> Accepted:
    """A join names no position, so one that loses a race is simply made again."""
    for _ in range(JOIN_ATTEMPTS - 1):
        try:
            return _join(store, command)
        except Stale:
            continue
    return _join(store, command)


def _join(store: Store, command: Join) -> Accepted:
    game = StoredGame.open(store, command.game_id)
    private = store.private(command.game_id)
    request = _Request(store, command.game_id, f"join:{command.new_token_hash}", command.token_hash)
    if earlier := request.earlier():
        return earlier
    seat = acting_seat(game.head, private, command.token_hash)
    scribe = _scribe(game, private)
    if seat in scribe.match.table.entropy:
        raise Denied("already-joined", f"The {seat} seat has been joined already. Go on using this token.")
    scribe.note(Joined(seat, command.name, command.entropy or secrets.token_hex(16)), seat)
    return request.append(scribe, {seat: command.new_token_hash}, public=game.head.public, listed=game.head.listed)


def order(store: Store, command: Order) -> Accepted:
    # The head is read first. If a twin of this command has moved it, then the twin's receipt is there to be found;
    # and if the token is swapped after it is checked, the append is stale.
    game = StoredGame.open(store, command.game_id)
    request = _Request(store, command.game_id, f"order:{command.seat}:{command.key}", [command.order, command.expected])
    if earlier := request.earlier():
        return earlier
    private = store.private(command.game_id)
    seat = acting_seat(game.head, private, command.token_hash)
    if command.expected != game.head.position:
        raise Stale(game.head.position)
    scribe = _scribe(game, private)
    scribe.order(seat, command.order)
    return request.append(scribe, {}, public=game.head.public, listed=game.head.listed)


def bot_turn(store: Store, command: BotTurn) -> Accepted:
    """The bot's orders are one append, so a turn that is run twice or cut short leaves no trace of it."""
    game = StoredGame.open(store, command.game_id)
    if not game.head.bot_due:
        return Accepted(game.head.position, game.head.position)
    scribe = _scribe(game, store.private(command.game_id))
    match = scribe.match
    bots = {seat: bots_for(game.head.game)[kind](secrets.randbits(64)) for seat, kind in match.table.bots.items()}
    while (seat := match.awaited()) and seat in bots:
        scribe.order(seat, bots[seat].choose(match, match.choices(seat)))
    request = _Request(store, command.game_id, f"bot:{game.head.position}", None)
    return request.append(scribe, {}, public=game.head.public, listed=game.head.listed)


@dataclass(frozen=True)
class _Request:
    """A command that takes effect once, however often it is run."""

    store: Store
    game_id: str
    key: str
    asked: object
    """What must be the same for a second use of the key to be a retry."""

    @property
    def fingerprint(self) -> str:
        return sha256(canonical(self.asked)).hexdigest()

    def earlier(self) -> Accepted | None:
        receipts = self.store.receipts(self.game_id, self.key)
        return self._again(receipts[0]) if receipts else None

    def append(self, scribe: Scribe, token_hashes: Mapping[str, str], *, public: bool, listed: bool) -> Accepted:
        receipt = Receipt(self.key, self.fingerprint, scribe.entries[0].position - 1, scribe.match.position)
        append = Append(
            expected=receipt.after,
            entries=scribe.entries,
            listing=listing_of(self.game_id, scribe.match, public=public, listed=listed),
            receipts=[receipt],
            private=filed(TOKEN, token_hashes) | filed(SEED, scribe.cup.fresh if scribe.cup else {}),
        )
        try:
            self.store.append(self.game_id, append)
        except KeyUsed as used:
            return self._again(used.receipt)
        return Accepted(receipt.after, receipt.position)

    def _again(self, receipt: Receipt) -> Accepted:
        if receipt.fingerprint != self.fingerprint:
            raise Denied(
                "key-reused",
                f"That idempotency key was used for another request, at position {receipt.after}. "
                "A retry repeats the order and 'expected' exactly; anything else needs a new key.",
                rule="idempotency",
            )
        return Accepted(receipt.after, receipt.position)


def _scribe(game: StoredGame, private: Mapping[str, str]) -> Scribe:
    return Scribe(game.match(), game.hash_at(game.head.position), DiceCup(of_kind(SEED, private)), _now())


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

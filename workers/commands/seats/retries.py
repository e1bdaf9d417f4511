"""Retries of a request that issues tokens: joining, replacing a token, and adding a game.

The server keeps no token, so it cannot give the first answer again, and a token worked out from the idempotency key
would make that key a password for ever. Instead each try brings new tokens, which stand in for those of the try that
took effect. The first token to be used settles which try's answer arrived. The other tries' tokens then stop, and so
does the key.
"""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec import Struct, json

from replay.log.store import Append, KeyUsed, Receipt, Store
from workers.commands.messages import Accepted, Denied, Issuing, Retry, Settle
from workers.commands.seats.tokens import TOKEN, of_kind

FIRST = "first-try:"
"""The prefix of a ``FirstTry``, which is kept under its key's hash."""
STAND_IN = "stand-in:"
"""The prefix of a ``StandIn``, which is kept under its key's hash, a slot and its holder.

Slot 0 is for the try that took effect. Retries take the others in turn.
"""
SETTLED = "settled:"
"""The prefix of the try whose token was used, which is kept under its key's hash."""

KEPT_RETRIES = 20
"""How many of the latest retries keep their tokens, so that repeating a request cannot fill the store."""
COUNTED_FOR = 7 * 24 * 60 * 60
"""Seconds after which a key's retries are counted from 1 again."""


class FirstTry(Struct, frozen=True):
    """The try that took effect."""

    fingerprint: str
    token_hashes: dict[str, str]
    position: int


class StandIn(Struct, frozen=True):
    """A token that a try brought."""

    token_hash: str
    key_hash: str
    attempt: str
    stands_for: str
    """The hash that the game has for its holder."""


def first_try(retry: Retry | None, position: int) -> dict[str, str]:
    """The private values that must be in the same append as the request's effect."""
    if retry is None:
        return {}
    first = FirstTry(retry.fingerprint, retry.token_hashes, position)
    return {FIRST + retry.key_hash: json.encode(first).decode(), **_stand_ins(retry, first, slot=0)}


def awaiting_use(private: Mapping[str, str], key_hash: str) -> FirstTry | None:
    """The try that took effect, if its tokens are neither used nor replaced."""
    if FIRST + key_hash not in private or SETTLED + key_hash in private:
        return None
    first = json.decode(private[FIRST + key_hash], type=FirstTry)
    return first if first.token_hashes.items() <= of_kind(TOKEN, private).items() else None


def stand_in(private: Mapping[str, str], token_hash: str) -> StandIn | None:
    kept = (json.decode(value, type=StandIn) for value in of_kind(STAND_IN, private).values())
    return next((one for one in kept if secrets.compare_digest(one.token_hash, token_hash)), None)


def known_hash(private: Mapping[str, str], token_hash: str) -> str:
    """The hash by which the game knows a token. Raises ``Denied`` if another try's token was used first."""
    token = stand_in(private, token_hash)
    if token is None:
        return token_hash
    if private.get(SETTLED + token.key_hash, token.attempt) != token.attempt:
        raise Denied("bad-token", "The request that gave this token was repeated, and another answer's is in use.")
    return token.stands_for


def issue_once(store: Store, command: Issuing, run: Callable[[], Accepted]) -> Accepted:
    """Run the command, unless a try with its key has taken effect, even while this one was running."""
    retry = command.retry
    if retry is None:
        return run()
    if FIRST + retry.key_hash not in store.private(command.game_id):
        try:
            run()
        except Denied:
            if FIRST + retry.key_hash not in store.private(command.game_id):
                raise
    return _admit(store, command.game_id, retry)


def _admit(store: Store, game_id: str, retry: Retry) -> Accepted:
    private = store.private(game_id)
    first = json.decode(private[FIRST + retry.key_hash], type=FirstTry)
    if first.fingerprint != retry.fingerprint:
        raise _reused("was used for another request. A retry repeats the token and the body exactly")
    if not all(stand_in(private, token_hash) for token_hash in retry.token_hashes.values()):
        if not awaiting_use(private, retry.key_hash):
            raise _reused("has stopped, because a token that it gave has been used or replaced")
        # The store counts, so that two workers never take the same slot.
        slot = store.count(f"retries:{game_id}:{retry.key_hash}", COUNTED_FOR) % KEPT_RETRIES + 1
        store.append(game_id, Append(expected=None, private=_stand_ins(retry, first, slot)))
    return Accepted(first.position - 1, first.position)


def settle(store: Store, command: Settle) -> Accepted:
    """Record which try's token was used. A receipt lets only one try do so."""
    name = SETTLED + command.key_hash
    with suppress(KeyUsed):
        append = Append(expected=None, receipts=[Receipt(name, "", 0, 0)], private={name: command.attempt})
        store.append(command.game_id, append)
    return Accepted(0, 0)


def spare_token(private: Mapping[str, str], holder: str, token_hash: str, purpose: str) -> dict[str, str]:
    """The private values that give a holder one more token. It is a stand-in that is settled from the start."""
    spare = StandIn(token_hash, purpose, purpose, private[TOKEN + holder])
    return {f"{STAND_IN}{purpose}:{token_hash}:{holder}": json.encode(spare).decode(), SETTLED + purpose: purpose}


def has_spare_token(private: Mapping[str, str], purpose: str) -> bool:
    return SETTLED + purpose in private


def _stand_ins(retry: Retry, first: FirstTry, slot: int) -> dict[str, str]:
    attempt = min(retry.token_hashes.values())
    return {
        f"{STAND_IN}{retry.key_hash}:{slot}:{holder}": json.encode(
            StandIn(token_hash, retry.key_hash, attempt, first.token_hashes[holder])
        ).decode()
        for holder, token_hash in retry.token_hashes.items()
    }


def _reused(why: str) -> Denied:
    return Denied("key-reused", f"That idempotency key {why}.", rule="idempotency")

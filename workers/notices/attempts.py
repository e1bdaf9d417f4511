"""How the last attempt to send to a seat went, as kept among the game's private values."""

import time
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, json

from replay.log.store import Append, Store
from workers.commands.seats.tokens import hash_of
from workers.notices.addresses import Address
from workers.notices.commands import Notify
from workers.notices.transports.failures import Fault, Undelivered

LAST_ATTEMPT = "address-attempt:"
"""The hash of the ``ADDRESS`` value that was sent to, a space, and the ``Attempt`` as JSON."""
WAITS = (2, 15, 120, 900, 3600)
"""The seconds before each new try of a notice, unless its receiver asks for longer."""
LONGEST_WAIT = 86_400
"""No notice is kept waiting for longer than this."""
LONGEST_SENDING = 120
"""The seconds after which a test that is still being sent is taken to have died with its process."""
FOR_EVER = 10 * 365 * 86_400


class Retry(Struct, frozen=True):
    notice: Notify
    tries: int
    """How many have been made."""
    due: float


class Attempt(Struct, frozen=True, omit_defaults=True):
    outcome: Literal["sending", "sent"] | Fault
    at: float
    paused_until: float = 0
    """Until when the receiver has asked to be left alone."""
    retry: Retry | None = None


def failed(failure: Undelivered, notice: Notify | None, tries: int) -> Attempt:
    """The attempt that ended so, with the notice's next try if it may have one."""
    now, retry = time.time(), None
    if notice and failure.fault == "unavailable" and tries <= len(WAITS) and failure.pause <= LONGEST_WAIT:
        retry = Retry(notice, tries, now + max(WAITS[tries - 1], failure.pause))
    return Attempt(failure.fault, now, now + min(failure.pause, FOR_EVER), retry)


def last_attempt(private: Mapping[str, str], address: Address) -> Attempt | None:
    sent_to, _, attempt = private.get(LAST_ATTEMPT + address.holder, "").partition(" ")
    if sent_to != hash_of(address.stored):
        return None
    last = json.decode(attempt, type=Attempt)
    abandoned = last.outcome == "sending" and time.time() > last.at + LONGEST_SENDING
    return Attempt("unanswered", last.at) if abandoned else last


def keep(store: Store, game_id: str, address: Address, attempt: Attempt) -> None:
    value = f"{hash_of(address.stored)} {json.encode(attempt).decode()}"
    store.append(game_id, Append(expected=None, private={LAST_ATTEMPT + address.holder: value}))

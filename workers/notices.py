"""Keeps the addresses, and sends each notice at most once, from a thread for which no order waits."""

import logging
import secrets
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from config.notice_settings import notice_settings
from replay.log.store import Append, KeyUsed, Receipt, Store
from replay.stored import StoredGame
from workers.commands import Accepted, BotTurn, Command, Order, Outcome
from workers.notices_commands import Notify, SetAddress
from workers.notices_sending import Undelivered, check_address, send
from workers.notices_words import notice_to
from workers.private import TOKEN, acting_seat, of_kind

log = logging.getLogger(__name__)

ADDRESS = "address:"
"""The private value of each holder is the hash of the token that set it, a space, and the address."""

postman = ThreadPoolExecutor(max_workers=4, thread_name_prefix="notices")


def addresses(private: Mapping[str, str]) -> dict[str, str]:
    """By holder. An address lapses with the token that set it, so whoever has lost a seat hears no more of it."""
    found = {}
    for holder, value in of_kind(ADDRESS, private).items():
        token_hash, _, address = value.partition(" ")
        if address and secrets.compare_digest(token_hash, private.get(TOKEN + holder, "")):
            found[holder] = address
    return found


def set_address(store: Store, command: SetAddress) -> Accepted:
    head = StoredGame.open(store, command.game_id).head
    seat = acting_seat(head, store.private(command.game_id), command.token_hash)
    if command.address:
        check_address(command.address, notice_settings())
    value = f"{command.token_hash} {command.address}"
    store.append(command.game_id, Append(expected=None, private={ADDRESS + seat: value}))
    return Accepted(head.position, head.position)


def news_of(command: Command, outcome: Outcome) -> Notify | None:
    """The command that follows this one, if it has moved a game on and notices are on."""
    if not isinstance(command, Order | BotTurn) or not isinstance(outcome, Accepted):
        return None
    moved = outcome.position > outcome.after
    return Notify(command.game_id, outcome.after, outcome.position) if moved and notice_settings().on else None


def notify(store: Store, command: Notify) -> Accepted:
    postman.submit(_deliver, store, command)
    return Accepted(command.position, command.position)


def _deliver(store: Store, command: Notify) -> None:
    with _failing_quietly(command, "its seats"):
        settings = notice_settings()
        for seat, address in addresses(store.private(command.game_id)).items():
            with _failing_quietly(command, seat):
                game = StoredGame.open(store, command.game_id)
                notice = notice_to(seat, game, command.after, command.position, settings.public_url)
                if notice and _is_first(store, command, seat):
                    send(notice, address, settings)
                    log.info("game %s: %s has been told of position %d", command.game_id, seat, command.position)


def _is_first(store: Store, command: Notify, seat: str) -> bool:
    """A receipt is taken before sending, so no retry of an order or a job sends a notice again."""
    receipt = Receipt(f"notice:{seat}:{command.position}", "", command.after, command.position)
    try:
        store.append(command.game_id, Append(expected=None, receipts=[receipt]))
    except KeyUsed:
        return False
    return True


@contextmanager
def _failing_quietly(command: Notify, whom: str) -> Iterator[None]:
    try:
        yield
    except Exception as fault:
        # Another exception's message may quote the address.
        why = fault if isinstance(fault, Undelivered) else type(fault).__name__
        log.warning("game %s: the notice of position %d to %s failed: %s", command.game_id, command.position, whom, why)

"""Keeps the addresses, and sends each notice at most once, from a thread for which no order waits."""

import logging
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from config.settings.notices import notice_settings
from replay.log.store import Append, KeyUsed, Receipt, Store
from replay.projection.stored_game import StoredGame
from workers.commands.messages import Accepted, BotTurn, Command, Order, Outcome
from workers.commands.seats.tokens import acting_seat
from workers.notices.addresses import ADDRESS, Address, addresses
from workers.notices.commands import Notify, SetAddress
from workers.notices.confirming import is_repeat, mail_code, new_code
from workers.notices.delivery import Undelivered, check_address, send
from workers.notices.messages import notice_to

log = logging.getLogger(__name__)

senders = ThreadPoolExecutor(max_workers=4, thread_name_prefix="notices")


def set_address(store: Store, command: SetAddress) -> Accepted:
    head, private = StoredGame.open(store, command.game_id).head, store.private(command.game_id)
    address = Address(acting_seat(head, private, command.token_hash), command.token_hash, command.address)
    if address.text:
        check_address(address.text, notice_settings())
    code = new_code(store, head.id, address) if _must_ask(store, head.id, address, private) else None
    store.append(head.id, Append(expected=None, private={ADDRESS + address.holder: address.stored}))
    if code:
        senders.submit(_ask, store, head.id, address, code)
    return Accepted(head.position, head.position)


def _must_ask(store: Store, game_id: str, address: Address, private: Mapping[str, str]) -> bool:
    state = address.state(private)
    if state == "confirmed":
        return False
    return not is_repeat(store, game_id, address) or state == "unconfirmed"


def _ask(store: Store, game_id: str, address: Address, code: str) -> None:
    with _logging_failure(game_id, f"the confirmation email to {address.holder}"):
        mail_code(store, game_id, address, code)


def notify_command(command: Command, outcome: Outcome) -> Notify | None:
    """The command that follows this one, if it has moved a game on and notices are on."""
    if not isinstance(command, Order | BotTurn) or not isinstance(outcome, Accepted):
        return None
    moved = outcome.position > outcome.after
    return Notify(command.game_id, outcome.after, outcome.position) if moved and notice_settings().on else None


def notify(store: Store, command: Notify) -> Accepted:
    senders.submit(_deliver, store, command)
    return Accepted(command.position, command.position)


def _deliver(store: Store, command: Notify) -> None:
    what = f"the notice of position {command.position} to"
    with _logging_failure(command.game_id, f"{what} its seats"):
        for seat, address in addresses(store.private(command.game_id)).items():
            with _logging_failure(command.game_id, f"{what} {seat}"):
                _tell(store, command, address)


def _tell(store: Store, command: Notify, address: Address) -> None:
    """Send one seat its notice. An email address that was never asked to confirm gets that request instead."""
    seat, settings, game = address.holder, notice_settings(), StoredGame.open(store, command.game_id)
    state = address.state(store.private(command.game_id))
    notice = notice_to(seat, game, command.after, command.position, settings.public_url)
    if not notice or state == "asked" or not _is_first(store, command, seat):
        return
    if state == "unconfirmed":
        _ask(store, command.game_id, address, new_code(store, command.game_id, address))
    else:
        send(notice, address.text, settings)
        log.info("game %s: %s has been told of position %d", command.game_id, seat, command.position)


def _is_first(store: Store, command: Notify, seat: str) -> bool:
    """Claim the sending of a notice with a receipt. False if it was claimed before, so that none goes twice."""
    receipt = Receipt(f"notice:{seat}:{command.position}", "", command.after, command.position)
    try:
        store.append(command.game_id, Append(expected=None, receipts=[receipt]))
    except KeyUsed:
        return False
    return True


@contextmanager
def _logging_failure(game_id: str, what: str) -> Iterator[None]:
    try:
        yield
    except Exception as fault:
        # Another exception's message may quote the address.
        why = fault if isinstance(fault, Undelivered) else type(fault).__name__
        log.warning("game %s: %s failed: %s", game_id, what, why)

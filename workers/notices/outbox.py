"""Keeps the addresses, and sends notices from threads for which no order waits. None is sent twice."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

from config.settings.notices import notice_settings
from domain.errors import UnusableInput
from replay.log.paging import every_game
from replay.log.store import Append, KeyUsed, Receipt, Store
from replay.projection.stored_game import StoredGame
from workers.commands.messages import Accepted, BotTurn, Command, Order, Outcome
from workers.commands.seats.tokens import acting_seat
from workers.notices import attempts
from workers.notices.addresses import ADDRESS, Address, addresses
from workers.notices.attempts import LAST_ATTEMPT, LONGEST_WAIT, Attempt, Retry, last_attempt
from workers.notices.commands import Notify, SendTest, SetAddress
from workers.notices.confirming import is_repeat, mail_code, new_code
from workers.notices.delivery import check_address, is_shared, send
from workers.notices.limits import count_test
from workers.notices.messages import Notice, has_played_since, notice_to, trial_notice
from workers.notices.timer import Timer
from workers.notices.transports.failures import Fault, Undelivered

log = logging.getLogger(__name__)

senders = ThreadPoolExecutor(max_workers=4, thread_name_prefix="notices")
timer = Timer()


def set_address(store: Store, command: SetAddress) -> Accepted:
    head, private = StoredGame.open(store, command.game_id).head, store.private(command.game_id)
    address = Address(acting_seat(head, private, command.token_hash), command.token_hash, command.address)
    if address.text:
        check_address(address.text, notice_settings())
    code = new_code(store, head.id, address) if _must_ask(store, head.id, address, private) else None
    values = {ADDRESS + address.holder: address.stored, LAST_ATTEMPT + address.holder: ""}
    store.append(head.id, Append(expected=None, private=values))
    if code:
        senders.submit(_ask, store, head.id, address, code)
    return Accepted(head.position, head.position)


def _must_ask(store: Store, game_id: str, address: Address, private: Mapping[str, str]) -> bool:
    state = address.state(private)
    if state == "confirmed":
        return False
    return not is_repeat(store, game_id, address) or state == "unconfirmed"


def _ask(store: Store, game_id: str, address: Address, code: str) -> None:
    _attempt(store, game_id, address, "the confirmation email", partial(mail_code, store, game_id, address, code))


def send_test(store: Store, command: SendTest) -> Accepted:
    """Send a test notice to the address that the seat has saved, and to no other."""
    game, private = StoredGame.open(store, command.game_id), store.private(command.game_id)
    head = game.head
    address = addresses(private).get(acting_seat(head, private, command.token_hash))
    if not address or address.state(private) != "confirmed":
        raise UnusableInput("Save an address first. An email address must also be confirmed.")
    check_address(address.text, notice_settings())
    count_test(store, head.id, address)
    if _is_first(store, head.id, f"notice-test:{command.key}", head.position):
        notice = trial_notice(address.holder, game, notice_settings().public_url)
        sending = partial(_send, notice, address, last_attempt(private, address))
        attempts.keep(store, head.id, address, Attempt("sending", time.time()))
        senders.submit(_attempt, store, head.id, address, "the test notice", sending)
    return Accepted(head.position, head.position)


def notify_command(command: Command, outcome: Outcome) -> Notify | None:
    """The command that follows this one, if it has moved a game on and notices are on."""
    if not isinstance(command, Order | BotTurn) or not isinstance(outcome, Accepted):
        return None
    moved = outcome.position > outcome.after
    return Notify(command.game_id, outcome.after, outcome.position) if moved and notice_settings().on else None


def notify(store: Store, command: Notify) -> Accepted:
    senders.submit(_deliver, store, command)
    return Accepted(command.position, command.position)


def resume_retries(store: Store) -> None:
    """Take up each seat's last notice, if a process stopped before trying it again."""
    if notice_settings().on:
        senders.submit(_resume, store)


def _resume(store: Store) -> None:
    with _logging_failure("looking for notices to try again"):
        for listing in every_game(store):
            private = store.private(listing.id)
            for address in addresses(private).values():
                last = last_attempt(private, address)
                if last and last.retry and last.retry.due > time.time() - LONGEST_WAIT:
                    _schedule(store, address, last.retry)


def _schedule(store: Store, address: Address, retry: Retry) -> None:
    timer.call_at(retry.due, senders.submit, _tell, store, retry.notice, address, retry.tries)


def _deliver(store: Store, command: Notify) -> None:
    with _logging_failure(f"game {command.game_id}: the notices of position {command.position}"):
        for address in addresses(store.private(command.game_id)).values():
            _tell(store, command, address)


def _tell(store: Store, command: Notify, address: Address, tries: int = 0) -> None:
    """Send one seat its notice, which has had so many ``tries``.

    An email address that was never asked to confirm gets that request instead.
    """
    game_id, seat, what = command.game_id, address.holder, f"the notice of position {command.position}"
    with _logging_failure(f"game {game_id}: {what} to {seat}"):
        private = store.private(game_id)
        if addresses(private).get(seat) != address or (state := address.state(private)) == "asked":
            return
        game, site = StoredGame.open(store, game_id), notice_settings().public_url
        if tries and has_played_since(seat, game, command.position):
            return
        notice = notice_to(seat, game, command.after, command.position, site, is_shared(address.text))
        key = f"notice:{seat}:{command.position}" + (f":{tries}" if tries else "")
        if not notice or not _is_first(store, game_id, key, command.position):
            return
        if state == "unconfirmed":
            _ask(store, game_id, address, new_code(store, game_id, address))
        else:
            sending = partial(_send, notice, address, last_attempt(private, address))
            _attempt(store, game_id, address, what, sending, command, tries + 1)


def _send(notice: Notice, address: Address, last: Attempt | None) -> None:
    if last and (pause := last.paused_until - time.time()) > 0:
        fault: Fault = "refused" if last.outcome == "refused" else "unavailable"
        raise Undelivered(fault, "the receiver has asked not to be called", pause)
    send(notice, address.text, notice_settings())


def _attempt(
    store: Store,
    game_id: str,
    address: Address,
    what: str,
    sending: Callable[[], None],
    again: Notify | None = None,
    tries: int = 1,
) -> None:
    """Call ``sending``, and keep the outcome for the seat to see. After a passing failure, ``again`` is told later."""
    what = f"game {game_id}: {what} to {address.holder}"
    with _logging_failure(what):
        try:
            sending()
        except Undelivered as failure:
            attempt = attempts.failed(failure, again, tries)
            log.warning("%s failed%s: %s", what, ", and will be tried again" if attempt.retry else "", failure)
        else:
            attempt = Attempt("sent", time.time())
            log.info("%s has been sent", what)
        try:
            attempts.keep(store, game_id, address, attempt)
        finally:
            if attempt.retry:
                _schedule(store, address, attempt.retry)


def _is_first(store: Store, game_id: str, key: str, position: int) -> bool:
    """Claim one try with a receipt. False if any process has claimed it before."""
    try:
        store.append(game_id, Append(expected=None, receipts=[Receipt(key, "", position, position)]))
    except KeyUsed:
        return False
    return True


@contextmanager
def _logging_failure(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as fault:
        # The exception's message may quote the address.
        log.warning("%s failed: %s", what, type(fault).__name__)

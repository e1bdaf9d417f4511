"""How a command writes to a live game: one append, with the receipt that makes a retry harmless."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import Any

from domain.events import Event
from domain.seating.disputes.motions import is_business, read_motion
from replay.log.archive import Comment
from replay.log.entry import TIME_FORMAT, canonical
from replay.log.store import Append, KeyUsed, Receipt, Stale, Store
from replay.projection.history import LogPast
from replay.projection.latest import Loan, borrowed
from replay.projection.stored_game import StoredGame
from replay.projection.undo import past_for_undo
from workers.commands.limits import check_log, opening_counts
from workers.commands.listing import carried_on, listing_of
from workers.commands.messages import Accepted, Denied, Retry
from workers.commands.seats.retries import first_try
from workers.commands.seats.tokens import SEED, TOKEN, filed, of_kind
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter

ATTEMPTS = 20


class _LostRace(Stale):
    """Another append came between the reading of the game and this one."""


@dataclass(frozen=True)
class KeyedWrite:
    """A command's append under an idempotency key, which takes effect once however often it is run."""

    store: Store
    game_id: str
    key: str
    asked: object
    """What must be the same for a second use of the key to be a retry."""
    retry: Retry | None = None

    @property
    def fingerprint(self) -> str:
        return sha256(canonical(self.asked)).hexdigest()

    def earlier(self) -> Accepted | None:
        """The outcome of an earlier run with this key, if any. Raises ``Denied`` if that asked for something else."""
        receipts = self.store.receipts(self.game_id, self.key)
        return self._again(receipts[0]) if receipts else None

    def append(
        self,
        log_writer: LogWriter,
        token_hashes: Mapping[str, str],
        *,
        public: bool,
        listed: bool,
        comments: Sequence[Comment] = (),
        private: Mapping[str, str] | None = None,
        pictures: Mapping[str, bytes] | None = None,
    ) -> Accepted:
        """Store the writer's entries with a receipt.

        A new game's length is checked here. A caller that adds to a game must have checked that it has room.
        """
        position = log_writer.match.position
        receipt = Receipt(self.key, self.fingerprint, position - len(log_writer.entries), position)
        if receipt.after == 0:
            check_log(log_writer.entries)
            private = {**opening_counts(log_writer), **(private or {})}
        seeds = filed(SEED, log_writer.cup.fresh if log_writer.cup else {})
        listing = listing_of(self.game_id, log_writer.match, log_writer.entries, public=public, listed=listed)
        if isinstance(log_writer, _StoredGameWriter):
            listing = carried_on(listing, log_writer.game, log_writer.entries)
        append = Append(
            expected=receipt.after,
            entries=log_writer.entries,
            listing=listing,
            receipts=[receipt],
            private={**filed(TOKEN, token_hashes), **seeds, **first_try(self.retry, position), **(private or {})},
            comments=comments,
            pictures=pictures or {},
        )
        try:
            self.store.append(self.game_id, append)
        except KeyUsed as used:
            return self._again(used.receipt)
        except Stale as stale:
            raise _LostRace(stale.position) from None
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


def until_first(attempt: Callable[[], Accepted]) -> Accepted:
    """Run a command that is tied to no one position, and again whenever it loses a race."""
    for _ in range(ATTEMPTS - 1):
        with suppress(_LostRace):
            return attempt()
    return attempt()


@dataclass(kw_only=True)
class _StoredGameWriter(LogWriter):
    """Moves a borrowed match on. It goes back by the store's snapshots, so that an undo does not read the whole log."""

    game: StoredGame
    loan: Loan

    def _write(self, event: Event, author: str, **envelope: Any) -> None:
        self.loan.head = ""  # An event that fails part way leaves a match that no log leads to.
        super()._write(event, author, **envelope)
        self.loan.head = self.head

    def _past(self, order: str) -> LogPast:
        if not self.entries and is_business(order) and read_motion(order).verb == "undo":
            return past_for_undo(self.game, self.match, self.time)
        return super()._past(order)

    def _state_at(self, position: int) -> Any:
        return self.game.match(position).state if position <= self.game.head.position else super()._state_at(position)


@contextmanager
def writing_to(game: StoredGame, private: Mapping[str, str]) -> Iterator[LogWriter]:
    """A writer at the game's head. Its match is only borrowed, so the append must be made within the block."""
    with borrowed(game) as loan:
        cup, earlier = DiceCup(of_kind(SEED, private)), partial(game.entries, 0, game.head.position)
        yield _StoredGameWriter(loan.match, loan.head, cup, now(), earlier, game=game, loan=loan)


def now() -> str:
    return datetime.now(UTC).strftime(TIME_FORMAT)

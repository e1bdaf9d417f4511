"""How a command writes to a live game: one append, with the receipt that makes a retry harmless."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256

from replay.log.archive import Comment
from replay.log.entry import canonical
from replay.log.store import Append, KeyUsed, Receipt, Store
from replay.projection.stored_game import StoredGame
from workers.commands.limits import check_log
from workers.commands.listing import listing_of
from workers.commands.messages import Accepted, Denied, Retry
from workers.commands.seats.retries import first_try
from workers.commands.seats.tokens import SEED, TOKEN, filed, of_kind
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter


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
        seeds = filed(SEED, log_writer.cup.fresh if log_writer.cup else {})
        append = Append(
            expected=receipt.after,
            entries=log_writer.entries,
            listing=listing_of(self.game_id, log_writer.match, public=public, listed=listed),
            receipts=[receipt],
            private={**filed(TOKEN, token_hashes), **seeds, **first_try(self.retry, position), **(private or {})},
            comments=comments,
            pictures=pictures or {},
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


def log_writer_for(game: StoredGame, private: Mapping[str, str]) -> LogWriter:
    last = game.head.position
    return LogWriter(
        game.match(), game.hash_at(last), DiceCup(of_kind(SEED, private)), now(), partial(game.entries, 0, last)
    )


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

"""The one command handler: it validates and appends, in the server's process or in a worker's."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from config.errors import DataError
from domain.errors import OutOfTurn, Refusal, UnusableInput
from domain.options import OptionError
from domain.record import RecordError
from replay.log.archive import Archive
from replay.log.archive_file import ArchiveError
from replay.log.codec import plain
from replay.log.files import pictures_of
from replay.log.store import Stale, Store
from replay.log.verify import BrokenLog
from replay.projection.stored_game import UnknownGame
from replay.views.failure import Failure
from workers.commands import annotating, forking, owning, playing
from workers.commands.importing import import_archive
from workers.commands.messages import (
    Accepted,
    Annotate,
    BotTurn,
    Command,
    Create,
    Delete,
    Denied,
    Fork,
    Import,
    Issuing,
    Join,
    Order,
    Outcome,
    Refused,
    Rename,
    ReplaceToken,
    Reseat,
    Resume,
    Settle,
    command_id,
)
from workers.commands.seats import joining, retries
from workers.notices import outbox
from workers.notices.commands import ConfirmAddress, Notify, SendTest, SetAddress
from workers.notices.confirming import confirm_address

log = logging.getLogger(__name__)

REFUSALS = (Denied, Stale, Refusal, RecordError, BrokenLog, UnusableInput, DataError)
"""The exceptions that mean a bad request, and not a fault of the server."""


def handle(store: Store, command: Command, pictures: Mapping[str, bytes] | None = None) -> Outcome:
    """Run a command and log its outcome. Raises ``StoreUnavailable``, after which it can be run again.

    ``pictures`` are those of a game that the command brings from a file. No queue can carry them.
    """
    outcome: Outcome
    try:
        run = partial(_run, store, command, pictures)
        outcome = retries.issue_once(store, command, run) if isinstance(command, Issuing) else run()
    except REFUSALS as fault:
        outcome = refused(fault)
    verdict = f"position {outcome.position}" if isinstance(outcome, Accepted) else f"refused, {outcome.ground}"
    kind = type(command).__name__.lower()
    log.info("game %s: command %s (%s): %s", command.game_id, command_id(command), kind, verdict)
    return outcome


def _run(store: Store, command: Command, pictures: Mapping[str, bytes] | None) -> Accepted:
    match command:
        case Create():
            return playing.create(store, command)
        case Join():
            return joining.join(store, command)
        case ReplaceToken() | Reseat():
            return joining.replace_token(store, command)
        case Settle():
            return retries.settle(store, command)
        case Order():
            return playing.order(store, command)
        case Annotate():
            return annotating.annotate(store, command)
        case BotTurn():
            return playing.bot_turn(store, command)
        case Fork():
            return forking.fork(store, command, pictures or _parents_pictures(store, command))
        case Resume():
            return forking.resume(store, command, pictures or _parents_pictures(store, command))
        case Rename():
            return owning.rename(store, command)
        case Delete():
            return owning.delete(store, command)
        case SetAddress():
            return outbox.set_address(store, command)
        case ConfirmAddress():
            return confirm_address(store, command)
        case SendTest():
            return outbox.send_test(store, command)
        case Notify():
            return outbox.notify(store, command)
        case Import():
            pictures = pictures or _parents_pictures(store, command)
            archive = Archive(
                command.game_id, command.entries, command.commentary, pictures=pictures, title=command.title
            )
            import_archive(
                store,
                archive,
                kind="copy" if command.pictures_of else "import",
                listed=command.listed,
                public=command.public,
                annotator_hash=command.annotator_hash,
                retry=command.retry,
            )
            return Accepted(0, len(command.entries))


def _parents_pictures(store: Store, command: Import) -> Mapping[str, bytes]:
    return pictures_of(store.files, command.pictures_of) if command.pictures_of else {}


def refused(fault: Exception) -> Refused:
    """One of ``REFUSALS`` as a plain value."""
    match fault:
        case Denied():
            return fault.refused
        case Stale():
            message = f"The game is at position {fault.position}. Read what has happened, then decide again."
            return Refused("stale", message, {"position": fault.position})
        case Refusal():
            details = {"rule": fault.rule, "reason": fault.reason, "hint": fault.hint, "reading": fault.reading}
            return Refused("out-of-turn" if isinstance(fault, OutOfTurn) else "illegal", str(fault), details)
        case RecordError() | ArchiveError():
            failure = Failure.of(fault)
            where = {"line": failure.line, "rule": failure.rule}
            return Refused("unusable" if failure.unusable else "illegal", str(failure), where)
        case BrokenLog():
            return Refused("broken-log", str(fault), {"position": fault.position})
        case OptionError():
            return Refused("unusable", str(fault), {"options": fault.options, "titled": fault.titled})
        case DataError():
            return Refused("unusable", str(fault), {"faults": plain(fault.faults)})
    return Refused("unknown-game" if isinstance(fault, UnknownGame) else "unusable", str(fault))


@dataclass(frozen=True)
class InlineDispatcher:
    """Runs each command at once, in the caller's thread, and then any bot whose turn it has become."""

    store: Store
    pictures: Mapping[str, bytes] | None = None
    """Those that come with the game which is to be stored, as for ``handle``."""

    def dispatch(self, command: Command) -> Outcome:
        outcome = self._handle(command)
        head = self.store.head(command.game_id)
        if head and head.bot_due:
            self._handle(BotTurn(command.game_id))
        return outcome

    def _handle(self, command: Command) -> Outcome:
        return notified(self.store, command, handle(self.store, command, self.pictures))


def notified(store: Store, command: Command, outcome: Outcome) -> Outcome:
    """The outcome, once any notice that it calls for is on its way from this process."""
    if notify := outbox.notify_command(command, outcome):
        outbox.notify(store, notify)
    return outcome

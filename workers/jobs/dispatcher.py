"""The dispatcher of a server on SQLite. A quick command runs in its request's thread, and a slow one is a live job."""

import logging
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from replay.log.store import Listing, Store, StoreUnavailable
from workers.commands.handler import handle, notified
from workers.commands.messages import Accepted, BotTurn, Command, Outcome, is_slow
from workers.jobs.queue import JobQueue, TooManyJobs
from workers.jobs.work import JobFailed, Work

log = logging.getLogger(__name__)

CLIENT = "commands"
"""The client that all slow commands count as, so that they leave a process for the pages."""


class JobDispatcher:
    """A command that leaves a bot due is answered when the bot has played, unless too many requests are waiting."""

    def __init__(self, store: Store, queue: JobQueue) -> None:
        self._store, self._queue = store, queue
        self._bots = ThreadPoolExecutor(1, "bots")
        self._turns: dict[tuple[str, int], Future[None]] = {}
        self._lock = threading.Lock()

    def dispatch(self, command: Command) -> Outcome:
        outcome = None if isinstance(command, BotTurn) else self._handle(command)
        head = self._store.head(command.game_id)
        if head and head.bot_due:
            turn = self._turn(head)
            with suppress(TooManyJobs), self._queue.place(CLIENT):
                wait([turn])
        position = head.position if head else 0
        return outcome or Accepted(position, position)

    def close(self) -> None:
        self._bots.shutdown(wait=False, cancel_futures=True)

    def _handle(self, command: Command) -> Outcome:
        if is_slow(command):
            outcome = self._queue.run(_handled, command, client=CLIENT, brief=True)
        else:
            outcome = handle(self._store, command)
        return notified(self._store, command, outcome)

    def _turn(self, head: Listing) -> Future[None]:
        """The bot's turn at this position. It is queued once, however many ask for it."""
        with self._lock:
            self._turns = {at: turn for at, turn in self._turns.items() if not turn.done()}
            if (at := (head.id, head.position)) not in self._turns:
                self._turns[at] = self._bots.submit(self._play, head.id)
            return self._turns[at]

    def _play(self, game_id: str) -> None:
        """A failure is not the fault of the command before, which stands. The next list of orders tries again."""
        try:
            self._handle(BotTurn(game_id))
        except (JobFailed, StoreUnavailable) as fault:
            log.warning("game %s: the bot's turn was not played. %s", game_id, fault)


def _handled(work: Work, command: Command) -> Outcome:
    return handle(work.store, command)

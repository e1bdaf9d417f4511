"""What a worker does with a ticket."""

import logging
import traceback
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass

from replay.log.store import Store, StoreUnavailable
from workers.commands.handler import handle
from workers.commands.messages import command_id
from workers.notices.outbox import notify_command
from workers.queue.dispatcher import queue_bot_turn
from workers.queue.tickets import Answer, Claim, Failed, Tickets, read_command

log = logging.getLogger(__name__)

MOST_STARTS = 10
"""The most times a command is started. After that it is taken to be what kills its workers."""


@dataclass
class JobRunner:
    store: Store
    tickets: Tickets
    held: str | None = None
    """The ticket in hand, for the worker's heartbeat to read."""

    def run(self, ticket: str, job: str) -> None:
        claim, self.held = None, ticket
        try:
            if claim := self.tickets.claim(ticket, job):
                self.tickets.answer(claim, self._answer(claim))
        except StoreUnavailable as fault:
            log.warning("command %s will be run again. %s", ticket, fault)
        else:
            return
        finally:
            self.held = None
        if claim:
            with suppress(StoreUnavailable):
                self.tickets.put_back(claim)

    def _answer(self, claim: Claim) -> Answer:
        game_id = "unknown"
        try:
            command = read_command(claim.command)
            game_id = command.game_id
            if claim.starts > MOST_STARTS:
                log.error("game %s: command %s is given up after %d starts", game_id, claim.ticket, MOST_STARTS)
                return Failed()
            outcome = handle(self.store, command)
            # Before the answer: if this worker dies between the two, the rescue queues the bot's turn.
            # A bot's own turn is queued again here too, when it has lost a race with another append.
            queue_bot_turn(self.store, self.tickets, game_id)
            if notify := notify_command(command, outcome):
                self.tickets.issue(command_id(notify), notify, "reports")
        except StoreUnavailable:
            raise
        except Exception as fault:
            # The exception's message is left out, since it may quote a secret order.
            frames = "".join(traceback.format_tb(fault.__traceback__))
            log.error("game %s: command %s raised %s\n%s", game_id, claim.ticket, type(fault).__name__, frames)
            return Failed()
        return outcome


runner: ContextVar[JobRunner] = ContextVar("runner")
"""This worker's runner. RQ calls a job's function by name with JSON arguments alone, so it cannot be passed."""


def run_ticket(ticket: str, job: str) -> None:
    runner.get().run(ticket, job)

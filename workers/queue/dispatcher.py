"""The dispatcher that hands each command to an RQ worker, and waits a while for its answer."""

import time
from dataclasses import dataclass

from replay.log.redis.store import RedisStore
from replay.log.store import Store
from workers.commands.messages import Accepted, BotTurn, Command, Outcome, Pending, command_id, is_slow
from workers.queue.tickets import SLOW, Failed, Tickets

LONGEST_BLOCK = 0.5
"""The seconds of one blocking read: under the connection's time-out, and soon enough to see workers go."""


class NoWorker(Pending):
    """The command is queued, and no worker is alive."""


class CommandFailed(Exception):
    """A worker could not run the command. Its argument is the command's id."""


@dataclass(frozen=True)
class QueueDispatcher:
    store: RedisStore
    tickets: Tickets
    timeout: float
    """How many seconds to wait for an answer."""

    def dispatch(self, command: Command) -> Outcome:
        if isinstance(command, BotTurn):
            position = queue_bot_turn(self.store, self.tickets, command.game_id)
            return Accepted(position, position)
        ticket = command_id(command)
        # A 202 is a promise, which a Redis that is full or can forget could not keep.
        self.store.check_room()
        attended = self.tickets.issue(ticket, command, SLOW if is_slow(command) else "orders")
        deadline = time.monotonic() + self.timeout
        while attended and (left := deadline - time.monotonic()) > 0:
            if outcome := self.outcome(ticket, min(left, LONGEST_BLOCK)):
                return outcome
            attended = self.tickets.workers()
        self.tickets.promise(ticket)
        raise Pending(command) if attended else NoWorker(command)

    def outcome(self, ticket: str, wait: float = 0) -> Outcome | None:
        answer = self.tickets.answer_to(ticket, wait)
        if isinstance(answer, Failed):
            raise CommandFailed(ticket)
        return answer


def queue_bot_turn(store: Store, tickets: Tickets, game_id: str) -> int:
    """Queue a bot's turn if one is due, and give the game's position.

    The ticket names the position, so calls for one turn share a ticket, and the next turn gets its own.
    """
    head = store.head(game_id)
    if head and head.bot_due:
        turn = BotTurn(game_id)
        tickets.issue(f"{command_id(turn)}-at-{head.position}", turn, SLOW)
    return head.position if head else 0

"""What stands behind the routes, and the one way in which a route sends a command, or has heavy work done."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import current_app

from replay.log.store import Store
from workers.commands.messages import Accepted, Command, Denied, Dispatcher, Pending, Refused
from workers.jobs.background import Board
from workers.jobs.queue import JobQueue, Result


@dataclass(frozen=True)
class Backend:
    """The store that routes read from, the dispatcher of their commands, and the queue and board of their jobs."""

    store: Store
    dispatcher: Dispatcher
    jobs: JobQueue
    board: Board


def backend() -> Backend:
    found: Backend = current_app.extensions["staffride"]
    return found


def run_job(task: Callable[..., Result], *arguments: Any, brief: bool = False, **channels: Any) -> Result:
    """Wait for ``task(work, *arguments)`` in the queue for heavy work. A ``brief`` job takes a second or so."""
    jobs = backend().jobs
    with jobs.place():
        return jobs.run(task, *arguments, brief=brief, **channels)


def submit(command: Command, answer: dict[str, Any] | None = None) -> Accepted:
    """Send a command and wait for its outcome. Raises ``Denied`` if it is refused, or ``Pending`` if it is queued.

    ``answer`` is what a 202 must tell the sender because nobody keeps it, such as a new token.
    """
    try:
        outcome = backend().dispatcher.dispatch(command)
    except Pending as pending:
        pending.answer = answer or {}
        raise
    if isinstance(outcome, Refused):
        raise Denied(outcome.ground, outcome.message, **outcome.details)
    return outcome

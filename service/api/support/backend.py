"""What stands behind the routes, and the one way in which a route sends a command, or has heavy work done."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from flask import current_app, request

from replay.log.store import Store, StoreUnavailable
from workers.commands.messages import Accepted, BotTurn, Command, Dispatcher, Pending, unless_refused
from workers.jobs.background import Board
from workers.jobs.queue import JobQueue, Result


@dataclass(frozen=True)
class Backend:
    """The store that routes read from, the dispatcher of their commands, and the queues and board of their jobs."""

    store: Store
    dispatcher: Dispatcher
    jobs: JobQueue
    board: Board
    viewing: JobQueue
    """The viewer's own queue, so that no export can keep a page from loading."""
    live: JobQueue
    """The queue for the short work that every order brings: see ``workers.jobs.live``."""


def backend() -> Backend:
    found: Backend = current_app.extensions["staffride"]
    return found


def run_job(task: Callable[..., Result], *arguments: Any, queue: JobQueue | None = None, **how: Any) -> Result:
    """Wait for ``task(work, *arguments)`` in a queue for heavy work, and stop it if the sender leaves.

    ``how`` holds the job's ``Channels``, and ``brief`` if it takes a second or so.
    """
    jobs = queue or backend().jobs
    with jobs.place(client()):
        return jobs.run(task, *arguments, client=client(), gone=sender_gone(), **how)


def run_live(task: Callable[..., Result], *arguments: Any) -> Result:
    """Wait for a short job that an open page needs."""
    return run_job(task, *arguments, queue=backend().live, brief=True)


def client() -> str:
    """Whose share of the queues this request takes."""
    return request.remote_addr or ""


def sender_gone() -> Callable[[], bool]:
    """A test of whether this request's sender has hung up, which any thread may make."""
    test: Callable[[], bool] = request.environ.get("waitress.client_disconnected", lambda: False)
    return test


def start_bot(game_id: str) -> None:
    """Let a bot play, if it is due in a game that a job has made."""
    if (head := backend().store.head(game_id)) and head.bot_due:
        with suppress(Pending, StoreUnavailable):  # The game stands, and its list of orders tries again.
            submit(BotTurn(game_id))


def submit(command: Command, answer: dict[str, Any] | None = None) -> Accepted:
    """Send a command and wait for its outcome. Raises ``Denied`` if it is refused, or ``Pending`` if it is queued.

    ``answer`` is what a 202 must tell the sender because nobody keeps it, such as a new token.
    """
    try:
        outcome = backend().dispatcher.dispatch(command)
    except Pending as pending:
        pending.answer = answer or {}
        raise
    return unless_refused(outcome)

"""The store and dispatcher behind the routes, and the one way in which a route sends a command."""

from dataclasses import dataclass
from typing import Any

from flask import current_app

from replay.log.store import Store
from workers.commands.messages import Accepted, Command, Denied, Dispatcher, Pending, Refused


@dataclass(frozen=True)
class Backend:
    """The store that routes read from, and the dispatcher through which they make every write."""

    store: Store
    dispatcher: Dispatcher


def backend() -> Backend:
    found: Backend = current_app.extensions["staffride"]
    return found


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

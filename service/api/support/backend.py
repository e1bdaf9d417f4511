"""The store and dispatcher behind the routes, and the one way in which a route sends a command."""

from dataclasses import dataclass
from typing import Any

from flask import current_app

from replay.log.store import Store
from workers.commands.messages import Accepted, Command, Denied, Dispatcher, Pending, Refused


@dataclass(frozen=True)
class Backend:
    """Routes read from the store, and write only by handing commands to the dispatcher."""

    store: Store
    dispatcher: Dispatcher


def backend() -> Backend:
    found: Backend = current_app.extensions["staffride"]
    return found


def submit(command: Command, answer: dict[str, Any] | None = None) -> Accepted:
    """``answer`` is what the sender must be told even if the command is still queued, since nobody keeps it."""
    try:
        outcome = backend().dispatcher.dispatch(command)
    except Pending as pending:
        pending.answer = answer or {}
        raise
    if isinstance(outcome, Refused):
        raise Denied(outcome.ground, outcome.message, **outcome.details)
    return outcome

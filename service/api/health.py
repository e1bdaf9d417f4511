"""Whether the service can do its work, for a monitor to ask."""

from typing import Any

from flask import Blueprint

from service.api.pending import queue
from service.api.support.backend import backend

routes = Blueprint("health", __name__)


@routes.get("/health")
def health() -> dict[str, Any]:
    """The state of the store and the workers. A store that would refuse an order gives the same 503 here."""
    backend().store.games(limit=1)
    backend().store.check_writable()
    dispatcher = queue()
    if dispatcher is None:
        return {"status": "ok", "store": "sqlite", "workers": None, "queues": {}}
    workers, depths = dispatcher.tickets.workers(), dispatcher.tickets.depths()
    return {"status": "ok" if workers else "no-worker", "store": "redis", "workers": workers, "queues": depths}

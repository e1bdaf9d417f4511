"""Whether the service can do its work, for a monitor to ask."""

from typing import Literal, TypedDict

from flask import Blueprint

from service.api.pending import queue
from service.api.support.backend import backend
from service.api.support.operations import operation

routes = Blueprint("health", __name__)


class Health(TypedDict):
    status: Literal["ok", "no-worker"]
    store: Literal["sqlite", "redis"]
    workers: int | None
    queues: dict[str, int]


@routes.get("/health")
@operation(Health)
def health() -> Health:
    """The store, the workers and the queues.

    A store that would refuse an order gives the same 503 here.
    """
    backend().store.games(limit=1)
    backend().store.check_writable()
    dispatcher = queue()
    if dispatcher is None:
        return {"status": "ok", "store": "sqlite", "workers": None, "queues": {}}
    workers, depths = dispatcher.tickets.workers(), dispatcher.tickets.depths()
    return {"status": "ok" if workers else "no-worker", "store": "redis", "workers": workers, "queues": depths}

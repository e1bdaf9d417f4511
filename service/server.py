"""Runs the application under waitress."""

import logging
import signal
import socket
from collections.abc import Sequence
from contextlib import closing

from waitress.server import create_server

from domain.errors import UnusableInput
from replay.log.archive import Archive
from service.api.schemas import MOST_BYTES
from service.app import create_app
from service.wiring import open_store
from workers.commands import Dispatcher, Import, Refused
from workers.handler import InlineDispatcher

log = logging.getLogger(__name__)

THREADS = 8
MOST_BUFFERED = 4 * MOST_BYTES
"""Waitress reads a whole body before the application sees it. Past this it answers 413 itself, in plain text."""


def serve(host: str, port: int, examples: Sequence[Archive] = ()) -> None:
    """Serve until Ctrl-C or SIGTERM. Port 0 takes any free port."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    # Waitress warns whenever a request waits for a thread, which loading one page can cause.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listen(host, port) as listener, closing(open_store()) as store:
        dispatcher = InlineDispatcher(store)
        _import(dispatcher, examples)
        app = create_app(store, dispatcher)
        server = create_server(app, sockets=[listener], threads=THREADS, max_request_body_size=MOST_BUFFERED)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print(f"staffride is serving at {_url(listener)} (Ctrl-C stops it)", flush=True)
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as fault:
        raise UnusableInput(f"Cannot listen on {host}, port {port}: {fault}. Try another --port or --host.") from None


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _import(dispatcher: Dispatcher, examples: Sequence[Archive]) -> None:
    """The newest game is listed first, so the last example goes in first."""
    for example in reversed(examples):
        outcome = dispatcher.dispatch(Import(example.id, entries=example.entries, commentary=example.commentary))
        if isinstance(outcome, Refused):
            log.warning("The example %s is left out. %s", example.id, outcome.message)

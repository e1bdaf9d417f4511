"""Runs the application under waitress."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

from flask import Flask
from waitress.server import create_server

from config.settings.server import trusted_proxy
from domain.errors import UnusableInput
from service import connections
from service.api.news import RepeatedNews
from service.app import create_app
from service.examples import store_examples
from service.lanes import Lanes
from service.wiring import JOB_PROCESS, start_logging, started_backend
from workers.jobs import live, queue
from workers.jobs.processes.runner import ProcessRunner

THREADS = 32 + 2 * queue.WAITED_FOR.most + live.WAITED_FOR.most
"""The number of request threads. One that waits for a worker or a job is held, and readers must not wait for it."""
SWITCH_EVERY = 0.0005
"""Seconds for which a busy thread may keep another waiting. An order may wait that long at each read of the store."""


def serve(host: str, port: int, examples: bool = False, ready: Callable[[str], None] | None = None) -> None:
    """Serve until Ctrl-C or SIGTERM. Port 0 takes any free port. ``ready`` is given the address once it listens."""
    start_logging()
    # Waitress warns whenever a request waits for a thread, which loading one page can cause.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    options = {"threads": THREADS, **connections.options(), **_proxy_options()}
    with _listen(host, port) as listener, ExitStack() as stack:
        runner = stack.enter_context(closing(ProcessRunner(JOB_PROCESS)))
        live_runner = stack.enter_context(closing(ProcessRunner(JOB_PROCESS, niceness=live.NICENESS)))
        live_jobs = live.live_queue(live_runner)
        store, dispatcher = stack.enter_context(started_backend(live_jobs))
        live_runner.start_one()
        shown = store_examples(store) if examples else []
        server = _waitress(create_app(store, dispatcher, runner, live_jobs, shown), listener, options)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        sys.setswitchinterval(SWITCH_EVERY)
        gc.freeze()  # Otherwise each full collection stops every request while it searches the modules.
        if ready:
            ready(_url(listener))
        print(f"staffride is serving at {_url(listener)} (Ctrl-C stops it)", flush=True)
        server.run()


def _waitress(app: Flask, listener: socket.socket, options: dict[str, Any]) -> Any:
    server: Any = create_server(app, sockets=[listener], **options)
    assert isinstance(app.wsgi_app, RepeatedNews)
    server.channel_class = connections.Connection
    server.task_dispatcher = Lanes(server.task_dispatcher, app.wsgi_app)
    return server


def _proxy_options() -> dict[str, Any]:
    """Waitress's options for the trusted proxy, if any. It drops forwarding headers from anyone else."""
    proxy = trusted_proxy()
    headers = {"x-forwarded-for", "x-forwarded-proto", "x-forwarded-host"}
    return {"trusted_proxy": proxy, "trusted_proxy_headers": headers} if proxy else {}


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as fault:
        raise UnusableInput(f"Cannot listen on {host}, port {port}: {fault}. Try another --port or --host.") from None


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"

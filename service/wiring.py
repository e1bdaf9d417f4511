"""The one place that chooses a store and a dispatcher.

The command line imports this, so it must stay free of Flask and Plotly, and load redis and RQ only to use them.
"""

import logging
import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from config.settings.server import SQLITE, answer_wait, redis_vouched, store_url
from domain.errors import UnusableInput
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Store, StoreUnavailable
from workers.commands.messages import Dispatcher
from workers.notices.outbox import resume_retries

if TYPE_CHECKING:
    from replay.log.redis.store import RedisStore
    from workers.jobs.background import Board
    from workers.jobs.queue import JobQueue

REDIS = ("redis://", "rediss://", "unix://")
JOB_PROCESS = (sys.executable, "-P", "-m", "service.job_process")
"""The command that starts a process for heavy jobs. ``-P`` keeps the working folder out of its imports."""
START_TIMEOUT = 3.0
"""Seconds for which a service or a worker waits for a Redis that is starting beside it."""


def on_redis() -> bool:
    return store_url().startswith(REDIS)


def open_store() -> Store:
    return _open_redis() if on_redis() else _open_sqlite()


@contextmanager
def started_backend(live: "JobQueue") -> Iterator[tuple[Store, Dispatcher]]:
    """The store and the dispatcher of a service. On SQLite, slow commands are jobs in the ``live`` queue."""
    timeout = answer_wait()
    if not on_redis():
        from workers.jobs.dispatcher import JobDispatcher

        with closing(_open_sqlite()) as file, closing(JobDispatcher(file, live)) as dispatcher:
            resume_retries(file)
            yield file, dispatcher
    else:
        from workers.queue.dispatcher import QueueDispatcher
        from workers.queue.tickets import Tickets

        with closing(start_redis()) as store:
            yield store, QueueDispatcher(store, Tickets(store.connection), timeout)


def job_board(dispatcher: Dispatcher) -> "Board":
    """Where background jobs are looked up: in Redis if commands go there, or else in this process."""
    from workers.jobs.background.memory import MemoryBoard
    from workers.jobs.background.redis import RedisBoard
    from workers.queue.dispatcher import QueueDispatcher

    return RedisBoard(dispatcher.tickets.connection) if isinstance(dispatcher, QueueDispatcher) else MemoryBoard()


def start_redis() -> "RedisStore":
    """Wait for Redis to answer, and refuse one that could lose data or that allows too little."""
    from replay.log.redis.access import check_access
    from replay.log.redis.connection import connect

    deadline = time.monotonic() + START_TIMEOUT
    while True:
        try:
            with connect(store_url()) as connection:
                check_access(connection)
            store = _open_redis()
        except StoreUnavailable as fault:
            if time.monotonic() > deadline:
                advice = "If Redis is running, check its host and port, and write rediss:// if and only if it uses TLS."
                raise StoreUnavailable(f"{fault}\n{advice}") from None
            time.sleep(0.1)
        else:
            store.check_durable()
            return store


def start_logging() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")


def _open_redis() -> "RedisStore":
    from replay.log.redis.store import RedisStore

    return RedisStore(store_url(), vouched=redis_vouched())


def _open_sqlite() -> SqliteStore:
    url = store_url()
    path = url.removeprefix(SQLITE)
    # The setting is not quoted back: a URL may hold a password.
    if not url.startswith(SQLITE) or path in ("", ":memory:"):
        raise UnusableInput(
            f"STAFFRIDE_STORE must name a file as {SQLITE}PATH, such as {SQLITE}games.sqlite3 "
            f"or {SQLITE}/srv/staffride/games.sqlite3, or a server as redis://HOST:PORT/0. "
            "Unset it to use your data folder."
        )
    file = Path(os.path.expanduser(path)).absolute()
    if os.path.isdir(file):
        raise UnusableInput(f"STAFFRIDE_STORE names the folder {file}. Name a file in it, such as games.sqlite3.")
    return SqliteStore(file)

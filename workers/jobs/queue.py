"""The one queue for heavy work. Each web process has its own, so an upload never leaves the host that received it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from workers.jobs.work import Call, Channels, Runner

Result = TypeVar("Result")

MOST_RUNNING = 3
MOST_LONG = 2
"""How many of those may be imports and exports, so that a picture or a ledger never waits for one."""
MOST_WAITED_FOR = 16
"""The most requests that may wait for their jobs. Each holds one of the server's threads."""


class TooManyJobs(Exception):
    """A limit on jobs was met. The message says which."""


class JobQueue:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._running, self._long = threading.Semaphore(MOST_RUNNING), threading.Semaphore(MOST_LONG)
        self._waited_for = threading.Semaphore(MOST_WAITED_FOR)

    def run(self, task: Callable[..., Result], *arguments: Any, brief: bool = False, **channels: Any) -> Result:
        """Wait for a turn, and give ``task(work, *arguments)``. See ``Channels``. Raises as a ``Runner`` does."""
        with nullcontext() if brief else self._long, self._running:
            result: Result = self._runner.run(Call(task, arguments), Channels(**channels))
        return result

    @contextmanager
    def place(self) -> Iterator[None]:
        """A place for a request that waits for its job. Raises ``TooManyJobs``."""
        if not self._waited_for.acquire(blocking=False):
            raise TooManyJobs(f"This server has {MOST_WAITED_FOR} imports and exports in hand. Ask again in a minute.")
        try:
            yield
        finally:
            self._waited_for.release()

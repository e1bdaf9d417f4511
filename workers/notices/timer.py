"""Calls functions when they are due."""

import sched
import threading
import time
from collections.abc import Callable


class Timer:
    """One thread serves all that wait, however many. It starts at the first call, and never keeps a process alive."""

    def __init__(self) -> None:
        self._waiting = sched.scheduler(time.time)
        self._changed, self._unstarted = threading.Event(), threading.Semaphore()

    def call_at(self, due: float, function: Callable[..., object], *arguments: object) -> None:
        self._waiting.enterabs(due, 0, function, arguments)
        self._changed.set()
        if self._unstarted.acquire(blocking=False):
            threading.Thread(target=self._run, name="timer", daemon=True).start()

    def _run(self) -> None:
        while True:
            self._changed.wait(self._waiting.run(blocking=False))
            self._changed.clear()

"""Has every user send a write at the same moment, so that a kill just afterwards lands in the middle of that work."""

import time
from collections import defaultdict, deque
from statistics import median
from threading import Barrier

from tests.system.chaos.cluster import PATIENCE


class Volleys:
    """No volley begins until each write of the last has been seen through, with no repair but a restart."""

    def __init__(self, users):
        self._barrier = Barrier(users + 1, self._gather, timeout=2 * PATIENCE)
        self._ready, self._sent = {}, {}
        self._durations = defaultdict(lambda: deque(maxlen=15))

    def fire(self):
        """Let the users send, and give a port that each kind of write is going to."""
        self._barrier.wait()
        return self._sent

    def end(self):
        """Each user gets a ``BrokenBarrierError`` in place of its next write."""
        self._barrier.abort()

    def usual_duration(self, kind):
        return median(self._durations[kind].copy() or [0])

    def send(self, kind, port, attempt):
        """The result of ``attempt``, which is made with the next volley. It is ``None`` for a failure."""
        self._ready[kind] = port
        self._barrier.wait()
        began = time.monotonic()
        if result := attempt():
            self._durations[kind].append(time.monotonic() - began)
        return result

    def sit_out(self):
        self._barrier.wait()

    def _gather(self):
        self._ready, self._sent = {}, self._ready

"""A bounded queue for heavy work. Each web process has its own, so an upload never leaves the host that received it.

No client can fill it, and clients take turns. A client is an address, since most heavy routes need no token.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from workers.jobs.work import LOOK_EVERY, Abandoned, Call, Channels, Runner

Result = TypeVar("Result")


class Room(NamedTuple):
    """How many there may be of something: in all, and for one client."""

    most: int
    most_each: int

    def takes(self, client: str, turns: list["_Turn"]) -> bool:
        return len(turns) < self.most and sum(turn.client == client for turn in turns) < self.most_each


RUNNING = Room(3, 2)
LONG = Room(2, 1)
"""How many of those may be imports and exports, so that a picture or a ledger never waits for one."""
WAITED_FOR = Room(16, 12)
"""How many requests may wait for their jobs. Each holds one of the server's threads."""


class TooManyJobs(Exception):
    """A limit on jobs was met. The message says which."""


@dataclass(frozen=True, eq=False)
class _Turn:
    client: str
    brief: bool


class JobQueue:
    def __init__(self, runner: Runner, running: Room = RUNNING, waited_for: Room = WAITED_FOR) -> None:
        self._runner, self._room, self._waited_for = runner, running, waited_for
        self._changed = threading.Condition()
        self._waiting: list[_Turn] = []
        self._running: list[_Turn] = []
        self._places: list[str] = []

    def run(
        self, task: Callable[..., Result], *arguments: Any, client: str = "", brief: bool = False, **channels: Any
    ) -> Result:
        """Wait for a turn, and give ``task(work, *arguments)``. See ``Channels``. Raises as a ``Runner`` does."""
        asker = Channels(**channels)
        with self._taking(_Turn(client, brief), asker.gone):
            result: Result = self._runner.run(Call(task, arguments, brief), asker)
        return result

    @contextmanager
    def place(self, client: str) -> Iterator[None]:
        """A place for a request that waits for its job. Raises ``TooManyJobs``."""
        most, most_each = self._waited_for
        with self._changed:
            if self._places.count(client) >= most_each:
                raise TooManyJobs(f"You have {most_each} heavy requests in hand. Ask again when one ends.")
            if len(self._places) >= most:
                raise TooManyJobs(f"This server has {most} heavy requests in hand. Ask again in a minute.")
            self._places.append(client)
        try:
            yield
        finally:
            with self._changed:
                self._places.remove(client)

    @contextmanager
    def _taking(self, turn: _Turn, gone: Callable[[], bool]) -> Iterator[None]:
        self._wait_for(turn, gone)
        try:
            yield
        finally:
            with self._changed:
                self._running.remove(turn)
                self._waiting.sort(key=lambda other: other.client == turn.client)  # Its client goes to the back.
                self._changed.notify_all()

    def _wait_for(self, turn: _Turn, gone: Callable[[], bool]) -> None:
        with self._changed:
            self._waiting.append(turn)
            try:
                while not gone():
                    if turn is next(filter(self._has_room, self._waiting), None):
                        self._running.append(turn)
                        return
                    self._changed.wait(LOOK_EVERY)
                raise Abandoned
            finally:
                self._waiting.remove(turn)
                self._changed.notify_all()

    def _has_room(self, turn: _Turn) -> bool:
        long = [other for other in self._running if not other.brief]
        return self._room.takes(turn.client, self._running) and (turn.brief or LONG.takes(turn.client, long))

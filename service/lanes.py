"""Gives the open pages' checks for news a few threads of their own.

Threads share one interpreter, and an order gives it up at each read of the store. If every check had a thread, a burst
of them would be ahead of the order each time.
"""

from dataclasses import dataclass
from typing import Any

from waitress.task import ThreadedTaskDispatcher

from service.api.news import RepeatedNews, game_checked

CHECKERS = 2
"""Enough for 500 pages, while the store answers within 5 ms."""


class Lanes:
    """Takes the place of waitress's pool of threads, which still gets every other request."""

    def __init__(self, pool: ThreadedTaskDispatcher, news: RepeatedNews) -> None:
        self._pool, self._news = pool, news
        self._checkers: Any = ThreadedTaskDispatcher()
        self._checkers.set_thread_count(CHECKERS)

    def add_task(self, connection: Any) -> None:
        request = connection.requests[0]
        if game_id := not request.error and game_checked(request.command, request.path):
            self._checkers.add_task(_Check(connection, game_id, self._news, self._pool))
        else:
            self._pool.add_task(connection)

    def shutdown(self) -> None:
        self._checkers.shutdown()
        self._pool.shutdown()


@dataclass(frozen=True)
class _Check:
    connection: Any
    game_id: str
    news: RepeatedNews
    pool: ThreadedTaskDispatcher

    def service(self) -> None:
        """Answer if nothing is new. Otherwise the answer may take long, and is left to the pool."""
        request = self.connection.requests[0]
        try:
            request.news = self.news.unchanged(self.game_id, request.headers.get("AUTHORIZATION", ""))
        finally:
            if request.news:
                self.connection.service()
            else:
                self.pool.add_task(self.connection)

    def cancel(self) -> None:
        self.connection.cancel()

"""Lets orders go before the pages that are catching up, since all of a web process's threads share one interpreter."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

MOST_YIELDED = 0.05
"""The seconds for which one reader waits in all, so that a stream of orders cannot starve it."""

LONGEST_QUEUE = 0.25
"""The seconds for which a reader waits for the others, so that one slow game cannot hold up every page."""

_reading = threading.Lock()
_changed = threading.Condition()
_orders: set[object] = set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """The time for which an order is under way."""
    _orders.add(order := object())
    try:
        yield
    finally:
        with _changed:
            _orders.remove(order)
            _changed.notify_all()


def yielding() -> Callable[[], None]:
    """A function for a reader to call between steps of its work. It waits while any order is under way."""
    left = MOST_YIELDED

    def give_way() -> None:
        nonlocal left
        if _orders and left > 0:
            began = time.monotonic()
            with _changed:
                _changed.wait_for(lambda: not _orders, left)
            left -= time.monotonic() - began

    return give_way


@contextmanager
def catching_up() -> Iterator[Callable[[], None]]:
    """A page's turn to work out what is new. Several at once would end no sooner, and would crowd out orders."""
    locked = _reading.acquire(timeout=LONGEST_QUEUE)
    try:
        give_way = yielding()
        give_way()
        yield give_way
    finally:
        if locked:
            _reading.release()

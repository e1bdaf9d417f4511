"""A cache that is bounded by the bytes that it holds, since one commentary or note can be a million times another."""

from collections import OrderedDict
from threading import Lock
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

OVERHEAD = 300
"""About how many bytes it takes to keep anything."""


class SizedCache(Generic[Key, Value]):
    """Forgets what was used longest ago. Threads may share it."""

    def __init__(self, most_bytes: int) -> None:
        self._room, self._lock = most_bytes, Lock()
        self._kept: OrderedDict[Key, tuple[Value, int]] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def put(self, key: Key, value: Value, size: int) -> None:
        with self._lock:
            if key in self._kept:
                self._room += self._kept.pop(key)[1]
            self._kept[key] = value, size + OVERHEAD
            self._room -= size + OVERHEAD
            while self._room < 0:
                self._room += self._kept.popitem(last=False)[1][1]

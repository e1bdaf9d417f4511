"""Connects to a Redis server, and turns its failures into ``StoreUnavailable``."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import urlsplit

from redis import Redis, exceptions
from redis.backoff import NoBackoff
from redis.retry import Retry

from domain.errors import UnusableInput
from replay.log.store import StoreUnavailable

TIMEOUT = 2.0
"""Seconds to wait for a connection, and then for each answer. redis-py would wait five."""

CAUSES: Mapping[type[Exception], str] = {
    # A subclass stands before its parent.
    exceptions.BusyLoadingError: "Redis is loading its data",
    exceptions.AuthenticationError: "Redis refuses the user name or password",
    exceptions.ConnectionError: "Redis is out of reach",
    exceptions.TimeoutError: "Redis did not answer in time",
    exceptions.OutOfMemoryError: "Redis is full",
    exceptions.ReadOnlyError: "Redis is read-only",
    exceptions.NoPermissionError: "Redis does not allow this user a command or a key",
    exceptions.InvalidResponse: "what answers at that address is not Redis",
}
REFUSALS = {
    "MISCONF": "Redis cannot write to its disk",
    "BUSY": "Redis is busy with a script",
    "NOREPLICAS": "Redis has too few replicas to take a write",
    "WRONGTYPE": "another program has written to a key that begins 'staffride:'",
    "DB index": "Redis has no database of that number",
}


def connect(url: str, timeout: float = TIMEOUT) -> Redis:
    """Connect and ping. Raises ``UnusableInput`` for a bad URL, and ``StoreUnavailable`` if no Redis answers."""
    try:
        _check_database(url)
        connection = Redis.from_url(
            url,
            socket_timeout=timeout,
            socket_connect_timeout=timeout,
            # An append that was sent again after a lost answer would be told that it is stale, by its own first try.
            retry=Retry(NoBackoff(), 0),
            # With RESP3, redis-py lets a server's maintenance notices lengthen the time-outs.
            protocol=2,
        )
        with translating_errors():
            connection.ping()
    except (ValueError, TypeError):
        raise UnusableInput(
            "The Redis URL cannot be read. Write it as redis://[[USER]:PASSWORD@]HOST[:PORT][/NUMBER], "
            "with any '/', '?', '#' or '@' in the password percent-encoded."
        ) from None
    return connection


def _check_database(url: str) -> None:
    """Raise ``ValueError`` unless the URL's path is a database number.

    redis-py would take any other path for database 0, and part of a password with a '/' in it for the host.
    """
    parts = urlsplit(url)
    if parts.scheme != "unix" and (not re.fullmatch(r"/?\d*/?", parts.path) or "@" in parts.query + parts.fragment):
        raise ValueError("the path is no database number")


@contextmanager
def translating_errors() -> Iterator[None]:
    """Turns a failure of Redis into ``StoreUnavailable``.

    Players see the message, and the library's own can quote the address or a command's arguments, so it is left out.
    """
    try:
        yield
    except exceptions.DataError:
        raise  # A value that cannot be sent is a bug.
    except exceptions.RedisError as fault:
        raise StoreUnavailable(f"The store cannot be used just now ({_cause(fault)}). Try again.") from None


def _cause(fault: Exception) -> str:
    by_class = (cause for kind, cause in CAUSES.items() if isinstance(fault, kind))
    by_words = (cause for opening, cause in REFUSALS.items() if str(fault).startswith(opening))
    return next(by_class, None) or next(by_words, "Redis refused a command")

"""Connects to a Redis server, and turns its failures into ``StoreUnavailable``."""

import os
import re
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from urllib.parse import parse_qsl, urlsplit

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
WRONG_LOGIN = "Redis refuses the user name or password. Give them in the URL, as redis://USER:PASSWORD@HOST:PORT/0."
TLS_ADVICE = (
    "Use the host name that is in its certificate. End the URL with ?ssl_ca_certs=FILE to trust its authority, "
    "and with &ssl_certfile=FILE&ssl_keyfile=FILE if it asks clients for a certificate."
)


def connect(url: str, timeout: float = TIMEOUT) -> Redis:
    """Connect and ping. Raises ``UnusableInput`` if the URL cannot work, and ``StoreUnavailable`` if none answers."""
    try:
        _check_database(url)
        _check_tls_files(url)
        connection = Redis.from_url(
            url,
            socket_timeout=timeout,
            socket_connect_timeout=timeout,
            # An append that was sent again after a lost answer would be told that it is stale, by its own first try.
            retry=Retry(NoBackoff(), 0),
            # With RESP3, redis-py lets a server's maintenance notices lengthen the time-outs.
            protocol=2,
        )
        _ping(connection)
    except (ValueError, TypeError):
        raise UnusableInput(
            "The Redis URL cannot be read. Write it as redis://[[USER]:PASSWORD@]HOST[:PORT][/NUMBER], "
            "with any '/', '?', '#' or '@' in the password percent-encoded."
        ) from None
    return connection


def _ping(connection: Redis) -> None:
    """Ping, and name any fault that waiting will not mend."""
    with translating_errors():
        try:
            # ``access.check_access`` says what an ACL lacks.
            with suppress(exceptions.NoPermissionError):
                connection.ping()
        except exceptions.AuthenticationError:
            raise UnusableInput(WRONG_LOGIN) from None
        except exceptions.ConnectionError as fault:
            if tls := _tls_fault(fault):
                raise UnusableInput(f"{tls}. {TLS_ADVICE}") from None
            raise


def _tls_fault(fault: Exception) -> str | None:
    match fault.__context__:
        case ssl.SSLCertVerificationError(verify_message=why):
            # What follows the comma is the host's name, which players are not told.
            return f"Redis's certificate is not trusted: {why.partition(',')[0]}"
        case ssl.SSLError(reason="TLSV13_ALERT_CERTIFICATE_REQUIRED" | "TLSV1_ALERT_UNKNOWN_CA"):
            return "Redis wants a client's certificate that it trusts"
    return None


def _check_database(url: str) -> None:
    """Raise ``ValueError`` unless the URL's path is a database number.

    redis-py would take any other path for database 0, and part of a password with a '/' in it for the host.
    """
    parts = urlsplit(url)
    if parts.scheme != "unix" and (not re.fullmatch(r"/?\d*/?", parts.path) or "@" in parts.query + parts.fragment):
        raise ValueError("the path is no database number")


def _check_tls_files(url: str) -> None:
    """redis-py would report a file that it cannot read as a server that it cannot reach."""
    for name, path in parse_qsl(urlsplit(url).query):
        if name in ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile") and not os.access(path, os.R_OK):
            raise UnusableInput(f"The Redis URL gives '{path}' as {name}, and that file cannot be read.")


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
    return _tls_fault(fault) or next(by_class, None) or next(by_words, "Redis refused a command")

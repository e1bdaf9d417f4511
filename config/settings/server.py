"""The server's settings, read from environment variables. A blank one counts as unset."""

import os
import re
from ipaddress import ip_address

from platformdirs import user_data_path

from config.errors import DataError, Fault, found

SQLITE = "sqlite:///"
LONGEST_WAIT = 3600


def store_url() -> str:
    """``STAFFRIDE_STORE``, or else a SQLite file in the user's data folder."""
    default = user_data_path("staffride", appauthor=False) / "games.sqlite3"
    return setting("STAFFRIDE_STORE") or f"{SQLITE}{default}"


def redis_vouched() -> bool:
    """Whether the operator says that a Redis which hides its settings is durable."""
    name = "STAFFRIDE_REDIS_DURABLE"
    if (text := setting(name).lower()) not in ("", "yes", "no"):
        raise wrong(name, "yes or no")
    return text == "yes"


def answer_wait() -> float:
    """How many seconds a request waits for a worker before it is answered with a 202."""
    return _seconds("STAFFRIDE_ANSWER_WAIT", default=5, least=0)


def rescue_after() -> float:
    """How many seconds pass before the job of a dead worker is run again."""
    return _seconds("STAFFRIDE_RESCUE_AFTER", default=10, least=0.1)


def trusted_proxy() -> str | None:
    """The address of the proxy that is trusted to give a client's address, or ``*`` for any."""
    name = "STAFFRIDE_TRUSTED_PROXY"
    if (text := setting(name)) in ("", "*"):
        return text or None
    try:
        return str(ip_address(text))
    except ValueError:
        raise wrong(name, "the proxy's IP address, such as 127.0.0.1, or * for any") from None


def requests_per_minute() -> int:
    """How many requests one client address may make in a minute. 0 is any number."""
    name = "STAFFRIDE_REQUESTS_PER_MINUTE"
    if not re.fullmatch(r"[0-9]{1,9}", text := setting(name) or "30000"):
        raise wrong(name, "a whole number of up to nine digits, such as 30000, or 0 for no limit")
    return int(text)


def create_key() -> str | None:
    """The key that a client must send to create or import a game, if one is set."""
    key = setting("STAFFRIDE_CREATE_KEY")
    if not re.fullmatch(r"[ -~]{0,255}", key):
        # The key is not quoted back.
        raise DataError(Fault("STAFFRIDE_CREATE_KEY is sent in a header, so give it up to 255 ASCII characters."))
    return key or None


def setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _seconds(name: str, default: float, least: float) -> float:
    text = setting(name) or str(default)
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not least <= float(text) <= LONGEST_WAIT:
        raise wrong(name, f"a number of seconds from {least} to {LONGEST_WAIT}, such as {default}")
    return float(text)


def wrong(name: str, wanted: str) -> DataError:
    return DataError(Fault(f"{name} must be {wanted}. Found {found(setting(name))}."))

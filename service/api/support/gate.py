"""The rate limit, and the optional key for creating games."""

import math
import secrets
import threading
import time

from flask import Flask, current_app, request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from config.settings import server
from workers.commands.messages import Denied

KEY_HEADER = "X-Staffride-Key"


class Gate:
    """Applies both. Each web process counts requests for itself, so a flood never reaches the store."""

    def __init__(self) -> None:
        self._create_key = server.create_key()
        self._pace = RateLimitItemPerMinute(server.requests_per_minute())
        self._counts = FixedWindowRateLimiter(MemoryStorage())
        # The storage restarts its sweeping thread unguarded, and raises if two requests do so at once.
        self._counting = threading.Lock()

    def install(self, app: Flask) -> None:
        app.extensions[__name__] = self
        if self._pace.amount:
            app.before_request(self._check_pace)

    @property
    def needs_key(self) -> bool:
        return bool(self._create_key)

    def check_create_key(self) -> None:
        sent = request.headers.get(KEY_HEADER, "").strip()
        if self._create_key and not secrets.compare_digest(sent.encode(), self._create_key.encode()):
            raise Denied(
                "bad-create-key",
                f"This server needs a key for creating or importing a game. Send its operator's as '{KEY_HEADER}'.",
            )

    def _check_pace(self) -> None:
        address = request.remote_addr or ""
        with self._counting:
            within = self._counts.hit(self._pace, address)
        if not within:
            wait = max(1, math.ceil(self._counts.get_window_stats(self._pace, address).reset_time - time.time()))
            message = f"One address may make {self._pace.amount:,} requests a minute. Try again in {wait} s."
            raise TooManyRequests(message, retry_after=wait)


def gate() -> Gate:
    found: Gate = current_app.extensions[__name__]
    return found

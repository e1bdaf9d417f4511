"""Posts a notice to a webhook. ``http.client`` follows no redirect and uses no proxy, and no reply's body is read."""

import json
import math
import re
import time
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from importlib.metadata import version
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from config.settings.notices import HOST
from workers.notices.messages import Notice
from workers.notices.transports.chat import for_discord, for_slack
from workers.notices.transports.failures import Undelivered, unreached

URL = re.compile(rf"(?P<scheme>(?ai:https?))://{HOST}(?P<path>/[!-~]*)?")
"""The host that is checked and the host that is called both come from this one match."""
PORTS = {"http": 80, "https": 443}
TIMEOUT = 5.0
"""Seconds for which the receiver may be silent."""

DISCORD_PATH = re.compile(r"(?P<api>/api(?:/v\d+)?)(?P<hook>/webhooks/\d+/[\w-]+)(?:/slack)?/?(?:\?(?P<query>.*))?")
DISCORD_API = "/api/v10"
"""A webhook's URL names no version. That means version 6, whose ``Retry-After`` is in milliseconds."""
DISCORD_HOST = re.compile(r"(\w+\.)?discord(app)?\.com")
SLACK_PATH = re.compile(r"/services/T\w+/B\w+/\w+/?(\?.*)?")

TRY_LATER = (408, 429)
GATEWAY_TIMEOUTS = (504, 524)
"""A proxy has passed the request on, and heard nothing. The second is Cloudflare's."""
GONE = (401, 403, 404, 410)
"""A chat service's answers for a webhook that was deleted or revoked. Discord bans a server that keeps calling one."""


@dataclass(frozen=True)
class Webhook:
    scheme: str
    host: str
    port: int
    path: str

    @classmethod
    def at(cls, address: str) -> Self | None:
        if not (url := URL.fullmatch(address)):
            return None
        scheme = url["scheme"].lower()
        return cls(scheme, url["host"].lower(), int(url["port"] or PORTS[scheme]), url["path"] or "/")

    def is_among(self, hosts: Collection[str]) -> bool:
        return f"{self.host}:{self.port}" in hosts or (self.host in hosts and self.port == PORTS[self.scheme])

    @property
    def is_chat(self) -> bool:
        """Whether it is Discord's or Slack's. The path tells, so that a relay in front of either works too."""
        return bool(DISCORD_PATH.fullmatch(self.path) or SLACK_PATH.fullmatch(self.path))

    def post(self, notice: Notice, site: str) -> None:
        path, body = self._request(notice)
        # Discord prescribes this form. A filter that stops bots would stop it elsewhere.
        program = "DiscordBot" if "content" in body else "staffride"
        headers = {"Content-Type": "application/json", "User-Agent": f"{program} ({site}, {version('staffride')})"}
        kind = HTTPSConnection if self.scheme == "https" else HTTPConnection
        with closing(kind(self.host, self.port, timeout=TIMEOUT)) as connection:
            try:
                connection.connect()
            except OSError as error:
                raise unreached(error) from None
            try:
                connection.request("POST", path, json.dumps(body).encode(), headers)
                with connection.getresponse() as response:
                    self._check(response)
            except (OSError, HTTPException) as error:
                raise Undelivered("unanswered", type(error).__name__) from None

    def _request(self, notice: Notice) -> tuple[str, dict[str, Any]]:
        if SLACK_PATH.fullmatch(self.path):
            return self.path, for_slack(notice)
        fields = {**vars(notice), "text": notice.text}
        if not (discord := DISCORD_PATH.fullmatch(self.path)):
            return self.path, fields
        # Without ``wait``, Discord answers 204 even for a message that it does not save.
        path = f"{discord['hook']}?{urlencode(dict(parse_qsl(discord['query'] or ''), wait='true'))}"
        if DISCORD_HOST.fullmatch(self.host):
            return DISCORD_API + path, for_discord(notice)
        # On another host, such a path may be a program's own.
        return discord["api"] + path, for_discord(notice) | fields

    def _check(self, response: HTTPResponse) -> None:
        status, why = response.status, f"the webhook answered {response.status}"
        if status in GATEWAY_TIMEOUTS:
            raise Undelivered("unanswered", why)
        if status in TRY_LATER or status >= 500:
            raise Undelivered("unavailable", why, _seconds(response.headers.get("Retry-After", "")))
        if not 200 <= status < 300:
            raise Undelivered("refused", why, math.inf if self.is_chat and status in GONE else 0)


def _seconds(retry_after: str) -> float:
    """A ``Retry-After`` header, which is a number of seconds or a date, as seconds from now."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after.strip()):
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return max(mktime_tz(date) - time.time(), 0) if date else 0

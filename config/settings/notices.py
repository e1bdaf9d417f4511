"""The operator's settings for email and webhook notices. With nothing set, none is sent."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from config.errors import DataError, Fault
from config.settings.server import setting, wrong

_NAME = r"[A-Za-z0-9](?:[A-Za-z0-9.-]*[A-Za-z0-9])?"
HOST = rf"(?P<host>{_NAME})(?::(?P<port>[0-9]{{1,5}}))?"
EMAIL = re.compile(rf"[A-Za-z0-9_+'-]+(?:\.[A-Za-z0-9_+'-]+)*@{_NAME}")
"""One bare address. Nothing that it matches can begin another header, name another recipient or choose a relay."""
_SMTP = re.compile(rf"(?P<scheme>smtps?)://(?:(?P<user>[^:/]+):(?P<password>.*)@)?{HOST}/?")


@dataclass(frozen=True)
class Smtp:
    host: str
    port: int
    tls: bool
    """Whether the connection is encrypted from the first byte. Otherwise STARTTLS is used if it is offered."""
    sender: str
    user: str
    password: str = field(repr=False)

    @property
    def domain(self) -> str:
        return self.sender.partition("@")[2]


@dataclass(frozen=True)
class NoticeSettings:
    smtp: Smtp | None
    webhook_hosts: tuple[str, ...]
    """The hosts that a webhook may go to: ``host``, for the scheme's own port, or ``host:port``."""
    public_url: str

    @property
    def on(self) -> bool:
        return bool(self.smtp or self.webhook_hosts)


def notice_settings() -> NoticeSettings:
    name = "STAFFRIDE_PUBLIC_URL"
    settings = NoticeSettings(_smtp(), _webhook_hosts(), setting(name).rstrip("/"))
    # A link is never made from a request's Host header, which its sender chooses.
    if settings.on and not re.fullmatch(rf"https?://{HOST}(/[!-~]*)?", settings.public_url):
        raise wrong(name, "set for the links in notices, as players reach this server, such as https://club.example")
    return settings


def _smtp() -> Smtp | None:
    if not (url := setting("STAFFRIDE_SMTP_URL")):
        return None
    parts = _SMTP.fullmatch(url)
    if not parts or int(parts["port"] or 0) > 65535:
        # It is not quoted back, since it may hold a password.
        raise DataError(Fault("STAFFRIDE_SMTP_URL must be smtp://[USER:PASSWORD@]HOST[:PORT], or so with smtps://."))
    if not EMAIL.fullmatch(sender := setting("STAFFRIDE_MAIL_FROM")):
        raise wrong("STAFFRIDE_MAIL_FROM", "the address that notices come from, such as referee@club.example")
    tls = parts["scheme"] == "smtps"
    user, password = (unquote(parts[name] or "", errors="surrogateescape") for name in ("user", "password"))
    return Smtp(parts["host"], int(parts["port"] or (465 if tls else 25)), tls, sender, user, password)


def _webhook_hosts() -> tuple[str, ...]:
    name = "STAFFRIDE_WEBHOOK_HOSTS"
    hosts = tuple(setting(name).lower().replace(",", " ").split())
    if not all(re.fullmatch(HOST, host) for host in hosts):
        raise wrong(name, "a list of hosts with no scheme or wildcard, such as hooks.example, chat.example:8443")
    return hosts

"""Checks addresses, and sends email and webhooks. Nothing else in staffride sends to another server."""

import json
import re
import smtplib
import ssl
from contextlib import closing
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from http.client import HTTPConnection, HTTPSConnection

from config.settings.notices import EMAIL, HOST, NoticeSettings, Smtp
from domain.errors import UnusableInput
from workers.notices.messages import Confirmation, Notice

TIMEOUT = 5.0
"""Seconds for which the other server may be silent."""
WEBHOOK = re.compile(rf"(?P<scheme>(?ai:https?))://{HOST}(?P<path>/[!-~]*)?")
"""A webhook's URL. The host that is checked and the host that is called both come from this one match."""
PORTS = {"http": 80, "https": 443}


class Undelivered(Exception):
    """A notice could not be sent. The message never holds the address, so it may be logged."""


def check_address(address: str, settings: NoticeSettings) -> None:
    if hook := WEBHOOK.fullmatch(address):
        host, port = _server(hook)
        names = {f"{host}:{port}", *([host] if port == PORTS[hook["scheme"].lower()] else [])}
        if names.isdisjoint(settings.webhook_hosts):
            allowed = ", ".join(settings.webhook_hosts) or "none"
            raise UnusableInput(f"Webhooks go only to hosts that this server's operator lists. Those are: {allowed}.")
    elif not EMAIL.fullmatch(address):
        raise UnusableInput("Give one email address, such as you@club.example, or a webhook's https:// URL.")
    elif settings.smtp is None:
        raise UnusableInput("This server sends no email. Its operator can set STAFFRIDE_SMTP_URL.")


def send(notice: Notice | Confirmation, address: str, settings: NoticeSettings) -> None:
    """Send one message. The address is checked again, since the operator's list may have changed."""
    try:
        check_address(address, settings)
    except UnusableInput:
        raise Undelivered("the settings no longer allow its address") from None
    if hook := WEBHOOK.fullmatch(address):
        _call(hook, notice)
    elif settings.smtp:
        _mail(settings.smtp, address, notice)


def _server(hook: re.Match[str]) -> tuple[str, int]:
    return hook["host"].lower(), int(hook["port"] or PORTS[hook["scheme"].lower()])


def _call(hook: re.Match[str], notice: Notice | Confirmation) -> None:
    """Post to a webhook. ``http.client`` follows no redirect and uses no proxy, and the reply's body is not read."""
    kind = HTTPSConnection if hook["scheme"].lower() == "https" else HTTPConnection
    body = json.dumps({**vars(notice), "text": notice.text}).encode()
    with closing(kind(*_server(hook), timeout=TIMEOUT)) as connection:
        connection.request("POST", hook["path"] or "/", body, {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            if not 200 <= response.status < 300:
                raise Undelivered(f"the webhook answered {response.status}")


def _mail(smtp: Smtp, address: str, notice: Notice | Confirmation) -> None:
    domain = smtp.sender.partition("@")[2]
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = smtp.sender, address, notice.subject
    message["Date"], message["Message-ID"] = formatdate(usegmt=True), make_msgid(domain=domain)
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(notice.text, cte="quoted-printable")
    with _connect(smtp, domain) as server:
        if smtp.user:
            if not smtp.tls:
                server.starttls(context=ssl.create_default_context())
            server.login(smtp.user, smtp.password)
        server.send_message(message, smtp.sender, [address])


def _connect(smtp: Smtp, domain: str) -> smtplib.SMTP:
    if smtp.tls:
        return smtplib.SMTP_SSL(smtp.host, smtp.port, domain, timeout=TIMEOUT, context=ssl.create_default_context())
    return smtplib.SMTP(smtp.host, smtp.port, domain, timeout=TIMEOUT)

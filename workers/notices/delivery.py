"""Checks an address, and sends one message to it. Nothing else in staffride sends to another server."""

from config.settings.notices import EMAIL, NoticeSettings
from domain.errors import UnusableInput
from workers.notices.messages import Confirmation, Notice
from workers.notices.transports import smtp
from workers.notices.transports.failures import Undelivered
from workers.notices.transports.webhook import Webhook


def check_address(address: str, settings: NoticeSettings) -> None:
    if hook := Webhook.at(address):
        if not hook.is_among(settings.webhook_hosts):
            allowed = ", ".join(settings.webhook_hosts) or "none"
            raise UnusableInput(f"Webhooks go only to hosts that this server's operator lists. Those are: {allowed}.")
    elif not EMAIL.fullmatch(address):
        raise UnusableInput("Give one email address, such as you@club.example, or a webhook's https:// URL.")
    elif settings.smtp is None:
        raise UnusableInput("This server sends no email. Its operator can set STAFFRIDE_SMTP_URL.")


def is_shared(address: str) -> bool:
    """Whether an address is a chat channel, which the seat's opponent may well read."""
    return bool((hook := Webhook.at(address)) and hook.is_chat)


def send(message: Notice | Confirmation, address: str, settings: NoticeSettings) -> None:
    """Send one message, or raise ``Undelivered``. The address is checked again, since the settings may have changed."""
    try:
        check_address(address, settings)
    except UnusableInput:
        raise Undelivered("refused", "the settings no longer allow its address") from None
    if (hook := Webhook.at(address)) and isinstance(message, Notice):
        hook.post(message, settings.public_url)
    elif settings.smtp:
        smtp.send(settings.smtp, address, message)

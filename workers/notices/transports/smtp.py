"""Sends one email through the operator's mail server."""

import smtplib
import ssl
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from config.settings.notices import Smtp
from workers.notices.messages import Confirmation, Notice
from workers.notices.transports.failures import Undelivered, unreached

TIMEOUT = 30.0
"""Seconds for which the server may be silent. Some hold back their greeting on purpose: Postfix's screen, for six."""
LOOPBACK = ("localhost", "127.0.0.1")
GO_ON, LOGGED_IN = 334, 235


def send(smtp: Smtp, address: str, message: Notice | Confirmation) -> None:
    with ExitStack() as stack:
        with _translating_errors(unreached):
            server = stack.enter_context(closing(_connect(smtp)))
            _secure(server, smtp)
            if smtp.user:
                _log_in(server, smtp)
        with _translating_errors(lambda error: Undelivered("unanswered", type(error).__name__)):
            server.send_message(_email(smtp, address, message), smtp.sender, [address])
        with suppress(OSError):  # The email has been taken, however the parting goes.
            server.quit()


def _email(smtp: Smtp, address: str, message: Notice | Confirmation) -> EmailMessage:
    email = EmailMessage()
    email["From"], email["To"], email["Subject"] = smtp.sender, address, message.subject
    email["Date"], email["Message-ID"] = formatdate(usegmt=True), make_msgid(domain=smtp.domain)
    email["Auto-Submitted"] = "auto-generated"
    email.set_content(message.text, cte="quoted-printable")
    return email


def _connect(smtp: Smtp) -> smtplib.SMTP:
    if smtp.tls:
        context = ssl.create_default_context()
        return smtplib.SMTP_SSL(smtp.host, smtp.port, smtp.domain, timeout=TIMEOUT, context=context)
    return smtplib.SMTP(smtp.host, smtp.port, smtp.domain, timeout=TIMEOUT)


def _secure(server: smtplib.SMTP, smtp: Smtp) -> None:
    """Use STARTTLS if it is offered. If that fails, nothing is sent in the clear instead."""
    server.ehlo_or_helo_if_needed()
    if smtp.tls:
        return
    if server.has_extn("starttls"):
        context = ssl.create_default_context()
        if smtp.host.lower() in LOOPBACK and not smtp.user:
            # No network lies between, and no authority vouches for such a name. Debian's Postfix signs its own.
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        server.starttls(context=context)
        server.ehlo_or_helo_if_needed()
    elif smtp.user:
        raise Undelivered("refused", "the mail server offers no STARTTLS, and a password is sent only over TLS")


def _log_in(server: smtplib.SMTP, smtp: Smtp) -> None:
    """Log in. smtplib takes only ASCII, so anything else is sent from here, in UTF-8 as RFC 4616 has it."""
    if not server.has_extn("auth"):
        raise Undelivered("refused", "the mail server takes no login")
    if (smtp.user + smtp.password).isascii():
        server.login(smtp.user, smtp.password)
        return
    plain = "PLAIN" in server.esmtp_features["auth"].upper().split()
    code, reply = server.docmd("AUTH", "PLAIN" if plain else "LOGIN")
    for answer in [f"\0{smtp.user}\0{smtp.password}"] if plain else [smtp.user, smtp.password]:
        if code == GO_ON:
            code, reply = server.docmd(b64encode(answer.encode(errors="surrogateescape")).decode())
    if code != LOGGED_IN:
        raise smtplib.SMTPAuthenticationError(code, reply)


@contextmanager
def _translating_errors(broken: Callable[[OSError], Undelivered]) -> Iterator[None]:
    """Raise ``Undelivered`` for a reply that refuses, and what ``broken`` gives for a connection that fails."""
    try:
        yield
    except smtplib.SMTPRecipientsRefused as error:
        [(code, _)] = error.recipients.values()
        raise _refusal(code, "the recipient") from None
    except smtplib.SMTPResponseException as error:
        what = "the login" if isinstance(error, smtplib.SMTPAuthenticationError) else "the email"
        raise _refusal(error.smtp_code, what) from None
    except OSError as error:
        raise broken(error) from None


def _refusal(code: int, what: str) -> Undelivered:
    """By RFC 5321, a 4xx reply is a passing failure. The reply's words are left out, since they quote the address."""
    return Undelivered("unavailable" if 400 <= code < 500 else "refused", f"the mail server answered {code} to {what}")

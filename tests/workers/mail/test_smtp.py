"""Email over real TLS, to a mail server on loopback."""

import socket
import ssl
from contextlib import ExitStack
from urllib.parse import quote

import pytest
from aiosmtpd.smtp import AuthResult

from config.settings.notices import notice_settings
from tests.support.certificates import self_signed
from tests.workers.mail.conftest import mail_server
from workers.notices.delivery import send
from workers.notices.messages import Confirmation
from workers.notices.transports.failures import Undelivered

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")

REMOTE = "mail.club.example"


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    return self_signed(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def start(pair, monkeypatch):
    """``start(url)`` gives a server's inbox. Any host's name leads to it, and it knows one login."""

    def check(server, session, envelope, mechanism, given):
        known = given.login in (b"me", b"me@club.example") and given.password.decode() in ("secret", "Séoul 서울")
        return AuthResult(success=known, handled=False)

    def started(url, trusted=True, tls="tls_context", **options):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(*pair)
        inbox = stack.enter_context(mail_server(authenticator=check, **({tls: context} if tls else {}), **options))
        connect = socket.create_connection
        monkeypatch.setattr(socket, "create_connection", lambda _, *rest: connect(("127.0.0.1", inbox.port), *rest))
        monkeypatch.setenv("STAFFRIDE_SMTP_URL", url)
        monkeypatch.setenv("STAFFRIDE_MAIL_FROM", "referee@club.example")
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(pair[0]))
        return inbox

    with ExitStack() as stack:
        yield started


def mail():
    send(Confirmation("https://club.example/"), "su@club.example", notice_settings())


@pytest.mark.parametrize(
    ("url", "options"),
    [
        (f"smtp://{REMOTE}", {}),
        ("smtp://127.0.0.1", {"trusted": False}),
        (f"smtp://me:secret@{REMOTE}", {"auth_required": True}),
        (f"smtp://me@club.example:secret@{REMOTE}:587", {"auth_required": True}),
        (f"smtp://me:Séoul 서울@{REMOTE}", {"auth_required": True}),
        (f"smtp://me:{quote('Séoul 서울')}@{REMOTE}", {"auth_required": True, "auth_exclude_mechanism": ["PLAIN"]}),
        (f"smtps://me:Séoul 서울@{REMOTE}", {"tls": "ssl_context", "auth_require_tls": False}),
    ],
)
def test_an_email_is_encrypted_whenever_it_can_be(start, url, options):
    inbox = start(url, **options)
    mail()
    assert (len(inbox), inbox.encrypted) == (1, True)


@pytest.mark.parametrize(
    ("url", "options", "why"),
    [
        (f"smtp://{REMOTE}", {"trusted": False}, "certificate is not trusted"),
        ("smtp://other.club.example", {}, "not trusted .Hostname mismatch"),
        ("smtp://me:secret@127.0.0.1", {"trusted": False}, "certificate is not trusted"),
        (f"smtp://me:secret@{REMOTE}", {"tls": None, "auth_require_tls": False}, "offers no STARTTLS"),
        (f"smtp://me:wröng@{REMOTE}", {}, "535 to the login"),
    ],
)
def test_nothing_is_sent_to_a_server_that_cannot_be_trusted_or_refuses_the_login(start, url, options, why):
    inbox = start(url, **options)
    with pytest.raises(Undelivered, match=why) as raised:
        mail()
    assert (inbox, raised.value.fault) == ([], "refused")

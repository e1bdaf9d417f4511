import email.policy
import json
import os
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import pytest
from aiosmtpd.controller import Controller

from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from tests.service.conftest import Table
from workers.commands.handler import InlineDispatcher
from workers.notices import outbox

DISCORD, SLACK = "/api/webhooks/223704706495545344/a-b_c", "/services/T0001/B0002/abc"


def last_notice(table):
    return table.get("/mail", "SU").json["last_notice"]


def ask_for(table, address, who="SU"):
    return table.post("/mail", who, json={"address": address})


def link_in(mail):
    return re.search(r"http\S+", mail[1].get_content())[0]


def confirm(table, mail):
    """As the page behind the email's link does."""
    return table.post("/mail/confirmation", None, json={"code": link_in(mail).partition("code=")[2]})


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    """So that no test can write to a server that the developer has set up."""
    for name in list(os.environ):
        if name.startswith("STAFFRIDE_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("STAFFRIDE_PUBLIC_URL", "https://club.example/")


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        yield store


@pytest.fixture
def table(store):
    return Table(create_app(store, InlineDispatcher(store)).test_client(), title="Ours =?utf-8?q?=0ABcc:_x?=")


@pytest.fixture
def posted(monkeypatch):
    """``posted()`` returns once every notice so far has been sent or has failed."""
    with ThreadPoolExecutor(1) as senders:
        monkeypatch.setattr(outbox, "senders", senders)
        monkeypatch.setattr(outbox, "timer", Mock())  # No retry outlives its test.
        yield lambda: senders.submit(bool).result(30)


@pytest.fixture
def later(monkeypatch, posted):
    """``later()`` moves the clock on to the next retry and makes it. It gives the seconds that were waited."""
    waiting, clock, skipped = [], time.time, [0]
    monkeypatch.setattr(outbox.timer, "call_at", lambda *call: waiting.append(call))
    monkeypatch.setattr(time, "time", lambda: clock() + sum(skipped))

    def skip():
        posted()
        if not waiting:
            return None
        due, function, *arguments = waiting.pop(0)
        skipped.append(max(due - time.time(), 0))
        function(*arguments)
        posted()
        return round(skipped[-1])

    return skip


class Inbox(list):
    answer = "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        self.encrypted = server.transport.get_extra_info("ssl_object") is not None
        return self.answer


@contextmanager
def mail_server(**options):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(inbox := Inbox(), hostname="127.0.0.1", port=port, server_hostname="club.example", **options)
    inbox.port = port
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


@pytest.fixture
def inbox(monkeypatch):
    with mail_server() as inbox:
        monkeypatch.setenv("STAFFRIDE_SMTP_URL", f"smtp://127.0.0.1:{inbox.port}")
        monkeypatch.setenv("STAFFRIDE_MAIL_FROM", "referee@club.example")
        yield inbox


class Hook(BaseHTTPRequestHandler):
    """Gives the server's ``answers`` in turn, each a status or ``None`` to hang up, and then judges each request."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append((self.path, body))
        self.server.awake.wait(30)
        if status := self.server.answers.pop(0) if self.server.answers else self.judge(body):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            if status == 429:
                self.send_header("Retry-After", self.server.retry_after)
            self.end_headers()

    def judge(self, body):
        """As Discord's documents say. Slack takes a text of any length, so here its advice is the limit."""
        if self.path.startswith(DISCORD):
            if not re.match(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"] or ""):
                return 403
            return 200 if 0 < len(body.get("content", "").encode("utf-16-le")) // 2 <= 2000 else 400
        if self.path == SLACK:
            return 200 if 0 < len(body.get("text", "")) <= 4000 else 400
        return 307 if self.path == "/moved" else 204

    def log_message(self, *_):
        pass


@pytest.fixture
def hook(monkeypatch):
    """A web server on loopback, which the operator has listed."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.calls, server.awake, server.url = [], threading.Event(), f"http://127.0.0.1:{server.server_port}"
        server.answers, server.retry_after = [], "30"
        server.awake.set()
        monkeypatch.setenv("STAFFRIDE_WEBHOOK_HOSTS", f"127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.awake.set()
        server.shutdown()

import email.policy
import json
import os
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller

from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from tests.service.conftest import Table
from workers.commands.handler import InlineDispatcher
from workers.notices import outbox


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
        yield lambda: senders.submit(bool).result(30)


@pytest.fixture
def inbox(monkeypatch):
    class Inbox(list):
        answer = "250 OK"

        async def handle_DATA(self, server, session, envelope):
            self.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
            return self.answer

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Controller(inbox := Inbox(), hostname="127.0.0.1", port=port, server_hostname="club.example")
    server.start()
    monkeypatch.setenv("STAFFRIDE_SMTP_URL", f"smtp://127.0.0.1:{port}")
    monkeypatch.setenv("STAFFRIDE_MAIL_FROM", "referee@club.example")
    yield inbox
    server.stop()


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        self.server.awake.wait(30)
        self.send_response(307 if self.path == "/moved" else 204)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hook(monkeypatch):
    """A web server on loopback, which the operator has listed."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.calls, server.awake, server.url = [], threading.Event(), f"http://127.0.0.1:{server.server_port}"
        server.awake.set()
        monkeypatch.setenv("STAFFRIDE_WEBHOOK_HOSTS", f"127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.awake.set()
        server.shutdown()

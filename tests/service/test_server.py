"""A real server process, and how it is set up."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from waitress.server import create_server
from werkzeug import Response

from domain.errors import UnusableInput
from service.connections import MOST_KEPT, Connection
from service.server import serve
from service.wiring import open_store
from workers.jobs.processes.child import allow_open_files


def call(server, path, body=None, token=None, key=None):
    headers = ({"Authorization": f"Bearer {token}"} if token else {}) | ({"Idempotency-Key": key} if key else {})
    request = Request(f"{server.url}/api/v1{path}", None if body is None else json.dumps(body).encode(), headers)
    try:
        response = build_opener(ProxyHandler({})).open(request, timeout=30)
    except HTTPError as refusal:
        response = refusal
    with response:
        return response.status, json.load(response)


def new_game(server):
    """The game, and the arguments to ``call`` for its first order."""
    _, made = call(server, "/games", {"game": "coree1950", "scenario": 1})
    path, token = f"/games/{made['id']}", made["seats"]["NO"]
    order = call(server, f"{path}/orders", token=token)[1]["orders"][0]
    return made, (f"{path}/commands", {"order": order, "expected": made["position"]}, token)


@pytest.mark.slow
def test_the_examples_are_listed_and_read_only(own_server):
    with own_server("--examples") as server:
        examples = [row for row in call(server, "/games")[1]["games"] if row["read_only"]]
        assert len(examples) >= 2
        for row in examples:
            assert call(server, f"/games/{row['id']}")[1]["position"] == row["position"]


def test_no_token_reaches_the_database_or_the_log(own_server):
    with own_server() as server:
        made, order = new_game(server)
        call(server, *order)
        _, joined = call(server, f"/games/{made['id']}/join", {}, made["seats"]["NO"])
        assert call(server, *order)[0] == 401
        assert made["id"] in server.log.read_text()
        written = b"".join(file.read_bytes() for file in server.database.parent.iterdir())
    tokens = [*made["seats"].values(), made["spectator"], joined["token"]]
    assert [token for token in tokens if token.encode() in written] == []


def test_sigterm_stops_the_server_cleanly(own_server):
    with own_server() as server:
        new_game(server)
    assert server.process.returncode == 0


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(UnusableInput, match=f"port {port}"):
            serve("127.0.0.1", port)


@pytest.mark.parametrize(
    ("setting", "file"),
    [("sqlite:///a b/g.db", "a b/g.db"), ("sqlite:///~/g.db", "home/g.db"), ("", "data/staffride/games.sqlite3")],
)
def test_the_setting_names_the_file(tmp_path, monkeypatch, setting, file):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("STAFFRIDE_STORE", setting)
    open_store().close()
    assert (tmp_path / file).is_file()


@pytest.mark.parametrize("setting", ["games.db", "sqlite:///", "sqlite:///:memory:", "sqlite:///.", "mysql://a:pw@b"])
def test_a_setting_that_names_no_file_is_refused_without_quoting_a_password(monkeypatch, setting):
    monkeypatch.setenv("STAFFRIDE_STORE", setting)
    with pytest.raises(UnusableInput, match="STAFFRIDE_STORE") as refused:
        open_store()
    assert "a:pw" not in str(refused.value)


def test_opening_a_store_loads_neither_flask_nor_plotly():
    script = "import sys, service.wiring; print({'flask', 'plotly'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_a_repeated_check_for_news_follows_the_game_and_the_readers_token(own_server):
    with own_server() as server:
        made, order = new_game(server)
        game, invitation = f"/games/{made['id']}", made["seats"]["NO"]

        def twice(token):
            first, again = (call(server, f"{game}/news", token=token) for _ in range(2))
            assert first == again
            return first[1] if first[0] == 200 else first[0]

        assert [twice(invitation), twice("wrong")] == [{"position": made["position"], "comments": 0}, 401]
        position = call(server, *order)[1]["position"]
        assert twice(invitation) == {"position": position, "comments": 0}
        call(server, f"{game}/commentary", {"kind": "note", "at": 1, "data": {"text": "Good luck"}}, invitation)
        assert twice(invitation) == {"position": position, "comments": 1}
        joined = call(server, f"{game}/join", {}, invitation)[1]
        assert [twice(invitation), twice(joined["token"])["position"]] == [401, joined["position"]]


def test_500_open_pages_are_served_and_the_next_visitor_too(own_server):
    allow_open_files(4000)
    with own_server() as server, ExitStack() as stack:
        made, _ = new_game(server)
        address, bearer = urlsplit(server.url).netloc, {"Authorization": f"Bearer {made['spectator']}"}
        pages = [stack.enter_context(closing(HTTPConnection(address, timeout=30))) for _ in range(500)]
        for page in pages:
            page.connect()
        for page in pages:
            page.request("GET", f"/api/v1/games/{made['id']}/news", headers=bearer)
            assert json.load(page.getresponse())["position"] == made["position"]
        assert sum(page.sock is not None for page in pages) <= MOST_KEPT
        assert call(server, "/health")[0] == 200


def test_at_the_limit_the_longest_silent_connection_makes_way_for_a_visitor():
    server = create_server(Response("here"), host="127.0.0.1", port=0, connection_limit=10)
    server.channel_class = Connection
    with ExitStack() as stack:
        stack.callback(server.close)
        stack.callback(server.task_dispatcher.shutdown)
        address = ("127.0.0.1", server.effective_port)
        silent = [stack.enter_context(socket.create_connection(address, 5)) for _ in range(20)]
        silent[-1].sendall(b"GET / HTTP/1.0\r\n\r\n")
        for _ in range(30):
            server.asyncore.loop(timeout=0.01, map=server._map, count=1)
        assert silent[-1].recv(1000).startswith(b"HTTP/1.0 200")
        assert silent[0].recv(1) == b""

"""No route does heavy work in the web process, and a job stops when its sender leaves."""

import re
import socket
import threading
from contextlib import ExitStack
from importlib.resources import files
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from benchmarks.speed.games import put, whole_game
from replay.log.sqlite.store import SqliteStore
from replay.projection.stored_game import StoredGame
from service.api.support import viewing
from service.app import create_app
from tests.workers.queue.club import eventually
from workers.commands.handler import InlineDispatcher
from workers.commands.messages import BotTurn, Order
from workers.jobs import live
from workers.jobs.dispatcher import CLIENT, JobDispatcher
from workers.jobs.queue import WAITED_FOR
from workers.jobs.work import InlineRunner, JobFailed

pytestmark = pytest.mark.slow

LENGTH, MOST_READ = 2000, 500
"""The events in the game, and the most of them that a request may read outside a job."""
SWAPS_TOKEN = ("/join", "/token")
AGAINST_A_BOT = {"game": "coree1950", "scenario": "1", "bots": {"NO": "general"}}
QUERY = {"remedy": "rewind 30", "order": "end", "at": 1900, "limit": 100}


class Counting(SqliteStore):
    read = 0

    def lines(self, *arguments):
        lines = super().lines(*arguments)
        self.read += len(lines)
        return lines


class Refusing:
    def run(self, call, channels):
        raise JobFailed("It is a job.")


class Noting:
    def __init__(self, store):
        self.inline, self.calls = InlineRunner(store), []

    def run(self, call, channels):
        self.calls.append(call)
        return self.inline.run(call, channels)


@pytest.fixture
def store(tmp_path):
    store = Counting(tmp_path / "games.sqlite3")
    put(store, "g", whole_game()[:LENGTH])
    yield store
    store.close()


def test_no_route_reads_a_whole_log_outside_a_job(store):
    """Whatever is heavy with a stored game begins by reading its log. A new route is tried without being listed."""
    for seats in (None, (), ["NO"]):
        StoredGame.open(store, "g", seats).match()
    app, read = create_app(store, InlineDispatcher(store), Refusing()), {}
    for rule in app.url_map.iter_rules():
        url = re.sub(r"<[^>]+>", "2", rule.rule.replace("<game_id>", "g"))
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            store.read = 0
            headers = {"Authorization": f"Bearer {'SU' if url.endswith(SWAPS_TOKEN) else 'NO'}"}
            app.test_client().open(url, method=method, headers=headers, query_string=QUERY, json={}, buffered=True)
            read[method, url] = store.read
    assert read["GET", "/api/v1/games/g/events"] >= QUERY["limit"]
    assert {route: count for route, count in read.items() if count > MOST_READ} == {}


def test_a_page_loads_whole_while_the_queue_is_full_and_its_heavy_parts_are_jobs(store, monkeypatch):
    monkeypatch.setattr(viewing, "SNAPSHOT_SURFACES_EVERY", 500)
    app = create_app(store, InlineDispatcher(store), runner := Noting(store))
    ranges = {"around=900": 40, "after=1999": 1, "upto=250": 250, "upto=250&comments=0": 250}
    with ExitStack() as places:
        for client in range(WAITED_FOR.most):
            places.enter_context(app.extensions["staffride"].jobs.place(str(client)))
        frames = {query: app.test_client().get(f"/api/v1/games/g/replay?{query}").json["frames"] for query in ranges}
    assert {query: len(some) for query, some in frames.items()} == ranges
    assert [call.task.__name__ for call in runner.calls] == ["take_snapshots", *["draw_frames"] * 3]


def test_one_address_cannot_hold_every_thread_with_a_pages_requests(store):
    app = create_app(store, InlineDispatcher(store))
    with ExitStack() as places:
        for _ in range(live.WAITED_FOR.most_each):
            places.enter_context(app.extensions["staffride"].live.place("10.0.0.1"))
        statuses = [
            app.test_client().get(f"/api/v1/games/g/{path}", environ_base={"REMOTE_ADDR": address}).status_code
            for address in ("10.0.0.1", "10.0.0.2")
            for path in ("orders", "replay?after=1999")
        ]
    assert statuses == [429, 429, 200, 200]


def test_on_sqlite_a_bots_turn_and_a_dispute_are_live_jobs_and_play_is_not(store):
    client = create_app(store, JobDispatcher(store, live.live_queue(runner := Noting(store)))).test_client()
    made = client.post("/api/v1/games", json=AGAINST_A_BOT).json
    assert store.head(made["id"]).waiting == "SU"
    url, headers = f"/api/v1/games/{made['id']}", {"Authorization": f"Bearer {made['seats']['SU']}"}
    for order in (client.get(f"{url}/orders", headers=headers).json["orders"][0], "Undo", "resign"):
        body = {"order": order, "expected": store.head(made["id"]).position}
        client.post(f"{url}/commands", json=body, headers=headers)
    assert store.head(made["id"]).result["winner"] == "NO"
    commands = [call.arguments[0] for call in runner.calls]
    assert commands[0] == BotTurn(made["id"])
    assert [command.order for command in commands if isinstance(command, Order)] == ["resign"]


def test_a_bots_failure_does_not_fail_the_command_before_it_and_the_list_of_orders_tries_again(store):
    client = create_app(store, JobDispatcher(store, live.live_queue(Refusing()))).test_client()
    made = client.post("/api/v1/games", json=AGAINST_A_BOT)
    assert (made.status_code, store.head(made.json["id"]).bot_due) == (201, True)
    client = create_app(store, JobDispatcher(store, live.live_queue(InlineRunner(store)))).test_client()
    headers = {"Authorization": f"Bearer {made.json['seats']['SU']}"}
    assert client.get(f"/api/v1/games/{made.json['id']}/orders", headers=headers).json["waiting"] == "SU"


def test_with_too_many_waiting_a_command_is_answered_at_once_and_its_bot_plays_once(store):
    release, runner = threading.Event(), Noting(store)
    queue = live.live_queue(SimpleNamespace(run=lambda *job: release.wait(30) and runner.run(*job)))
    dispatcher = JobDispatcher(store, queue)
    with ExitStack() as places:
        for _ in range(live.WAITED_FOR.most_each):
            places.enter_context(queue.place(CLIENT))
        game_id = create_app(store, dispatcher).test_client().post("/api/v1/games", json=AGAINST_A_BOT).json["id"]
        dispatcher.dispatch(BotTurn(game_id))
        assert store.head(game_id).bot_due
    release.set()
    dispatcher.dispatch(BotTurn(game_id))
    assert (store.head(game_id).waiting, len(runner.calls)) == ("SU", 1)


def test_an_upload_whose_sender_leaves_is_stopped_and_stores_nothing(own_server, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    record = files("examples").joinpath("bot-game.txt").read_bytes()
    with own_server() as server:
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as sender:
            sender.sendall(b"POST /api/v1/imports HTTP/1.1\r\nContent-Length: %d\r\n\r\n%b" % (len(record), record))
            eventually(lambda: any(temporary.iterdir()))  # The job's folder, which lasts as long as it runs.
        eventually(lambda: not any(temporary.iterdir()))
        assert "ERROR" not in server.log.read_text()
    store = SqliteStore(server.database)
    assert store.games(9, unlisted=True).listings == []
    store.close()

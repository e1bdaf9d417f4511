"""No route does heavy work in the web process, and a job stops when its sender leaves."""

import re
import socket
from contextlib import ExitStack
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from benchmarks.speed.games import put, whole_game
from replay.log.sqlite.store import SqliteStore
from replay.projection.stored_game import StoredGame
from service.api.support import viewing
from service.app import create_app
from tests.workers.queue.club import eventually
from workers.commands.handler import InlineDispatcher
from workers.jobs.queue import MOST_WAITED_FOR
from workers.jobs.work import InlineRunner, JobFailed

pytestmark = pytest.mark.slow

LENGTH, MOST_READ = 2000, 500
"""The events in the game, and the most of them that a request may read outside a job."""
SWAPS_TOKEN = ("/join", "/token")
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
    headers = {"Authorization": "Bearer NO"}
    app.test_client().get("/api/v1/games/g/orders", headers=headers)  # A process looks for an invitation's seals once.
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
    jobs = []

    class Noting(InlineRunner):
        def run(self, call, channels):
            jobs.append(call.task.__name__)
            return super().run(call, channels)

    app = create_app(store, InlineDispatcher(store), Noting(store))
    ranges = {"around=900": 40, "after=1999": 1, "upto=250": 250, "upto=250&comments=0": 250}
    with ExitStack() as places:
        for client in range(MOST_WAITED_FOR):
            places.enter_context(app.extensions["staffride"].jobs.place(str(client)))
        frames = {query: app.test_client().get(f"/api/v1/games/g/replay?{query}").json["frames"] for query in ranges}
    assert {query: len(some) for query, some in frames.items()} == ranges
    assert jobs == ["take_snapshots", "draw_frames"]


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

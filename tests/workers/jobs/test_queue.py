"""The queue's bounds, and that no heavy route gets round them."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from service.app import create_app
from tests.service.conftest import Table
from tests.workers.queue.club import eventually
from workers.commands.handler import InlineDispatcher
from workers.jobs.queue import MOST_LONG, MOST_WAITED_FOR
from workers.jobs.work import InlineRunner

pytestmark = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)


class Held:
    """A runner that holds every export until it is released."""

    def __init__(self, store):
        self.inline, self.held, self.release = InlineRunner(store), [], threading.Event()

    def run(self, call, channels):
        if call.task.__name__ == "export_game":
            self.held.append(call)
            assert self.release.wait(60)
        return self.inline.run(call, channels)


def test_exports_wait_their_turn_while_orders_and_ledgers_go_on(store):
    app = create_app(store, InlineDispatcher(store), runner := Held(store))
    table = Table(app.test_client(), public=True)
    with ThreadPoolExecutor(10) as pool:
        try:
            url = f"/api/v1/games/{table.id}/export"
            exports = [pool.submit(app.test_client().get, url, buffered=True) for _ in range(10)]
            eventually(lambda: len(runner.held) >= MOST_LONG)
            assert [table.order().status_code, table.get("/luck").status_code] == [200, 200]
            assert len(runner.held) == MOST_LONG
        finally:
            runner.release.set()
    assert [export.result().status_code for export in exports] == [200] * 10


def test_every_heavy_route_is_refused_while_the_queue_is_full(store):
    app = create_app(store, InlineDispatcher(store))
    table = Table(app.test_client())
    picture = {"kind": "picture", "at": 1, "data": {"content": "AAAA"}}
    with ExitStack() as places:
        for _ in range(MOST_WAITED_FOR):
            places.enter_context(app.extensions["staffride"].jobs.place())
        answers = [table.get(path) for path in ("/export", "/export?format=pdf", "/paragraphs", "/luck", "/findings")]
        answers += [table.post("/commentary", json=picture), table.post("/copies")]
        answers += [table.client.post("/api/v1/imports", data=b"Game: coree1950")]
        assert [(answer.status_code, answer.headers.get("Retry-After")) for answer in answers] == [(429, "10")] * 8
        assert table.order().status_code == 200
    assert table.get("/export").status_code == 200

"""The queue's bounds, and how clients share it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from service.app import create_app
from tests.service.conftest import Table
from tests.workers.queue.club import eventually
from workers.commands.handler import InlineDispatcher
from workers.jobs.queue import JobQueue
from workers.jobs.work import Abandoned, InlineRunner

on_sqlite = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)


class Held:
    """A runner that holds every export until it is released."""

    def __init__(self, store):
        self.inline, self.held, self.release = InlineRunner(store), [], threading.Event()

    def run(self, call, channels):
        if call.task.__name__ == "export_game":
            self.held.append(call)
            assert self.release.wait(60)
        return self.inline.run(call, channels)


@on_sqlite
@pytest.mark.parametrize(("addresses", "running"), [(1, 1), (5, 2)])
def test_ten_exports_wait_their_turn_while_orders_and_ledgers_go_on(store, addresses, running):
    app = create_app(store, InlineDispatcher(store), runner := Held(store))
    table, jobs = Table(app.test_client(), public=True), app.extensions["staffride"].jobs

    def export(number):
        sender = {"REMOTE_ADDR": f"127.0.0.{1 + number % addresses}"}
        return app.test_client().get(f"/api/v1/games/{table.id}/export", environ_base=sender, buffered=True)

    with ThreadPoolExecutor(10) as pool:
        try:
            exports = pool.map(export, range(10))
            eventually(lambda: len(runner.held) + len(jobs._waiting) == 10)
            assert [table.order().status_code, table.get("/luck").status_code] == [200, 200]
            assert len(runner.held) == running
        finally:
            runner.release.set()
    assert [export.status_code for export in exports] == [200] * 10


@on_sqlite
def test_one_address_cannot_fill_the_queue_and_a_full_one_takes_orders(store):
    app = create_app(store, InlineDispatcher(store))
    table, jobs = Table(app.test_client()), app.extensions["staffride"].jobs
    other = {"environ_base": {"REMOTE_ADDR": "127.0.0.2"}}
    picture = {"kind": "picture", "at": 1, "data": {"content": "AAAA"}}
    with ExitStack() as places:
        for _ in range(12):
            places.enter_context(jobs.place("127.0.0.1"))
        answers = [table.get("/export?format=pdf"), table.post("/commentary", json=picture)]
        answers += [table.client.post("/api/v1/imports", data=b"Game: coree1950")]
        assert table.get("/luck", **other).status_code == 200
        for _ in range(4):
            places.enter_context(jobs.place("127.0.0.3"))
        answers += [table.get("/luck", **other)]
        assert [(answer.status_code, answer.headers.get("Retry-After")) for answer in answers] == [(429, "10")] * 4
        assert table.order().status_code == 200
    assert table.get("/export", buffered=True).status_code == 200


def test_clients_take_turns_and_one_that_leaves_loses_its_turn():
    jobs, begun, left = JobQueue(InlineRunner(None)), [], threading.Event()
    may_end = {name: threading.Event() for name in ("a1", "b1", "a2", "b2", "gone", "c1")}

    def task(work, name):
        begun.append(name)
        assert may_end[name].wait(60)

    with ThreadPoolExecutor(6) as pool:
        asked = {}
        for name in may_end:
            asked[name] = pool.submit(
                jobs.run, task, name, client=name[0], gone=left.is_set if name == "gone" else bool
            )
            eventually(lambda: len(begun) + len(jobs._waiting) == len(asked))
        left.set()
        assert isinstance(asked["gone"].exception(60), Abandoned)
        may_end["a1"].set()
        eventually(lambda: len(begun) == 3)
        third = begun[2]
        for event in may_end.values():
            event.set()
    assert (third, "gone" in begun) == ("c1", False)

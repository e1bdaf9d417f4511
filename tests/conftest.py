"""Fixtures that several folders of tests share."""

import gc
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore
from replay.projection import stored_game
from tests.support.browser import launch
from tests.support.redis_server import RedisServer

STAFFRIDE = Path(sys.executable).with_name("staffride")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: a soak, a chaos run or a walk through a whole game, for `make test-slow`")
    config.addinivalue_line("markers", "smoke: one of the few browser tests that `make test` runs")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Opening a page costs seconds, so a browser test is slow unless it is marked ``smoke``."""
    for item in items:
        if "chromium" in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Keep the garbage collector from searching the modules and the thousands of collected tests again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def close_snapshots(monkeypatch):
    """A test's short game then passes several of them."""
    monkeypatch.setattr(stored_game, "SNAPSHOT_EVERY", 100)


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(shared_redis):
    """An empty Redis. Later tests use the same server, so one that stops or resets it needs a ``RedisServer``."""
    shared_redis.run("FLUSHALL")
    return shared_redis.url


@pytest.fixture(params=["sqlite", "redis"])
def connect(request, tmp_path):
    """Each call opens another connection to one store, empty at first. A new kind of store joins the tests here."""
    url = request.getfixturevalue("redis_url") if request.param == "redis" else None
    opened = []

    def open_one():
        opened.append(RedisStore(url) if url else SqliteStore(tmp_path / "games.sqlite3"))
        return opened[-1]

    yield open_one
    for store in opened:
        store.close()


@pytest.fixture
def store(connect):
    return connect()


@dataclass(frozen=True)
class Server:
    url: str
    """With no slash at its end."""
    database: Path
    log: Path
    process: subprocess.Popen


@contextmanager
def serving(folder, *options):
    database, log = folder / "games.sqlite3", folder / "server.log"
    environment = {**os.environ, "STAFFRIDE_STORE": f"sqlite:///{database}"}
    with log.open("a") as errors:
        command = [STAFFRIDE, "serve", "--port", "0", *options]
        process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True)
    with closing(process.stdout):
        try:
            found = next(filter(None, (re.search(r"http://[^/\s]+", line) for line in process.stdout)), None)
            assert found, f"The server did not start:\n{log.read_text()}"
            yield Server(found[0], database, log, process)
        finally:
            process.terminate()
            process.wait(30)


@pytest.fixture
def own_server(tmp_path):
    """``with own_server(*options) as server`` runs a server that a test may stop, always on the same file."""
    return partial(serving, tmp_path)


@pytest.fixture(scope="session")
def chromium():
    """Playwright can be started only once in a process, so every test gets its browser from here."""
    with sync_playwright() as playwright:
        yield launch(playwright)

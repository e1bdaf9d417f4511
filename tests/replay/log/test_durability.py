"""A store that could lose an order, or cannot take one, says so."""

import os
import re
import resource
import shutil
import subprocess
from contextlib import closing
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from replay.log.redis.durability import NotDurable
from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from tests.conftest import STAFFRIDE
from tests.replay.log.test_store_contract import add
from tests.support.paths import ROOT
from tests.support.redis_server import RedisServer
from workers.commands.handler import InlineDispatcher

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples/rulebook-example.txt"
DEFAULTS = ("--appendonly", "no", "--appendfsync", "everysec")


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


def run(server, *arguments, **settings):
    environment = {**os.environ, "STAFFRIDE_STORE": server.url, **settings}
    return subprocess.run([STAFFRIDE, *arguments], env=environment, capture_output=True, text=True, timeout=60)


def client_of(store):
    return create_app(store, InlineDispatcher(store)).test_client()


def health(store):
    response = client_of(store).get("/api/v1/health")
    return response.status_code, response.json.get("detail", "")


@pytest.mark.parametrize(
    "setting",
    ["appendonly no", "appendfsync everysec", "no-appendfsync-on-rewrite yes", "maxmemory-policy allkeys-lru"],
)
def test_a_redis_that_can_forget_takes_no_write_until_the_advice_is_followed(server, setting):
    store = RedisStore(server.url, vouched=True)
    server.run("CONFIG", "SET", *setting.split())
    with pytest.raises(NotDurable, match=f"has '{setting}'") as refusal:
        add(store, 0)
    assert store.head("g") is None
    [advice] = re.findall("CONFIG SET .*", str(refusal.value))
    server.run(*advice.split())
    add(store, 0)


@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("worker",), ("import", EXAMPLE)], ids=lambda c: c[0])
def test_nothing_that_writes_starts_on_the_defaults_of_redis(tmp_path, command):
    with RedisServer(tmp_path, *DEFAULTS) as server:
        done = run(server, *command)
        assert (done.returncode, done.stdout, server.run("DBSIZE")) == (2, "", 0)
    assert "--appendonly yes --appendfsync always" in done.stderr


def test_a_restart_that_drops_the_settings_stops_writes_but_not_a_backup(server):
    store = RedisStore(server.url)
    assert run(server, "import", EXAMPLE).returncode == 0
    server.run("SAVE")
    server.kill()
    server.start(*DEFAULTS)
    assert client_of(store).post("/api/v1/games", json={"game": "coree1950"}).status_code == 503
    assert health(store)[0] == 503
    assert run(server, "backup", "-o", "-").stderr == "Backed up 1 game.\n"


@pytest.mark.parametrize(
    "hiding", [("--rename-command", "CONFIG", ""), ["--user", "default", "on", "nopass", "~*", "+@all", "-config"]]
)
def test_a_redis_that_hides_its_settings_needs_the_operators_word(tmp_path, hiding):
    with RedisServer(tmp_path, *hiding) as server:
        refused = run(server, "import", EXAMPLE)
        assert (refused.returncode, "STAFFRIDE_REDIS_DURABLE=yes" in refused.stderr) == (2, True)
        assert run(server, "import", EXAMPLE, STAFFRIDE_REDIS_DURABLE="yes").returncode == 0


def test_health_fails_while_redis_is_all_but_full(server):
    store = RedisStore(server.url)
    used = store.connection.info("memory")["used_memory"]
    server.run("CONFIG", "SET", "maxmemory", used + 700_000)
    assert health(store) == (503, "The store cannot be used just now (Redis is full). Try again.")
    server.run("CONFIG", "SET", "maxmemory", used + 7_000_000)
    assert health(store)[0] == 200


def test_health_fails_on_a_full_disk_before_any_write_has(tmp_path, monkeypatch):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
        assert health(store) == (503, "The store cannot be used just now (its disk is full). Try again.")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a process that is running")
def test_health_fails_under_a_quota_and_recovers_by_itself(own_server):
    def status(path, body=None):
        try:
            with urlopen(Request(f"{server.url}/api/v1{path}", body, {"Content-Type": "application/json"})) as answer:
                return answer.status
        except HTTPError as refusal:
            with refusal:
                return refusal.code

    with own_server() as server:
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (80_000, usual[1]))
        assert 503 in [status("/games", b'{"game": "coree1950"}') for _ in range(3)]
        assert status("/health") == 503
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert [status("/health"), status("/games", b'{"game": "coree1950"}')] == [200, 201]

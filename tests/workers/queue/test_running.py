"""The commands that an operator runs."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import Request, urlopen

import pytest

from domain.games import PLAYABLE
from tests.conftest import STAFFRIDE
from tests.support.paths import ROOT
from tests.support.redis_server import RedisServer

FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "club.example", "X-Forwarded-For": "192.0.2.7"}


def run(*command, **settings):
    return subprocess.run(command, env={**os.environ, **settings}, capture_output=True, text=True, timeout=60)


@contextmanager
def serving(*command, **settings):
    """Gives the service's address and what was printed before it. Stops it as Ctrl-C in a terminal would."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "start_new_session": True}
    # A shell starts a background job with Ctrl-C ignored, and its children inherit that.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, env={**os.environ, **settings}, cwd=ROOT, **options) as process:
        try:
            said = ""
            while not (found := re.search(r"serving at (\S+)", said)):
                said += (line := process.stdout.readline())
                assert line, said
            yield found[1], said
        finally:
            os.killpg(process.pid, signal.SIGINT)
            # Every process that was started holds this pipe, so its end is the end of them all.
            assert "Traceback" not in process.communicate(timeout=60)[0]


def ask(url, body=None, headers=()):
    data = body and json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json", **dict(headers)})) as response:
        return json.load(response)


@pytest.mark.slow
def test_make_run_redis_starts_everything_keeps_its_data_and_stops_on_ctrl_c(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    make = ("make", "--old-file=.venv/.installed", "run-redis", f"PORT={port}", f"REDIS_DATA={tmp_path}")
    with serving(*make, f"BIN={STAFFRIDE.parent}") as (url, said):
        assert (url, "WARNING" in said) == (f"http://127.0.0.1:{port}/", False)
        assert ask(f"{url}api/v1/health")["workers"] == 2
        made = ask(f"{url}api/v1/games", {"game": "coree1950"})
        second = run(sys.executable, "-m", "service.launcher", "--port", "0", "--folder", tmp_path)
        assert "Another Redis is using" in second.stderr
        store = (tmp_path / "url").read_text()
        assert run(STAFFRIDE, "verify", made["id"], STAFFRIDE_STORE=store).returncode == 0
    assert "out of reach" in run(STAFFRIDE, "verify", made["id"], STAFFRIDE_STORE=store).stderr
    assert any(made["id"].encode() in path.read_bytes() for path in tmp_path.rglob("*.aof"))


def test_without_redis_server_the_launcher_says_where_to_get_it(tmp_path):
    done = run(sys.executable, "-m", "service.launcher", "--port", "0", "--folder", tmp_path, PATH=str(tmp_path))
    assert done.returncode == 1
    assert all(source in done.stderr for source in ("apt-get", "conda-forge"))


@pytest.mark.slow
def test_the_service_needs_no_worker_for_its_examples(tmp_path):
    command = (STAFFRIDE, "serve", "--examples", "--port", "0")
    with (
        RedisServer(tmp_path) as redis,
        serving(*command, STAFFRIDE_STORE=redis.url) as (url, _),
    ):
        assert {game["game"] for game in ask(f"{url}api/v1/games")["games"]} == {*PLAYABLE, "open-table"}


@pytest.mark.parametrize(("proxy", "believed"), [("127.0.0.1", True), ("", False)])
def test_only_a_trusted_proxy_sets_the_address_in_links(tmp_path, proxy, believed):
    settings = {"STAFFRIDE_STORE": f"sqlite:///{tmp_path}/games", "STAFFRIDE_TRUSTED_PROXY": proxy}
    with serving(STAFFRIDE, "serve", "--port", "0", **settings) as (url, _):
        link = ask(f"{url}api/v1/games", {"game": "coree1950"}, FORWARDED)["links"]["NO"]
        assert link.startswith("https://club.example/games/" if believed else url)
        if believed:
            assert ask(f"{url}api/v1/games", {"game": "coree1950"}, FORWARDED | {"Origin": "https://club.example"})[
                "id"
            ]
        assert ask(f"{url}api/v1/health") == {"status": "ok", "store": "sqlite", "workers": None, "queues": {}}


def test_a_worker_on_sqlite_says_that_none_is_needed(tmp_path):
    done = run(STAFFRIDE, "worker", STAFFRIDE_STORE=f"sqlite:///{tmp_path}/games")
    assert done.returncode == 2
    assert "needs no worker" in done.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["verify", ROOT / "examples/rulebook-example.txt"]])
def test_reading_commands_load_none_of_the_services_libraries(arguments):
    done = run(STAFFRIDE, *arguments, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, loaded & {"click", "flask", "plotly", "redis", "rq"}) == (0, {"click"})

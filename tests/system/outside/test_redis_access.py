"""Starting on a real Redis that has TLS and users, as the manual sets it up."""

import re
import socket

import pytest
from click.testing import CliRunner

from replay.log.redis.access import COMMANDS, RULES
from replay.log.redis.store import RedisStore
from service.cli import main
from service.wiring import start_redis
from tests.manual.pages import blocks
from tests.support.certificates import self_signed
from tests.support.paths import ROOT
from tests.support.redis_server import RedisServer
from tests.workers.queue.club import Club

[ACL_LINE] = blocks(ROOT / "docs/server/club.md", "redis")
NEEDED = {*" ".join(COMMANDS.values()).split(), "MULTI", "EXEC"}


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    certificate, key = self_signed(folder)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        files = ("--tls-cert-file", certificate, "--tls-key-file", key, "--tls-ca-cert-file", certificate)
        server = RedisServer(folder, "--tls-port", str(port), *files)
    server.tls_url = f"rediss://staffride:PASSWORD@127.0.0.1:{port}/1?ssl_ca_certs={certificate}"
    server.tls_url += f"&ssl_certfile={certificate}&ssl_keyfile={key}"
    with server:
        yield server


@pytest.fixture
def redis(secured, monkeypatch):
    secured.run("ACL", "DELUSER", "staffride")
    secured.run(*ACL_LINE.split())
    secured.run("FLUSHALL")
    monkeypatch.setenv("STAFFRIDE_STORE", secured.tls_url)
    return secured


def refusal():
    """What both commands say as they refuse to start."""
    serve, worker = (CliRunner().invoke(main, command) for command in (["serve", "--port", "0"], ["worker"]))
    assert (serve.exit_code, worker.exit_code, serve.stderr) == (2, 2, worker.stderr)
    assert not re.search("just now|:PASSWORD@127", serve.stderr)
    return serve.stderr


@pytest.mark.parametrize(
    ("part", "instead", "named"),
    [
        ("ssl_ca_certs=[^&]+&", "", "certificate is not trusted: self.signed"),
        ("127.0.0.1", "localhost", "certificate is not trusted: Hostname mismatch"),
        ("ssl_ca_certs=[^&]+", "ssl_ca_certs=missing.pem", "'missing.pem' as ssl_ca_certs"),
        ("PASSWORD", "guess", "refuses the user name or password"),
    ],
)
def test_a_url_that_can_never_work_is_named(redis, monkeypatch, part, instead, named):
    monkeypatch.setenv("STAFFRIDE_STORE", re.sub(part, instead, redis.tls_url))
    assert re.search(named, refusal())


@pytest.mark.parametrize(
    ("rules", "lacking"),
    [
        ("resetkeys ~staffride:*", "~rq:*"),
        ("resetkeys ~staffride:* %R~rq:*", "~rq:*"),
        ("resetkeys", "~staffride:* ~rq:*"),
        ("-@scripting", "+script|load +eval +evalsha"),
        ("-ping -info -xadd", "+ping +info +xadd"),
        ("-multi", "+multi"),
        ("-exec", "+exec"),
        ("-select", "+select"),
    ],
)
def test_what_a_user_lacks_is_named_and_nothing_is_written(redis, rules, lacking):
    redis.run("ACL", "SETUSER", "staffride", *rules.split())
    assert f"lacks {lacking}, so" in refusal()
    assert redis.run("INFO", "keyspace") == {}


def test_each_command_is_checked_for(redis):
    redis.run("ACL", "SETUSER", "staffride", "-@all", "+multi", "+exec", "+select")
    assert {name.upper() for name in re.findall(r"\+(\w+)", refusal().partition("\n")[0])} == NEEDED - {"MULTI", "EXEC"}


def test_every_command_in_a_script_is_known_to_be_needed():
    sources = [path.read_text("utf-8") for layer in ("replay", "workers") for path in (ROOT / layer).rglob("*.py")]
    assert set(re.findall(r"redis\.call\('(\w+)'", "".join(sources))) - NEEDED == set()


@pytest.mark.slow
def test_the_manuals_user_plays_over_tls_with_no_command_that_is_not_checked_for(redis, tmp_path):
    assert ACL_LINE.strip().endswith(RULES)
    redis.run("ACL", "LOG", "RESET")
    redis.run("CONFIG", "RESETSTAT")
    start_redis().close()
    with Club(RedisStore(redis.tls_url), redis.tls_url, tmp_path) as club:
        worker, game = club.start_worker(), club.new_game()
        assert (club.send(game).status_code, club.get("/api/v1/health").status_code) == (200, 200)
        worker.terminate()
        assert worker.wait() == 0
    used = set(re.findall(r"cmdstat_(\w+)", " ".join(redis.run("INFO", "commandstats")).replace("|", " ")))
    optional = {"auth", "hello", "select", "client", "config"}
    assert (used - optional - {name.lower() for name in NEEDED}, redis.run("ACL", "LOG")) == (set(), [])

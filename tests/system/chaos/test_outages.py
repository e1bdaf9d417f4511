"""One part is missing, stuck or full. The client is told so promptly, and its retry takes effect once."""

import dataclasses
import resource
import signal
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from replay.log.store import Append
from tests.system.chaos.checks import assert_log_is, kept_events
from tests.system.chaos.client import API, call, opening_orders, send_at_once
from tests.system.chaos.cluster import eventually

pytestmark = pytest.mark.slow


def assert_unavailable(answer):
    assert (answer.status, answer.body.get("code")) == (503, "store-unavailable")
    assert int(answer.headers["Retry-After"]) > 0


def test_with_no_worker_an_order_gets_202_and_is_applied_once_when_one_returns(cluster):
    [port] = cluster.start("redis", answer_wait=1).ports
    [worker] = cluster.workers
    order = opening_orders(port)[0]
    worker.kill()
    first, second = order.send(port), order.send(port)
    assert (first.status, second.status) == (202, 202)
    assert first.headers["Location"] == second.headers["Location"]
    assert kept_events(cluster, order.game) == []

    # The order is in the queue alone, and must outlast everything that has seen it.
    for child in (cluster.redis, *cluster.webs):
        child.kill()
        child.start()
    worker.start()
    eventually(lambda: kept_events(cluster, order.game), "the queued order to be applied without a retry")
    status = urlsplit(first.headers["Location"]).path.removeprefix(API)
    eventually(lambda: call(port, status, token=order.game.seats[order.seat]).status == 200, "the 202's address")
    assert_log_is(cluster, order.game, [order.send(port)])


def test_with_redis_down_a_client_gets_503_and_its_retry_is_accepted(cluster):
    [port] = cluster.start("redis").ports
    order = opening_orders(port)[0]
    cluster.redis.kill()
    assert_unavailable(order.send(port))
    assert_unavailable(order.game.read(port))
    cluster.redis.start()
    assert_log_is(cluster, order.game, [order.send(port)])


def test_with_redis_frozen_a_client_gets_503_and_its_retry_is_accepted(cluster):
    [port] = cluster.start("redis").ports
    order = opening_orders(port)[0]
    cluster.redis.process.send_signal(signal.SIGSTOP)
    assert_unavailable(order.send(port))
    cluster.redis.process.send_signal(signal.SIGCONT)
    assert_log_is(cluster, order.game, [order.send(port)])


def test_with_the_file_locked_each_writer_gets_503_while_reading_goes_on(cluster):
    [port] = cluster.start("sqlite").ports
    order = opening_orders(port)[0]
    with closing(sqlite3.connect(cluster.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        for answer in send_at_once([order] * 8, [port]):
            assert_unavailable(answer)
        assert order.game.read(port).body["position"] == order.expected
    assert_log_is(cluster, order.game, [order.send(port)])


def test_with_the_file_full_a_client_gets_503_and_its_retry_is_accepted(cluster):
    [port] = cluster.start("sqlite").ports
    order = opening_orders(port)[0]
    pid = cluster.webs[0].process.pid
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    # Room for a page and a half, so that the append runs out of it part of the way through.
    room = cluster.database.with_suffix(".sqlite3-wal").stat().st_size + 6000
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, usual[1]))
    assert_unavailable(order.send(port))
    assert order.game.read(port).body["position"] == order.expected
    assert kept_events(cluster, order.game) == []
    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    assert_log_is(cluster, order.game, [order.send(port)])


def test_a_command_that_raises_fails_alone(cluster, kind):
    [port] = cluster.start(kind).ports
    doomed, beside, later = (opening_orders(port)[0] for _ in range(3))
    doomed = dataclasses.replace(doomed, expected=damage(cluster, doomed.game))
    before = kept_events(cluster, doomed.game)

    failed, accepted = send_at_once([doomed, beside], [port])
    assert (failed.status, doomed.send(port).status) == (500, 500)
    assert "Traceback" not in str(failed.body)
    assert kept_events(cluster, doomed.game) == before
    assert_log_is(cluster, beside.game, [accepted])
    assert_log_is(cluster, later.game, [later.send(port)])
    [handler] = cluster.workers or cluster.webs
    assert "KeyError" in handler.log.read_text()
    cluster.assert_running()


def damage(cluster, game):
    """Append a rewind that names no position. No release writes one, so the handler raises. Returns its position."""
    with cluster.store() as store:
        last, position = store.entries(game.id)[-1], game.opened_at + 1
        entry = replace(last, position=position, type="rewound", data={})
        listing = replace(store.head(game.id), position=position)
        store.append(game.id, Append(expected=game.opened_at, entries=[entry], listing=listing))
    return position

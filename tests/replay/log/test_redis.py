"""What is peculiar to Redis, and what the store assumes of it and of redis-py."""

import signal
import traceback
from random import Random

import pytest

from domain.errors import UnusableInput
from replay.log.redis.store import RedisStore
from replay.log.store import Append, Receipt, StoreUnavailable
from tests.replay.log.test_store_contract import add, comment, entry, everything, listing, positions
from tests.support.redis_server import RedisServer

PASSWORD = "sesame77"
ALL_PARTS = {"receipts": [Receipt("k", "f", 0, 1)], "private": {"a": "b"}, "comments": [comment(1)]}


@pytest.fixture
def store(redis_url):
    return RedisStore(redis_url)


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


def test_a_deletion_leaves_no_key_of_the_game(store):
    add(
        store, 0, comments=[comment(1)], receipts=[Receipt("k", "f", 0, 1)], private={"a": "b"}, attachments={"a": b"a"}
    )
    store.keep_snapshots("g", {"1": b"x"})
    store.delete("g")
    assert store.connection.keys() == [b"staffride:format"]


def test_every_key_has_the_prefix_and_only_snapshots_expire(store):
    add(store, 0, **ALL_PARTS)
    store.keep_snapshots("g", {"1": b"x"})
    keys = store.connection.keys()
    assert {key.split(b":")[0] for key in keys} == {b"staffride"}
    assert [key for key in keys if store.connection.ttl(key) > 0] == [b"staffride:snapshots:g"]


def test_a_page_of_games_takes_the_same_work_among_ten_thousand(store):
    def work():
        store.connection.config_resetstat()
        assert len(store.games(20).listings) == 20
        calls = {name: facts["calls"] for name, facts in store.connection.info("commandstats").items()}
        return calls, store.connection.info("stats")["total_net_output_bytes"] // 2000

    for number in range(21):
        add(store, 0, game=f"g{number}")
    among_few = work()
    for index in ("staffride:games", "staffride:listed"):
        store.connection.zadd(index, {f"old{number}": -number for number in range(10_000)})
    assert work() == among_few


def test_a_newer_format_is_refused_by_name_on_opening_and_by_a_store_already_open(store, redis_url):
    add(store, 0)
    assert store.connection.getset("staffride:format", 7) == b"1"
    for use in (lambda: RedisStore(redis_url), lambda: add(store, 1)):
        with pytest.raises(UnusableInput, match="format version 7, and this release reads up to version 1"):
            use()
    assert positions(store.entries("g")) == [1]


@pytest.mark.parametrize("key", ["commentary:g", "receipts:g", "private:g", "listings", "games", "listed"])
def test_a_key_of_the_wrong_type_stops_an_append_before_its_first_write(store, key):
    store.connection.set(f"staffride:{key}", "another program's")
    with pytest.raises(StoreUnavailable, match="another program"):
        add(store, 0, **ALL_PARTS)
    assert store.connection.dbsize() == 1


@pytest.mark.parametrize(
    ("harm", "cure", "cause"),
    [
        ("maxmemory 1", "maxmemory 0", "full"),
        ("min-replicas-to-write 1", "min-replicas-to-write 0", "too few replicas"),
    ],
)
def test_a_redis_that_takes_no_writes_is_read_and_takes_the_append_once_it_can(server, harm, cure, cause):
    store = RedisStore(server.url)
    add(store, 0)
    before = everything(store)
    server.run("CONFIG", "SET", *harm.split())
    store.keep_snapshots("g", {"1": b"dropped"})
    for use in (lambda: add(store, 1, **ALL_PARTS), store.check_writable):
        with pytest.raises(StoreUnavailable, match=cause):
            use()
    assert everything(RedisStore(server.url)) == before
    server.run("CONFIG", "SET", *cure.split())
    store.check_writable()
    add(store, 1, **ALL_PARTS)
    assert store.head("g").position == 2


def test_an_append_that_fills_redis_on_the_way_is_finished(server):
    store = RedisStore(server.url)
    entries = [entry(position, data={"text": "x" * 1000}) for position in range(1, 2001)]
    # There is room for the request, of 2 MB, but not for the stream as well.
    server.run("CONFIG", "SET", "maxmemory", store.connection.info("memory")["used_memory"] + 3_500_000)
    store.append("g", Append(expected=0, entries=entries, listing=listing("g", 2000), private={"a": "b"}))
    assert store.connection.info("memory")["used_memory_peak"] > store.connection.info("memory")["maxmemory"]
    assert (store.entries("g"), store.private("g"), store.head("g").position) == (entries, {"a": "b"}, 2000)


def test_a_replica_is_said_to_be_read_only(server, shared_redis):
    server.run("REPLICAOF", "127.0.0.1", shared_redis.port)
    with pytest.raises(StoreUnavailable, match="read-only"):
        add(RedisStore(server.url), 0)


def test_a_killed_redis_is_unavailable_and_comes_back_with_all_that_it_acknowledged(server):
    store = RedisStore(server.url)
    add(store, 0, **ALL_PARTS)
    before = everything(store)
    server.kill()
    for use in (lambda: RedisStore(server.url), lambda: store.head("g"), lambda: add(store, 1), store.check_writable):
        with pytest.raises(StoreUnavailable, match="out of reach"):
            use()
    server.start()
    assert everything(store) == before
    add(store, 1)


def test_a_restart_between_two_requests_fails_neither(server):
    store = RedisStore(server.url)
    add(store, 0)
    server.kill()
    server.start()
    add(store, 1)
    assert positions(store.entries("g")) == [1, 2]


def test_a_redis_that_is_loading_says_so(server):
    RedisStore(server.url).connection.mset({key: Random(key).randbytes(1024) for key in range(2000)})
    server.run("SAVE")
    server.kill()
    slowly = ("--key-load-delay", "10000", "--loading-process-events-interval-bytes", "1024")
    server.start("--appendonly", "no", *slowly, until="Loading RDB")
    with pytest.raises(StoreUnavailable, match="loading"):
        RedisStore(server.url)


def test_a_silent_redis_is_given_up_on_and_asked_only_once(server):
    store = RedisStore(server.url, timeout=0.5)
    server.process.send_signal(signal.SIGSTOP)
    with pytest.raises(StoreUnavailable, match="in time"):
        store.head("g")
    server.process.send_signal(signal.SIGCONT)
    # The store's first connection, and the one that asks: a second try would have made a third.
    assert store.connection.info("stats")["total_connections_received"] == 2


def test_a_password_opens_redis_and_a_wrong_one_is_never_shown(server):
    server.run("CONFIG", "SET", "requirepass", "a/b")
    assert RedisStore(server.url.replace("//", "//:a%2Fb@")).head("g") is None
    url = server.url.replace("//", f"//:{PASSWORD}@")
    with pytest.raises(UnusableInput, match="password") as failure:
        RedisStore(url)
    assert PASSWORD not in "".join(traceback.format_exception(failure.value))


@pytest.mark.parametrize("tail", ["/games", f"/{PASSWORD}@x", f"#{PASSWORD}@x", PASSWORD, f"?{PASSWORD}=1"])
def test_a_bad_url_is_refused_without_being_quoted(redis_url, tail):
    url = redis_url.removesuffix("/0") + tail
    with pytest.raises(UnusableInput, match="URL cannot be read") as failure:
        RedisStore(url)
    assert PASSWORD not in "".join(traceback.format_exception(failure.value))

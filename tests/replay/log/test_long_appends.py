"""Long lists are written in parts, between which others may write, and none of them shows until all do."""

import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from replay.log import rows
from replay.log.redis.store import RedisStore
from replay.log.sqlite import drafts
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append, KeyUsed, Receipt, Stale, StoreUnavailable
from tests.replay.log.test_store_contract import add, comment, entry, everything, listing, remark

NOTHING = (None, [], [], [], {})


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(rows, "ROWS_AT_ONCE", 3)


@pytest.fixture
def between_parts(monkeypatch):
    """Sets what is done before each part of a draft is written."""

    def set_to(meanwhile):
        def parts(whole):
            for part in whole:
                meanwhile()
                yield part

        def rows_of(*given):
            made = rows.rows_of(*given)
            return made._replace(long={table: parts(whole) for table, whole in made.long.items()})

        for store in ("sqlite", "redis"):
            monkeypatch.setattr(f"replay.log.{store}.store.rows_of", rows_of)

    return set_to


def comments(first, last):
    return [comment(number) for number in range(first, last + 1)]


def receipts(last):
    return [Receipt(f"k{number:02}", "f", 0, 1) for number in range(1, last + 1)]


def whole(entries, notes, keys):
    return listing("g", entries), [entry(at) for at in range(1, entries + 1)], comments(1, notes), receipts(keys), {}


def stored_rows(store):
    """How many entries, comments, receipts and snapshots it holds, whether or not any game leads to them."""
    if isinstance(store, RedisStore):
        lengths = {b"stream": store.connection.xlen, b"hash": store.connection.hlen}
        keys = set(store.connection.keys("staffride:*:*"))
        return sum(lengths[store.connection.type(key)](key) for key in keys)
    with store._file.reading() as connection:
        return sum(connection.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0] for table in drafts.CONTENTS)


def test_a_long_new_game_shows_all_at_once_and_then_grows_as_any_other(store, between_parts):
    seen = []

    def meanwhile():
        add(store, len(seen), game="other")
        seen.append((everything(store), store.lengths("g")))

    between_parts(meanwhile)
    add(store, 0, 7, comments=comments(1, 4), receipts=receipts(5))
    assert seen == [(NOTHING, (0, 0))] * (3 + 2 + 2)
    add(store, 7, comments=[comment(5)], receipts=receipts(6)[5:])
    assert (everything(store), store.lengths("g")) == (whole(8, 5, 6), (8, 5))
    for again in (receipts(1), receipts(5)):
        with pytest.raises(KeyUsed) as used:
            add(store, 0, receipts=again)
        assert used.value.receipt == again[0]
    store.delete("g")
    assert (everything(store), stored_rows(store)) == (NOTHING, len(seen))


@pytest.mark.parametrize("had", [2, 5])
def test_a_long_addition_shows_all_at_once_and_leaves_no_second_copy(store, between_parts, had):
    add(store, 0, had, comments=comments(1, had), receipts=receipts(2))
    store.keep_snapshots("g", {"1": b"x"})
    seen = []
    between_parts(lambda: seen.append(everything(store)))
    add(store, had, 7, comments=comments(had + 1, had + 4))
    assert len(seen) >= 7
    assert all(one == whole(had, had, 2) for one in seen)
    assert (everything(store), store.snapshot("g", "1")) == (whole(had + 7, had + 4, 2), b"x")
    assert stored_rows(store) == (had + 7) + (had + 4) + 2 + 1


@pytest.mark.parametrize(
    ("rival", "left", "count"),
    [
        (lambda store: add(store, 5), whole(6, 1, 0), 7),
        (lambda store: remark(store, comment(2)), whole(5, 2, 0), 7),
        (lambda store: store.delete("g"), NOTHING, 0),
    ],
)
def test_a_long_addition_that_loses_its_race_leaves_nothing(store, between_parts, rival, left, count):
    add(store, 0, 5, comments=[comment(1)])
    rivals = [rival]
    between_parts(lambda: rivals and rivals.pop()(store))
    with pytest.raises(Stale):
        add(store, 5, 7, author="SU", comments=comments(2, 6))
    assert (everything(store), stored_rows(store)) == (left, count)


def test_a_copy_of_a_deleted_game_is_not_given_to_the_next_with_its_id(store, between_parts):
    def replace_game():
        store.delete("g")
        row, note = replace(listing("g", 1), instance="next"), replace(comment(1), author="another")
        store.append("g", Append(expected=0, entries=[entry(1)], listing=row, comments=[note]))

    add(store, 0, comments=[comment(1)])
    rivals = [replace_game]
    between_parts(lambda: rivals and rivals.pop()())
    with pytest.raises(Stale):
        remark(store, *comments(2, 6))
    assert [note.author for note in store.commentary("g")] == ["another"]


def test_a_draft_that_has_lapsed_is_not_taken(store, between_parts, monkeypatch):
    def lapse():
        if isinstance(store, RedisStore):
            for key in store.connection.keys("staffride:draft:*"):
                store.connection.delete(key)

    add(store, 0, 2)
    monkeypatch.setattr(drafts, "UNCLAIMED_LIFE", -1)
    between_parts(lapse)
    with pytest.raises(StoreUnavailable, match="too long to write"):
        add(store, 2, 7)
    assert (everything(store), stored_rows(store)) == (whole(2, 0, 0), 2)


def test_a_part_is_bounded_in_bytes_too_and_a_larger_row_stands_alone():
    half = bytes(rows.BYTES_AT_ONCE // 2)
    parts = rows.in_parts(enumerate([half * 3, half, half, b"x"]))
    assert [[number for number, _ in part] for part in parts] == [[0], [1, 2], [3]]


def test_in_sqlite_a_deletion_that_is_cut_short_shows_nothing_and_frees_the_id(tmp_path, monkeypatch):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        add(store, 0, 3, comments=comments(1, 3), receipts=receipts(3))
        store.keep_snapshots("g", {"1": b"x"})
        with monkeypatch.context() as killed:
            killed.setattr(drafts, "sweep", lambda _: None)
            store.delete("g")
        assert (everything(store), store.snapshot("g", "1"), stored_rows(store)) == (NOTHING, None, 10)
        add(store, 0, 2, comments=comments(1, 1), receipts=receipts(1))
        assert (everything(store), store.snapshot("g", "1"), stored_rows(store)) == (whole(2, 1, 1), None, 4)


def test_in_sqlite_the_draft_of_a_writer_that_died_goes_when_it_is_an_hour_old(tmp_path, monkeypatch):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        left = drafts.drafted(store._file, {"entries": [[(1, b"{}")]]})
        left.__enter__()
        add(store, 0, 4)
        assert stored_rows(store) == 1 + 4
        later = time.time() + 3601
        monkeypatch.setattr(time, "time", lambda: later)
        add(store, 0, 4, game="h")
        assert stored_rows(store) == 4 + 4

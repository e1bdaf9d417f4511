"""What every store promises of pictures and attachments."""

import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from replay.log import files
from replay.log.archive import Comment
from replay.log.files import PART_BYTES, attachments_of, open_file, pictures_of
from replay.log.lazy import LazyFiles
from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append, Part, Stale
from tests.replay.log.test_store_contract import add, everything, positions, race, remark

MAP, COUNTER = Random(1).randbytes(9 * PART_BYTES + 5), b"a counter"


def name(content):
    return sha256(content).hexdigest()


def named(*contents):
    return {name(content): content for content in contents}


def held(store, content):
    return store.files.read(name(content), 0) is not None


def photograph(number, content):
    data = {"content": b64encode(content).decode(), "media_type": "image/png", "caption": "The table"}
    return Comment(comment=number, at=1, kind="picture", author="NO", time=None, data=data)


def test_a_game_has_only_its_own_pictures_and_keeps_its_attachments_apart(connect):
    add(connect(), 0, pictures=named(MAP), attachments={"module": b"kept", "empty": b""})
    add(connect(), 0, game="h", pictures=named(COUNTER))
    store = connect()
    assert dict(pictures_of(store.files, "g")) == named(MAP)
    assert dict(attachments_of(store.files, "g")) == {"module": b"kept", "empty": b""}
    assert dict(pictures_of(store.files, "h")) == named(COUNTER)


def test_a_file_can_be_read_from_anywhere_within_it(store):
    add(store, 0, pictures=named(MAP))
    file = open_file(store.files, name(MAP))
    file.seek(-7, 2)
    assert file.read() == MAP[-7:]
    file.seek(PART_BYTES - 3)
    assert file.read(PART_BYTES + 6) == MAP[PART_BYTES - 3 : 2 * PART_BYTES + 3]


def test_a_picture_that_is_stored_already_is_not_read_again(store):
    add(store, 0, pictures=named(MAP))
    add(store, 0, game="h", pictures=LazyFiles({name(MAP): "map"}, pytest.fail))
    assert pictures_of(store.files, "h")[name(MAP)] == MAP


def test_no_write_holds_more_than_a_few_parts(store, monkeypatch):
    sizes, write = [], store.files.write
    monkeypatch.setattr(store.files, "write", lambda parts: (sizes.append(len(parts)), write(parts)))
    add(store, 0, pictures=named(MAP))
    assert sizes == [4, 4, 2]


def test_an_append_that_fails_leaves_no_file_and_takes_none_from_others(store):
    add(store, 0, pictures=named(COUNTER))
    with pytest.raises(Stale):
        add(store, 0, pictures=named(MAP, COUNTER))
    assert (held(store, MAP), dict(pictures_of(store.files, "g"))) == (False, named(COUNTER))


def test_a_picture_under_a_wrong_name_stores_nothing(store):
    with pytest.raises(ValueError, match="SHA-256"):
        add(store, 0, pictures=named(MAP) | {"0" * 64: COUNTER})
    assert (store.head("g"), held(store, MAP)) == (None, False)


def test_a_file_that_was_left_half_written_is_finished(store):
    store.files.write([Part(name(MAP), 0, 10, MAP[:PART_BYTES])])
    add(store, 0, pictures=named(MAP))
    assert pictures_of(store.files, "g")[name(MAP)] == MAP


def test_a_file_goes_with_the_last_game_that_has_it(store):
    add(store, 0, pictures=named(MAP, COUNTER))
    add(store, 1, pictures=named(MAP))
    add(store, 0, game="h", attachments={"module": MAP})
    for _ in range(2):
        store.delete("g")
    assert (store.files.names("g"), held(store, COUNTER)) == ({}, False)
    assert attachments_of(store.files, "h")["module"] == MAP
    store.delete("h")
    assert not any(store.files.read(name(MAP), number) for number in range(10))


def test_a_file_that_goes_while_another_game_is_being_stored_is_written_again(store, monkeypatch):
    add(store, 0, pictures=named(MAP))
    write = store.files.write
    monkeypatch.setattr(store.files, "write", lambda parts: (write(parts), store.delete("g")))
    add(store, 0, game="h", pictures=named(MAP, COUNTER))
    assert dict(pictures_of(store.files, "h")) == named(MAP, COUNTER)


def test_the_winner_of_a_race_has_its_pictures(connect):
    faults = race([connect() for _ in range(3)], lambda store, _: add(store, 0, pictures=named(MAP)))
    assert sorted(type(fault).__name__ for fault in faults) == ["NoneType", "Stale", "Stale"]
    assert dict(pictures_of(connect().files, "g")) == named(MAP)


def test_a_notes_picture_is_a_file_too_but_not_one_of_the_games_pictures(store):
    add(store, 0)
    remark(store, photograph(1, COUNTER))
    assert store.commentary("g") == [photograph(1, COUNTER)]
    assert (held(store, COUNTER), list(pictures_of(store.files, "g"))) == (True, [])


def test_a_long_new_log_is_written_whole_or_not_at_all(store):
    add(store, 0, 4001)
    before = everything(store)
    with pytest.raises(Stale):
        add(store, 0, 2500, author="SU")
    assert everything(store) == before
    add(store, 4001)
    assert positions(store.entries("g")) == list(range(1, 4003))
    assert positions(store.entries("g", 1, 2001)) == list(range(2, 2002))


def test_in_redis_only_what_no_game_has_expires(redis_url):
    with closing(RedisStore(redis_url)) as store:
        add(store, 0, 2001, pictures=named(MAP))
        store.files.write([Part(name(MAP), 0, 10, MAP[:PART_BYTES]), Part(name(COUNTER), 0, 1, COUNTER)])
        expiring = [key.decode() for key in store.connection.scan_iter() if store.connection.ttl(key) > 0]
    assert expiring == [f"staffride:file:{name(COUNTER)}"]


def test_in_sqlite_a_later_import_removes_what_a_dead_one_left(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        add(store, 0, pictures=named(MAP))
        store.files.write([Part(name(b"old"), 0, 1, b"old")])
        with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as connection, connection:
            connection.execute("UPDATE file_parts SET written = written - ?", (files.UNCLAIMED_LIFE + 1,))
        store.files.write([Part(name(b"new"), 0, 1, b"new")])
        add(store, 1, pictures=named(COUNTER))
        assert [held(store, content) for content in (MAP, b"old", b"new")] == [True, False, True]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0", "0.3.0"])
def test_a_released_sqlite_file_keeps_its_embedded_pictures_and_takes_new_ones(tmp_path, release):
    path = shutil.copy(Path(__file__).parents[2] / "released" / release / "games.sqlite3", tmp_path)
    old = '{"comment":1,"at":1,"kind":"picture","author":"NO","time":null,"data":%s}'
    old %= '{"content":"b2xk","media_type":"image/png","caption":"The table"}'
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO commentary VALUES ('g', 1, ?)", (old.encode(),))
    with closing(SqliteStore(Path(path))) as store:
        add(store, 0, pictures=named(MAP))
        store.append("g", Append(expected=None, comments=[photograph(2, b"new")]))
    with closing(SqliteStore(Path(path))) as store:
        assert store.commentary("g") == [photograph(1, b"old"), photograph(2, b"new")]
        assert dict(pictures_of(store.files, "g")) == named(MAP)

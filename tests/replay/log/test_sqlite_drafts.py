"""A long new log is written in parts, between which others may write, and none of it shows until all does."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest

from replay.log.sqlite import drafts
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Stale
from tests.replay.log.test_sqlite import BEGIN

ENTRIES = [msgspec.structs.replace(BEGIN.entries[0], position=at, data={}) for at in range(1, 1202)]
LONG = replace(BEGIN, entries=ENTRIES[:-1])


@pytest.fixture
def store(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3", timeout=0)) as store:
        yield store


@pytest.fixture
def rows(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as connection:
        yield lambda: connection.execute("SELECT count(*) FROM entries").fetchall()[0][0]


def test_others_write_between_the_parts_and_the_log_can_grow_and_be_deleted(store, rows, monkeypatch):
    seen = []

    def meanwhile(_):
        store.append(f"other-{len(seen)}", BEGIN)
        seen.append((store.head("g"), store.lengths("g"), store.entries("g")))

    with monkeypatch.context() as patch:
        patch.setattr(drafts.time, "sleep", meanwhile)
        store.append("g", LONG)
    assert seen == [(None, (0, 0), [])] * 3
    store.append("g", replace(BEGIN, expected=1200, entries=ENTRIES[-1:]))
    assert (store.entries("g"), store.lengths("g")) == (ENTRIES, (1201, 0))
    store.delete("g")
    assert (store.lengths("g"), rows()) == ((0, 0), 3)


def test_a_draft_that_loses_its_race_is_removed(store, rows):
    store.append("g", BEGIN)
    with pytest.raises(Stale):
        store.append("g", LONG)
    assert (store.entries("g"), rows()) == (BEGIN.entries, 1)


def test_the_draft_of_a_writer_that_died_goes_when_it_is_an_hour_old(store, rows, monkeypatch):
    left = drafts.drafted(store._file, ENTRIES)
    left.__enter__()
    store.append("g", LONG)
    assert rows() == 1201 + 1200
    later = drafts.time.time() + 3601
    monkeypatch.setattr(drafts.time, "time", lambda: later)
    store.append("h", LONG)
    assert rows() == 1200 + 1200

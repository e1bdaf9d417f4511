"""What is peculiar to the SQLite file."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from domain.errors import UnusableInput
from replay.log.entry import Entry
from replay.log.sqlite.file import WAL_BYTES, SqliteFile
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append, Listing, StoreUnavailable

RIVAL = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
ROW = {"id": "g", "title": "", "game": "", "scenario": "", "turn": "", "phase": "", "waiting": None, "result": None}
BEGIN = Append(
    expected=0,
    entries=[Entry(position=1, type="t", version=1, author="NO", time=None, data={"a": "x" * 50_000}, hash="h")],
    listing=Listing(**ROW, position=1, read_only=False, public=True, listed=True),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


def run(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_the_file_has_a_write_ahead_log_that_is_synced_at_each_commit(path):
    with closing(SqliteFile(path)) as file, file.reading() as connection:
        assert connection.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchone() == ("wal", 2)
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_log_is_checkpointed_only_while_no_other_connection_can_write(path, monkeypatch):
    """So the WAL-reset race, which needs a commit during a checkpoint, cannot begin."""
    connect, could_write = sqlite3.connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            rival = subprocess.run([sys.executable, "-c", RIVAL, path], capture_output=True, text=True)
            could_write.append("database is locked" not in rival.stderr)

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", watched)
    with closing(SqliteStore(path)) as store:
        store.append("g", BEGIN)
        for number in range(10):
            store.keep_snapshots("g", {str(number): bytes(1_500_000)})
            # Nothing reaches the file but by those checkpoints, one for every three writes.
            assert path.stat().st_size // 4_500_000 == len(could_write) == (number + 1) // 3
        assert could_write == [False] * 3
        assert Path(f"{path}-wal").stat().st_size <= WAL_BYTES


def test_writers_that_checkpoint_side_by_side_lose_nothing(path):
    def write(writer):
        with closing(SqliteStore(path, timeout=30)) as store:
            for number in range(60):
                store.append(f"{writer}-{number}", BEGIN)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute(
            "SELECT *, (SELECT count(*) FROM entries) FROM pragma_integrity_check"
        ).fetchall() == [("ok", 240)]


def test_only_its_owner_can_read_the_file_or_its_log(path):
    with closing(SqliteStore(path)) as store:
        store.append("g", BEGIN)
        assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}


def test_eight_connections_can_make_one_new_file_at_once(path):
    with ThreadPoolExecutor(8) as pool:
        stores = list(pool.map(SqliteStore, [path] * 8))
    stores[0].append("g", BEGIN)
    assert [store.head("g") for store in stores] == [BEGIN.listing] * 8


def test_a_newer_schema_is_refused_by_name(path):
    SqliteStore(path).close()
    run(path, "PRAGMA user_version = 7")
    with pytest.raises(UnusableInput, match="schema version 7, and this release reads up to version 3"):
        SqliteStore(path)


@pytest.mark.parametrize(
    "make", [lambda path: run(path, "CREATE TABLE t (a)"), lambda path: path.write_text("a" * 999)]
)
def test_another_program_s_file_is_refused_and_left_alone(path, make):
    make(path)
    before = path.read_bytes()
    with pytest.raises(UnusableInput, match="not a staffride store"):
        SqliteStore(path)
    assert path.read_bytes() == before


def test_a_locked_file_can_be_opened_and_read_and_takes_the_append_once_it_is_free(path):
    SqliteStore(path).close()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        store = SqliteStore(path, timeout=0.05)
        store.keep_snapshots("g", {"1": b"dropped"})
        with pytest.raises(StoreUnavailable, match="locked"):
            store.append("g", BEGIN)
        assert store.snapshot("g", "1") is None
    store.append("g", BEGIN)
    assert store.head("g") == BEGIN.listing


def test_a_full_file_keeps_nothing_of_the_append_and_takes_it_once_there_is_room(path):
    store = SqliteStore(path)
    with store._file.reading() as connection:
        connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StoreUnavailable, match="full"):
        store.append("g", BEGIN)
    assert (store.head("g"), store.entries("g")) == (None, [])
    connection.execute("PRAGMA max_page_count = 1000")
    store.append("g", BEGIN)
    assert store.entries("g") == BEGIN.entries


def test_no_byte_of_a_deleted_game_stays_in_the_file(tmp_path):
    secret = "Feint at Taegu" * 1000
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        store.append("g", BEGIN)
        store.append("g", Append(expected=None, private={"diary": secret}, attachments={"module": secret.encode()}))
    assert b"Feint at Taegu" in (tmp_path / "games.sqlite3").read_bytes()
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        store.delete("g")
    assert b"Feint at Taegu" not in b"".join(file.read_bytes() for file in tmp_path.iterdir())

"""The embedded store: one SQLite file."""

import sqlite3
import time
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.json import decode, encode

from replay.log.archive import Comment
from replay.log.entry import Entry, from_line
from replay.log.files import append_with_files, with_pictures
from replay.log.rows import Row, Table, in_parts, rows_of
from replay.log.sqlite import drafts
from replay.log.sqlite.drafts import UNDER
from replay.log.sqlite.file import TIMEOUT, SqliteFile
from replay.log.sqlite.files import SqliteFiles, claim, release
from replay.log.store import Append, KeyUsed, Listing, Page, Receipt, Stale, StoreUnavailable

ENDLESS = 2**63 - 1
HEAD = "SELECT listing FROM games WHERE id = ?"
RECEIPTS = f"SELECT receipt FROM receipts WHERE game = {UNDER['receipts']}"
RECEIPT = f"{RECEIPTS} AND key = ?2"
LENGTHS = f"""
    SELECT coalesce((SELECT max(position) FROM entries WHERE game = {UNDER["entries"]}), 0),
           coalesce((SELECT max(number) FROM commentary WHERE game = {UNDER["commentary"]}), 0)
"""
WRITE_ROW = """
    INSERT INTO games (id, listed, listing) VALUES (?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET listed = excluded.listed, listing = excluded.listing
"""
REWRITE_ROW = "UPDATE games SET listing = ?3 WHERE id = ?1 AND listed = ?2"
"""Setting ``listed``, even to the value that it has, would add a page of its index to every commit."""
LINES = {
    table: f"SELECT line FROM {table} WHERE game = {UNDER[table]} AND {at} > ?2 AND {at} <= ?3 ORDER BY {at}"
    for table, at in (("entries", "position"), ("commentary", "number"))
}
ADD = {table: f"INSERT INTO {table} VALUES ({under}, ?2, ?3)" for table, under in UNDER.items()}
SNAPSHOT = f"SELECT CAST(snapshot AS BLOB) FROM snapshots WHERE game = {UNDER['snapshots']} AND name = ?2"
KEEP_SNAPSHOT = "REPLACE INTO snapshots SELECT id, ?, ? FROM games WHERE id = ?"
"""It keeps nothing for a game that was deleted while the snapshot was being made."""
COUNTERS = "CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, count INTEGER NOT NULL, ends REAL NOT NULL)"
"""The counters' table, made on first use. No game depends on it, so it is no part of the schema's version."""


class SqliteStore:
    def __init__(self, path: Path, timeout: float = TIMEOUT) -> None:
        self._file = SqliteFile(path, timeout)
        self.files = SqliteFiles(self._file)

    def append(self, game: str, append: Append) -> None:
        if append.pictures:
            self.files.discard_abandoned()
        append_with_files(self.files, append, partial(self._commit, game))

    def _commit(self, game: str, append: Append, named: Mapping[str, str]) -> None:
        rows = rows_of(append, partial(self._lines, game), partial(self.head, game))
        with (
            drafts.drafted(self._file, rows.long) if rows.long else nullcontext() as names,
            self._file.writing() as connection,
        ):
            _check(connection, game, append, rows.instance)
            if append.expected == 0:
                drafts.clear(connection, game)
            if named:
                claim(connection, game, named)
            if names:
                drafts.adopt(connection, game, names)
            _write(connection, game, append, rows.short)

    def delete(self, game: str) -> None:
        with self._file.writing() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", (game,))
            connection.execute("DELETE FROM private WHERE game = ?", (game,))
            drafts.disown(connection, game)
            released = release(connection, game)
        # Nothing leads to these now. They go a part at a time, so that a long game holds up no other writer.
        with suppress(StoreUnavailable):
            drafts.sweep(self._file)
            self.files.discard(released)
            self.files.discard_abandoned()

    def lengths(self, game: str) -> tuple[int, int]:
        [(entries, comments)] = self._rows(LENGTHS, game)
        return entries, comments

    def head(self, game: str) -> Listing | None:
        rows = self._rows(HEAD, game)
        return decode(rows[0][0], type=Listing) if rows else None

    def entries(self, game: str, after: int = 0, upto: int | None = None) -> list[Entry]:
        return [from_line(line) for line in self.lines(game, after, upto)]

    def lines(self, game: str, after: int = 0, upto: int | None = None) -> list[bytes]:
        return self._lines(game, "entries", after, ENDLESS if upto is None else upto)

    def commentary(self, game: str, after: int = 0) -> list[Comment]:
        lines = self._lines(game, "commentary", after, ENDLESS)
        return with_pictures(self.files, [decode(line, type=Comment) for line in lines])

    def receipts(self, game: str, key: str | None = None) -> list[Receipt]:
        rows = self._rows(RECEIPTS, game) if key is None else self._rows(RECEIPT, game, key)
        return [decode(receipt, type=Receipt) for (receipt,) in rows]

    def private(self, game: str) -> dict[str, str]:
        return dict(self._rows("SELECT name, value FROM private WHERE game = ?", game))

    def games(self, limit: int, cursor: int | None = None, *, unlisted: bool = False) -> Page:
        only = "" if unlisted else "AND listed"
        query = f"SELECT serial, listing FROM games WHERE serial <= ? {only} ORDER BY serial DESC LIMIT ?"
        rows = self._rows(query, ENDLESS if cursor is None else cursor, limit + 1)
        listings = [decode(listing, type=Listing) for _, listing in rows[:limit]]
        return Page(listings, rows[limit][0] if len(rows) > limit else None)

    def snapshot(self, game: str, name: str) -> bytes | None:
        rows = self._rows(SNAPSHOT, game, name)
        return rows[0][0] if rows else None

    def keep_snapshots(self, game: str, snapshots: Mapping[str, bytes]) -> None:
        with suppress(StoreUnavailable):
            for number, part in enumerate(in_parts(snapshots.items())):
                # The first may be all that an order makes, so it neither waits nor pauses.
                with self._file.writing_part() if number else self._file.writing(wait=False) as connection:
                    connection.executemany(KEEP_SNAPSHOT, [(*snapshot, game) for snapshot in part])

    def count(self, name: str, seconds: int) -> int:
        with self._file.writing() as connection:
            connection.execute(COUNTERS)
            connection.execute("DELETE FROM counters WHERE ends <= ?", (time.time(),))
            connection.execute(
                "INSERT INTO counters VALUES (?, 1, ?) ON CONFLICT (name) DO UPDATE SET count = count + 1",
                (name, time.time() + seconds),
            )
            return int(connection.execute("SELECT count FROM counters WHERE name = ?", (name,)).fetchone()[0])

    def reset_count(self, name: str) -> None:
        with self._file.writing() as connection:
            connection.execute(COUNTERS)
            connection.execute("DELETE FROM counters WHERE name = ?", (name,))

    def check_writable(self) -> None:
        self._file.check_writable()

    def close(self) -> None:
        self._file.close()

    def _lines(self, game: str, table: Table, after: int, upto: int) -> list[bytes]:
        with self._file.reading() as connection:
            return [line for (line,) in connection.execute(LINES[table], (game, after, upto))]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._file.reading() as connection:
            return connection.execute(query, values).fetchall()


def _check(connection: sqlite3.Connection, game: str, append: Append, instance: str | None) -> None:
    position, comments = connection.execute(LENGTHS, (game,)).fetchone()
    for receipt in append.receipts if position else ():
        if row := connection.execute(RECEIPT, (game, receipt.key)).fetchone():
            raise KeyUsed(decode(row[0], type=Receipt))
    log_follows = position > 0 if append.expected is None else position == append.expected
    if not log_follows or (append.comments and append.comments[0].comment != comments + 1):
        raise Stale(position)
    if instance is not None:
        row = connection.execute(HEAD, (game,)).fetchone()
        if row is None or decode(row[0], type=Listing).instance != instance:
            raise Stale(position)


def _write(connection: sqlite3.Connection, game: str, append: Append, rows: Mapping[Table, list[Row]]) -> None:
    if append.listing:  # First, since a new game's other rows are found by way of this one.
        listing = (game, append.listing.listed, encode(append.listing))
        if not connection.execute(REWRITE_ROW, listing).rowcount:
            connection.execute(WRITE_ROW, listing)
    for table, new in rows.items():
        connection.executemany(ADD[table], [(game, *row) for row in new])
    if private := [(game, *pair) for pair in append.private.items()]:
        connection.executemany("REPLACE INTO private VALUES (?, ?, ?)", private)

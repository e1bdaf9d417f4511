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
from replay.log.sqlite import drafts
from replay.log.sqlite.file import TIMEOUT, SqliteFile
from replay.log.sqlite.files import SqliteFiles, claim, release
from replay.log.store import Append, KeyUsed, Listing, Page, Receipt, Stale, StoreUnavailable

ENDLESS = 2**63 - 1
RECEIPT = "SELECT receipt FROM receipts WHERE game = ? AND key = ?"
LENGTHS = f"""
    SELECT coalesce((SELECT max(position) FROM entries WHERE game = {drafts.LOG}), 0),
           coalesce((SELECT max(number) FROM commentary WHERE game = ?1), 0)
"""
WRITE_ROW = """
    INSERT INTO games (id, listed, listing) VALUES (?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET listed = excluded.listed, listing = excluded.listing
"""
REWRITE_ROW = "UPDATE games SET listing = ?3 WHERE id = ?1 AND listed = ?2"
"""Setting ``listed``, even to the value that it has, would add a page of its index to every commit."""
LINES = f"SELECT line FROM entries WHERE game = {drafts.LOG} AND position > ?2 AND position <= ?3 ORDER BY position"
KEEP_SNAPSHOT = "REPLACE INTO snapshots SELECT id, ?, ? FROM games WHERE id = ?"
"""It keeps nothing for a game that was deleted while the snapshot was being made."""
GAME_TABLES = ("entries", "commentary", "receipts", "private", "snapshots")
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
        long = append.expected == 0 and len(append.entries) > drafts.ENTRIES_AT_ONCE
        lines = [] if long else [(game, one.position, one.line()) for one in append.entries]  # Before the lock.
        with (
            drafts.drafted(self._file, append.entries) if long else nullcontext() as draft,
            self._file.writing() as connection,
        ):
            _check(connection, game, append)
            if named:
                claim(connection, game, named)
            if draft:
                drafts.adopt(connection, game, draft)
            _write(connection, game, append, lines)

    def delete(self, game: str) -> None:
        with self._file.writing() as connection:
            connection.execute("DELETE FROM games WHERE id = ?", (game,))
            for table in GAME_TABLES:
                connection.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
            drafts.disown(connection, game)
            released = release(connection, game)
        # Nothing leads to these now. They go a few parts at a time, so that a large map holds up no other writer.
        with suppress(StoreUnavailable):
            drafts.sweep(self._file)
            self.files.discard(released)
            self.files.discard_abandoned()

    def lengths(self, game: str) -> tuple[int, int]:
        [(entries, comments)] = self._rows(LENGTHS, game)
        return entries, comments

    def head(self, game: str) -> Listing | None:
        rows = self._rows("SELECT listing FROM games WHERE id = ?", game)
        return decode(rows[0][0], type=Listing) if rows else None

    def entries(self, game: str, after: int = 0, upto: int | None = None) -> list[Entry]:
        return [from_line(line) for line in self.lines(game, after, upto)]

    def lines(self, game: str, after: int = 0, upto: int | None = None) -> list[bytes]:
        with self._file.reading() as connection:
            return [line for (line,) in connection.execute(LINES, (game, after, ENDLESS if upto is None else upto))]

    def commentary(self, game: str, after: int = 0) -> list[Comment]:
        rows = self._rows("SELECT line FROM commentary WHERE game = ? AND number > ? ORDER BY number", game, after)
        return with_pictures(self.files, [decode(line, type=Comment) for (line,) in rows])

    def receipts(self, game: str, key: str | None = None) -> list[Receipt]:
        if key is None:
            rows = self._rows("SELECT receipt FROM receipts WHERE game = ?", game)
        else:
            rows = self._rows(RECEIPT, game, key)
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
        rows = self._rows("SELECT CAST(snapshot AS BLOB) FROM snapshots WHERE game = ? AND name = ?", game, name)
        return rows[0][0] if rows else None

    def keep_snapshots(self, game: str, snapshots: Mapping[str, bytes]) -> None:
        with suppress(StoreUnavailable), self._file.writing(wait=False) as connection:
            connection.executemany(KEEP_SNAPSHOT, [(*snapshot, game) for snapshot in snapshots.items()])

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

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._file.reading() as connection:
            return connection.execute(query, values).fetchall()


def _check(connection: sqlite3.Connection, game: str, append: Append) -> None:
    for receipt in append.receipts:
        if row := connection.execute(RECEIPT, (game, receipt.key)).fetchone():
            raise KeyUsed(decode(row[0], type=Receipt))
    position, comments = connection.execute(LENGTHS, (game,)).fetchone()
    log_follows = position > 0 if append.expected is None else position == append.expected
    if not log_follows or (append.comments and append.comments[0].comment != comments + 1):
        raise Stale(position)


def _write(connection: sqlite3.Connection, game: str, append: Append, lines: list[tuple[str, int, bytes]]) -> None:
    for statement, rows in (
        (f"INSERT INTO entries VALUES ({drafts.LOG}, ?2, ?3)", lines),
        ("INSERT INTO commentary VALUES (?, ?, ?)", [(game, one.comment, encode(one)) for one in append.comments]),
        ("INSERT INTO receipts VALUES (?, ?, ?)", [(game, one.key, encode(one)) for one in append.receipts]),
        ("REPLACE INTO private VALUES (?, ?, ?)", [(game, *pair) for pair in append.private.items()]),
    ):
        if rows:
            connection.executemany(statement, rows)
    if append.listing:
        row = (game, append.listing.listed, encode(append.listing))
        if not connection.execute(REWRITE_ROW, row).rowcount:
            connection.execute(WRITE_ROW, row)

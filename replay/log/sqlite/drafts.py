"""Writes a long new log a little at a time, so that no order waits long for the lock.

The entries go under a name that no game can have. The append then gives that name to the game, in one step.
"""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from secrets import token_hex

from replay.log.entry import Entry
from replay.log.files import UNCLAIMED_LIFE
from replay.log.sqlite.file import SqliteFile
from replay.log.store import StoreUnavailable

ENTRIES_AT_ONCE = 500
PAUSE = 0.003
"""Seconds for which the lock is left free between two parts. A writer that waits for it only looks now and then."""

LOG = "coalesce((SELECT name FROM logs WHERE game = ?1), ?1)"
"""The name that the entries of the game ``?1`` are under."""
DISCARD_SOME = f"DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries WHERE game = ? LIMIT {ENTRIES_AT_ONCE})"


@contextmanager
def drafted(file: SqliteFile, entries: Sequence[Entry]) -> Iterator[str]:
    """Write the entries, and give their name for ``adopt``. They are removed if the block fails."""
    sweep(file)
    name = f"log:{token_hex(8)}"
    with file.writing() as connection:
        connection.execute("INSERT INTO logs VALUES (?, NULL, ?)", (name, time.time() + UNCLAIMED_LIFE))
    try:
        for start in range(0, len(entries), ENTRIES_AT_ONCE):
            rows = [(name, entry.position, entry.line()) for entry in entries[start : start + ENTRIES_AT_ONCE]]
            with file.writing() as connection:
                connection.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
            time.sleep(PAUSE)
        yield name
    except BaseException:
        with suppress(StoreUnavailable):
            _discard(file, name)
        raise


def adopt(connection: sqlite3.Connection, game: str, name: str) -> None:
    """Make a draft the game's log, within its append's transaction."""
    adopted = connection.execute("UPDATE logs SET game = ? WHERE name = ? AND expires > ?", (game, name, time.time()))
    if not adopted.rowcount:
        raise StoreUnavailable("The store cannot be used just now (the game took too long to write). Try again.")


def disown(connection: sqlite3.Connection, game: str) -> None:
    """Leave the game's log, if it was drafted, to ``sweep``, within its deletion's transaction."""
    connection.execute("UPDATE logs SET game = NULL, expires = 0 WHERE game = ?", (game,))


def sweep(file: SqliteFile) -> None:
    """Remove the logs of deleted games, and the drafts of writers that died."""
    with file.reading() as connection:
        names = connection.execute(
            "SELECT name FROM logs WHERE game IS NULL AND expires < ?", (time.time(),)
        ).fetchall()
    for (name,) in names:
        _discard(file, name)


def _discard(file: SqliteFile, name: str) -> None:
    while True:
        with file.writing() as connection:
            if not connection.execute("UPDATE logs SET expires = 0 WHERE name = ? AND game IS NULL", (name,)).rowcount:
                return  # It was adopted after all, or another process has removed it.
            if not connection.execute(DISCARD_SOME, (name,)).rowcount:
                connection.execute("DELETE FROM logs WHERE name = ?", (name,))
                return
        time.sleep(PAUSE)

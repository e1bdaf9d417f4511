"""Writes and removes a game's long lists a part at a time, so that no order waits long for the lock.

A draft's rows go under a name that no game can have. The table ``logs`` then gives that name to the game, in one step.
Any other rows of a game are under its id. Those that a game no longer leads to are unseen, and are left to ``sweep``.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from secrets import token_hex

from replay.log.files import UNCLAIMED_LIFE
from replay.log.rows import BYTES_AT_ONCE, ROWS_AT_ONCE, TOO_SLOW, Row, Table
from replay.log.sqlite.file import SqliteFile
from replay.log.store import StoreUnavailable

CONTENTS = {"entries": "line", "commentary": "line", "receipts": "receipt", "snapshots": "snapshot"}
"""The tables in which a game may have many rows, each with its large column."""
OWNERS = {table: "" if table == "entries" else f"{table}:" for table in CONTENTS}
"""What stands before a game's id in ``logs``, to say which of its lists has that name."""
UNDER = {
    table: f"(SELECT coalesce((SELECT name FROM logs WHERE game = '{owner}' || ?1), id) FROM games WHERE id = ?1)"
    for table, owner in OWNERS.items()
}
"""The name that the rows of the game ``?1`` are under, or null if there is no such game."""


def delete_part(table: str, column: str, where: str) -> str:
    """The statement that deletes as many rows as make one part. SQLite overwrites them, which is as slow as writing."""
    return f"""
        DELETE FROM {table} WHERE rowid IN (
            SELECT id FROM (
                SELECT id, sum(size) OVER (ROWS UNBOUNDED PRECEDING) - size AS before
                FROM (SELECT rowid AS id, length({column}) AS size FROM {table} WHERE {where} LIMIT {ROWS_AT_ONCE // 2})
            ) WHERE before < {BYTES_AT_ONCE}
        )
    """


DISCARD_SOME = [
    delete_part(table, column, f"game = ?1 AND ?1 IS NOT {UNDER[table]}") for table, column in CONTENTS.items()
]


@contextmanager
def drafted(file: SqliteFile, lists: Mapping[Table, Iterable[list[Row]]]) -> Iterator[dict[Table, str]]:
    """Write the lists, and give their names for ``adopt``. Afterwards, remove them or those that they replaced."""
    names = {table: f"log:{token_hex(8)}" for table in lists}
    sweep(file)
    try:
        for table, name in names.items():
            with file.writing() as connection:
                connection.execute("INSERT INTO logs VALUES (?, NULL, ?)", (name, time.time() + UNCLAIMED_LIFE))
            for part in lists[table]:
                with file.writing_part() as connection:
                    connection.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", [(name, *row) for row in part])
        yield names
    finally:
        with suppress(StoreUnavailable):
            for name in names.values():
                _discard(file, name)
            sweep(file)


def adopt(connection: sqlite3.Connection, game: str, names: Mapping[Table, str]) -> None:
    """Make drafts the game's lists, within its append's transaction."""
    disown(connection, game, names)
    for table, name in names.items():
        owned = (OWNERS[table] + game, name, time.time())
        if not connection.execute("UPDATE logs SET game = ? WHERE name = ? AND expires > ?", owned).rowcount:
            raise StoreUnavailable(TOO_SLOW)


def disown(connection: sqlite3.Connection, game: str, tables: Iterable[str] = CONTENTS) -> None:
    """Leave these lists of the game to ``sweep``, within the transaction that replaces them or deletes it."""
    owners = [(OWNERS[table] + game,) for table in tables]
    connection.executemany("UPDATE logs SET game = NULL, expires = 0 WHERE game = ?", owners)
    connection.execute("REPLACE INTO logs VALUES (?, NULL, 0)", (game,))


def clear(connection: sqlite3.Connection, game: str) -> None:
    """Remove what is left of a deleted game, within the transaction that begins another with its id."""
    if connection.execute("DELETE FROM logs WHERE name = ?", (game,)).rowcount:
        while _discard_some(connection, game):
            pass


def sweep(file: SqliteFile) -> None:
    """Remove the rows of deleted games, the lists that drafts replaced, and the drafts of writers that died."""
    with file.reading() as connection:
        names = connection.execute(
            "SELECT name FROM logs WHERE game IS NULL AND expires < ?", (time.time(),)
        ).fetchall()
    for (name,) in names:
        _discard(file, name)


def _discard(file: SqliteFile, name: str) -> None:
    while True:
        with file.writing_part() as connection:
            if not connection.execute("UPDATE logs SET expires = 0 WHERE name = ? AND game IS NULL", (name,)).rowcount:
                return  # It was adopted, or another process has removed it.
            if not _discard_some(connection, name):
                connection.execute("DELETE FROM logs WHERE name = ?", (name,))
                return


def _discard_some(connection: sqlite3.Connection, name: str) -> bool:
    return any(connection.execute(statement, (name,)).rowcount for statement in DISCARD_SOME)

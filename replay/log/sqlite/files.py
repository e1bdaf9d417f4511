"""Games' pictures and attachments in SQLite. ``replay.log.files`` says how they are written."""

import json
import sqlite3
import time
from collections.abc import Collection, Mapping, Sequence

from replay.log.files import UNCLAIMED_LIFE, FileLacking
from replay.log.rows import ROWS_AT_ONCE
from replay.log.sqlite.drafts import delete_part
from replay.log.sqlite.file import SqliteFile
from replay.log.store import Part

LACKING = """
    SELECT value FROM json_each(?)
    WHERE NOT coalesce((SELECT count(*) = max(parts) FROM file_parts WHERE name = value), 0)
"""
UNUSED = "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM game_files WHERE name = value)"
DISCARD_SOME = delete_part("file_parts", "content", f"name IN ({UNUSED})")
ABANDONED = "SELECT DISTINCT name FROM file_parts WHERE written < ? AND name NOT IN (SELECT name FROM game_files)"


class SqliteFiles:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    def names(self, game: str) -> dict[str, str]:
        with self._file.reading() as connection:
            return dict(connection.execute("SELECT label, name FROM game_files WHERE game = ?", (game,)))

    def read(self, name: str, number: int) -> Part | None:
        query = "SELECT name, number, parts, content FROM file_parts WHERE name = ? AND number = ?"
        with self._file.reading() as connection:
            rows = connection.execute(query, (name, number)).fetchall()
        return Part(*rows[0]) if rows else None

    def lacking(self, names: Collection[str]) -> list[str]:
        with self._file.reading() as connection:
            return _lacking(connection, names)

    def write(self, parts: Sequence[Part]) -> None:
        rows = [(part.name, part.number, part.parts, time.time(), part.content) for part in parts]
        with self._file.writing_part() as connection:
            connection.executemany("REPLACE INTO file_parts VALUES (?, ?, ?, ?, ?)", rows)

    def discard(self, names: Collection[str]) -> None:
        listed = list(names)
        for start in range(0, len(listed), ROWS_AT_ONCE):
            some, removed = json.dumps(listed[start : start + ROWS_AT_ONCE]), True
            while removed:
                with self._file.writing_part() as connection:
                    removed = connection.execute(DISCARD_SOME, (some,)).rowcount > 0

    def discard_abandoned(self) -> None:
        """Remove what a writer left behind when it died before its append, or in the middle of a deletion."""
        with self._file.reading() as connection:
            abandoned = connection.execute(ABANDONED, (time.time() - UNCLAIMED_LIFE,)).fetchall()
        self.discard([name for (name,) in abandoned])


def claim(connection: sqlite3.Connection, game: str, named: Mapping[str, str]) -> None:
    """Give the game these files, by label, within its append's transaction."""
    if _lacking(connection, named.values()):
        raise FileLacking
    connection.executemany("INSERT OR IGNORE INTO game_files VALUES (?, ?, ?)", [(game, *row) for row in named.items()])


def release(connection: sqlite3.Connection, game: str) -> list[str]:
    """Take its files from the game, within its deletion's transaction, and give their names."""
    names = [name for (name,) in connection.execute("SELECT name FROM game_files WHERE game = ?", (game,))]
    connection.execute("DELETE FROM game_files WHERE game = ?", (game,))
    return names


def _lacking(connection: sqlite3.Connection, names: Collection[str]) -> list[str]:
    return [name for (name,) in connection.execute(LACKING, (json.dumps(list(names)),))]

"""A store's SQLite file: its schema, its connections and its failures."""

import shutil
import sqlite3
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from domain.errors import UnusableInput
from replay.log.store import LEAST_ROOM, StoreUnavailable

APPLICATION_ID = int.from_bytes(b"stfr", "big")
TIMEOUT = 2.0
"""Seconds that a writer waits for the lock."""
WAL_BYTES = 4 * 2**20
"""A write-ahead log longer than this is checkpointed, and cut back to this when it is next begun again."""
PAUSE = 0.002
"""Seconds for which the lock is left free after a part of long work, beyond the time that the part took."""
DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)

CONNECTION_SETTINGS = (
    "PRAGMA synchronous = FULL",
    # On macOS a plain fsync leaves the commit in the drive's cache.
    "PRAGMA fullfsync = ON",
    # Otherwise a deleted game's notes could still be read in the file's free pages.
    "PRAGMA secure_delete = ON",
    # SqliteFile._checkpoint says why.
    "PRAGMA wal_autocheckpoint = 0",
    f"PRAGMA journal_size_limit = {WAL_BYTES}",
)

FIRST_SCHEMA = (
    "CREATE TABLE games (serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, listed INTEGER NOT NULL, listing BLOB)",
    "CREATE INDEX listed_games ON games (serial) WHERE listed",
    "CREATE TABLE entries (game TEXT, position INTEGER, line BLOB NOT NULL, PRIMARY KEY (game, position))",
    "CREATE TABLE commentary (game TEXT, number INTEGER, line BLOB NOT NULL, PRIMARY KEY (game, number))",
    "CREATE TABLE receipts (game TEXT, key TEXT, receipt BLOB NOT NULL, PRIMARY KEY (game, key))",
    "CREATE TABLE private (game TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (game, name))",
    "CREATE TABLE snapshots (game TEXT, name TEXT, snapshot BLOB NOT NULL, PRIMARY KEY (game, name))",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
FILES_SCHEMA = (
    "CREATE TABLE file_parts (name TEXT, number INTEGER, parts INTEGER NOT NULL, written REAL NOT NULL, "
    "content BLOB NOT NULL, PRIMARY KEY (name, number))",
    "CREATE TABLE game_files (game TEXT, label TEXT, name TEXT NOT NULL, PRIMARY KEY (game, label)) WITHOUT ROWID",
    "CREATE INDEX file_uses ON game_files (name)",
)
LOGS_SCHEMA = ("CREATE TABLE logs (name TEXT PRIMARY KEY, game TEXT UNIQUE, expires REAL NOT NULL)",)
MIGRATIONS = (FIRST_SCHEMA, FILES_SCHEMA, LOGS_SCHEMA)
"""The statements that bring a file to each version of the schema from the one before."""
SCHEMA_VERSION = len(MIGRATIONS)


class SqliteFile:
    """Lends each caller a connection of its own, so threads never share a transaction."""

    def __init__(self, path: Path, timeout: float = TIMEOUT) -> None:
        self._path = path
        self._timeout = timeout
        self._idle: deque[sqlite3.Connection] = deque()
        self._disk_failed = False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                # Whoever reads this file can foretell the dice.
                path.touch(mode=0o600, exist_ok=False)
        except OSError as fault:
            raise UnusableInput(f"The store {path} cannot be made: {fault.strerror}.") from None
        self._wal = Path(f"{path.resolve()}-wal")
        self._prepare()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            connection = self._borrow()
            try:
                yield connection
            finally:
                self._idle.append(connection)
        except sqlite3.DatabaseError as fault:
            # The other subclasses, such as IntegrityError, are bugs.
            if type(fault) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            code = getattr(fault, "sqlite_errorcode", 0) & 0xFF  # Without the extended code's detail.
            if code == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from None
            if code in DISK_FAULTS:
                self._disk_failed = True
            raise StoreUnavailable(f"The store cannot be used just now ({fault}). Try again.") from fault

    @contextmanager
    def writing(self, wait: bool = True) -> Iterator[sqlite3.Connection]:
        """A transaction that holds the write lock from its start, so what it reads stays true."""
        with self._locked(wait) as connection:
            yield connection
        # The commit stands whatever happens here, and the next one tries again.
        with suppress(StoreUnavailable, OSError):
            if self._wal.stat().st_size > WAL_BYTES:
                self._checkpoint()

    @contextmanager
    def writing_part(self) -> Iterator[sqlite3.Connection]:
        """``writing``, and then a pause in which others may write.

        SQLite keeps no queue for the lock. A writer sleeps between its tries, for about as long as it has waited.
        """
        with self.writing() as connection:
            start = time.monotonic()
            yield connection
        time.sleep(PAUSE + time.monotonic() - start)

    def check_writable(self) -> None:
        """Raise ``StoreUnavailable`` if the disk is full or failing.

        A quota or a failing disk does not show in the free space, so after a failed write a trial one is made.
        """
        if shutil.disk_usage(self._wal.parent).free < LEAST_ROOM:
            raise StoreUnavailable("The store cannot be used just now (its disk is full). Try again.")
        if self._disk_failed:
            with self.writing() as connection:
                connection.execute("REPLACE INTO snapshots VALUES ('', 'trial', zeroblob(?))", (LEAST_ROOM,))
            with self.writing() as connection:
                connection.execute("DELETE FROM snapshots WHERE game = ''")
            self._disk_failed = False

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _checkpoint(self) -> None:
        """Copy the write-ahead log into the file, while a second connection holds the write lock.

        SQLite's automatic checkpoint runs without that lock. Up to 3.51.2, a commit that resets the log just as a
        checkpoint begins can corrupt the file (https://sqlite.org/wal.html#walresetbug). The lock keeps out every
        thread and process. The checkpoint on closing is safe, since only the file's last connection makes it.
        """
        with self._locked(wait=False), self.reading() as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    @contextmanager
    def _locked(self, wait: bool) -> Iterator[sqlite3.Connection]:
        with self.reading() as connection, connection:
            if wait:
                connection.execute("BEGIN IMMEDIATE")
            else:
                self._begin_at_once(connection)
            yield connection

    def _begin_at_once(self, connection: sqlite3.Connection) -> None:
        connection.execute("PRAGMA busy_timeout = 0")
        try:
            connection.execute("BEGIN IMMEDIATE")
        finally:
            connection.execute(f"PRAGMA busy_timeout = {self._timeout * 1000:.0f}")

    def _borrow(self) -> sqlite3.Connection:
        with suppress(IndexError):
            return self._idle.pop()
        connection = sqlite3.connect(self._path, self._timeout, isolation_level=None, check_same_thread=False)
        for setting in CONNECTION_SETTINGS:
            connection.execute(setting)
        return connection

    def _prepare(self) -> None:
        with self.reading() as connection:
            version = self._version(connection)
            self._use_wal(connection)
        if version < SCHEMA_VERSION:
            with self.writing() as connection:
                for statement in chain(*MIGRATIONS[self._version(connection) :]):
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _use_wal(self, connection: sqlite3.Connection) -> None:
        # When two processes switch a new file at once, SQLite fails one of them without waiting for the lock.
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as fault:
                if fault.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _version(self, connection: sqlite3.Connection) -> int:
        """The version of the schema, and 0 for a new file. Refuses a file that this release must not touch."""
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application or tables):
            return 0
        if application != APPLICATION_ID:
            raise self._foreign()
        if version > SCHEMA_VERSION:
            raise UnusableInput(
                f"The store {self._path} has schema version {version}, and this release reads up to "
                f"version {SCHEMA_VERSION}. Try a newer staffride."
            )
        return int(version)

    def _foreign(self) -> UnusableInput:
        return UnusableInput(f"{self._path} is not a staffride store. Name another file in STAFFRIDE_STORE.")

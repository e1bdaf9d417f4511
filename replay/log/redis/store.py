"""The shared store: Redis, with a stream for each log. An entry's id in its stream is its position."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from secrets import token_hex
from typing import Any

from msgspec.json import decode
from redis import ResponseError

from domain.errors import UnusableInput
from replay.log.archive import Comment
from replay.log.entry import Entry, from_line
from replay.log.files import UNCLAIMED_LIFE, FileLacking, append_with_files, with_pictures
from replay.log.redis import connection, delete
from replay.log.redis.append import (
    DRAFT_SCRIPT,
    FORMAT,
    FORMAT_VERSION,
    GAMES,
    LISTED,
    LISTINGS,
    SCRIPT,
    TABLES,
    draft_key,
    key,
    script_arguments,
    script_keys,
)
from replay.log.redis.connection import TIMEOUT, translating_errors
from replay.log.redis.durability import check_durable
from replay.log.redis.files import RedisFiles
from replay.log.rows import ROWS_AT_ONCE, TOO_SLOW, Row, Table, rows_of
from replay.log.store import LEAST_ROOM, Append, KeyUsed, Listing, Page, Receipt, Stale, StoreUnavailable

SNAPSHOT_LIFE = 24 * 60 * 60
"""Seconds. Redis holds everything in memory, so only the games in use keep their snapshots."""
KEEP_SNAPSHOT = """
local log, snapshots = unpack(KEYS)
local name, snapshot, life = unpack(ARGV)
if redis.call('EXISTS', log) == 0 then return end
redis.call('HSET', snapshots, name, snapshot)
redis.call('EXPIRE', snapshots, life)
"""
"""It keeps nothing for a game that was deleted while the snapshot was being made."""
ENTRIES_AT_ONCE = 2000
"""Redis does one thing at a time, so a longer run of entries is read in several commands."""


class RedisStore:
    def __init__(self, url: str, timeout: float = TIMEOUT, *, vouched: bool = False) -> None:
        """``vouched`` is the operator's word that a Redis which hides its settings is durable."""
        self._vouched = vouched
        self.connection = connection.connect(url, timeout)
        scripts = map(self.connection.register_script, (SCRIPT, DRAFT_SCRIPT, delete.SCRIPT, KEEP_SNAPSHOT))
        self._append, self._add_to_draft, self._delete, self._keep_snapshot = scripts
        self.files = RedisFiles(self.connection)
        version = self._ask("GET", FORMAT)
        if version not in (None, b"%d" % FORMAT_VERSION):
            self.close()
            raise _other_format(version)

    def append(self, game: str, append: Append) -> None:
        # Each time, since a Redis that restarts forgets what CONFIG SET told it.
        self.check_durable()
        append_with_files(self.files, append, partial(self._commit, game))

    def _commit(self, game: str, append: Append, named: Mapping[str, str]) -> None:
        rows, draft = rows_of(append, partial(self._lines, game), partial(self.head, game)), token_hex(16)
        with translating_errors(), self._drafted(draft, rows.long) as drafted:
            arguments = script_arguments(game, append, rows, drafted, named)
            verdict, detail = self._append(script_keys(game, draft, named), arguments)
        match verdict:
            case b"used":
                raise KeyUsed(decode(detail, type=Receipt))
            case b"stale":
                if "receipts" in drafted:  # The script saw none of their keys.
                    self._check_unused(game, append.receipts)
                raise Stale(detail)
            case b"lacking":
                raise FileLacking
            case b"lapsed":
                raise StoreUnavailable(TOO_SLOW)
            case b"format":
                raise _other_format(detail)

    @contextmanager
    def _drafted(self, draft: str, lists: Mapping[Table, Iterable[list[Row]]]) -> Iterator[Counter[Table]]:
        """Write long lists a part at a time, so that the append has only to rename them, and give their lengths."""
        lengths = Counter[Table]()
        try:
            for table, parts in lists.items():
                for part in parts:
                    self._add_to_draft([draft_key(draft, table)], [table, UNCLAIMED_LIFE, *chain.from_iterable(part)])
                    lengths[table] += len(part)
            yield lengths
        finally:
            if lists:
                with suppress(StoreUnavailable):
                    self._ask("UNLINK", *(draft_key(draft, table) for table in lists))

    def _check_unused(self, game: str, receipts: Sequence[Receipt]) -> None:
        earlier = {receipt.key: receipt for receipt in self.receipts(game)}
        if used := next((earlier[receipt.key] for receipt in receipts if receipt.key in earlier), None):
            raise KeyUsed(used)

    def delete(self, game: str) -> None:
        self.check_durable()
        with translating_errors():
            self._delete(delete.script_keys(game), delete.script_arguments(game))

    def lengths(self, game: str) -> tuple[int, int]:
        with translating_errors(), self.connection.pipeline(transaction=False) as pipeline:
            pipeline.xlen(key("log", game))
            pipeline.xlen(key("commentary", game))
            entries, comments = pipeline.execute()
        return entries, comments

    def head(self, game: str) -> Listing | None:
        row = self._ask("HGET", LISTINGS, game)
        return decode(row, type=Listing) if row else None

    def entries(self, game: str, after: int = 0, upto: int | None = None) -> list[Entry]:
        return [from_line(line) for line in self.lines(game, after, upto)]

    def lines(self, game: str, after: int = 0, upto: int | None = None) -> list[bytes]:
        return self._lines(game, "entries", after, upto)

    def commentary(self, game: str, after: int = 0) -> list[Comment]:
        lines = self._lines(game, "commentary", after)
        return with_pictures(self.files, [decode(line, type=Comment) for line in lines])

    def receipts(self, game: str, key: str | None = None) -> list[Receipt]:
        return [decode(receipt, type=Receipt) for receipt in self._receipts(game, key) if receipt]

    def private(self, game: str) -> dict[str, str]:
        return {name.decode(): value.decode() for name, value in self._ask("HGETALL", key("private", game)).items()}

    def games(self, limit: int, cursor: int | None = None, *, unlisted: bool = False) -> Page:
        index, start = GAMES if unlisted else LISTED, "+inf" if cursor is None else cursor
        found = self._ask("ZREVRANGEBYSCORE", index, start, "-inf", "WITHSCORES", "LIMIT", 0, limit + 1)
        ids, serials = found[: 2 * limit : 2], found[1::2]
        rows = self._ask("HMGET", LISTINGS, *ids) if ids else []
        listings = [decode(row, type=Listing) for row in rows if row]  # One may have been deleted meanwhile.
        return Page(listings, int(serials[limit]) if len(serials) > limit else None)

    def snapshot(self, game: str, name: str) -> bytes | None:
        snapshot: bytes | None = self._ask("HGET", key("snapshots", game), name)
        return snapshot

    def keep_snapshots(self, game: str, snapshots: Mapping[str, bytes]) -> None:
        with suppress(StoreUnavailable), translating_errors(), self.connection.pipeline(transaction=False) as pipeline:
            for name, snapshot in snapshots.items():
                self._keep_snapshot(
                    [key("log", game), key("snapshots", game)], [name, snapshot, SNAPSHOT_LIFE], pipeline
                )
            pipeline.execute()

    def count(self, name: str, seconds: int) -> int:
        counter = key("counter", name)
        with translating_errors(), self.connection.pipeline() as transaction:
            transaction.set(counter, 0, ex=seconds, nx=True)
            transaction.incr(counter)
            return int(transaction.execute()[-1])

    def reset_count(self, name: str) -> None:
        self._ask("DEL", key("counter", name))

    def check_durable(self) -> None:
        check_durable(self.connection, self._vouched)

    def check_room(self) -> None:
        """``check_writable`` for a caller who is about to write, and so needs no trial. It is usually one read."""
        if check_durable(self.connection, self._vouched, "maxmemory").get("maxmemory") == "0":
            return
        with translating_errors(), suppress(ResponseError):  # A managed Redis may refuse INFO.
            memory: Any = self.connection.info("memory")
            if 0 < memory.get("maxmemory", 0) < memory.get("used_memory", 0) + LEAST_ROOM:
                raise StoreUnavailable("The store cannot be used just now (Redis is full). Try again.")

    def check_writable(self) -> None:
        self.check_room()
        # An append's first write. It changes nothing, and Redis refuses it whenever it would refuse the append.
        self._ask("SETNX", FORMAT, FORMAT_VERSION)

    def close(self) -> None:
        self.connection.close()

    def _receipts(self, game: str, wanted: str | None) -> Any:
        kept = key("receipts", game)
        if wanted is not None:
            return self._ask("HMGET", kept, wanted)
        with translating_errors():  # A scan may give a field twice.
            return dict(self.connection.hscan_iter(kept, count=ROWS_AT_ONCE)).values()

    def _lines(self, game: str, table: Table, after: int, upto: int | None = None) -> list[bytes]:
        stream = key(TABLES[table], game)
        first, last = max(after, 0) + 1, "+" if upto is None else max(upto, 0)
        lines: list[bytes] = []
        while True:
            with translating_errors():
                found: Any = self.connection.xrange(stream, first + len(lines), last, ENTRIES_AT_ONCE)
            lines += [fields[b"line"] for _, fields in found]
            if len(found) < ENTRIES_AT_ONCE:
                return lines

    def _ask(self, *command: bytes | str | int) -> Any:
        with translating_errors():
            return self.connection.execute_command(*command)  # type: ignore[no-untyped-call]


def _other_format(version: bytes) -> UnusableInput:
    return UnusableInput(
        f"The Redis store has format version {version[:20].decode(errors='replace')}, and this release reads up to "
        f"version {FORMAT_VERSION}. Try a newer staffride."
    )

"""The longest that one game's append waits for the store, while another game is written, read or deleted whole."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from hashlib import sha256
from itertools import count
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import sleep

from msgspec.structs import replace

from benchmarks.speed.figures import Figure, seconds
from benchmarks.speed.games import put, table_game
from benchmarks.speed.servers import on_redis
from replay.log.archive import Comment
from replay.log.entry import Entry
from replay.log.redis.store import RedisStore
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append, Receipt, Store

EVENTS, NOTES, COUNTERS = 100_000, 20_000, 5_000
MEGABYTE = 2**20


def waits(folder: Path) -> Iterator[Figure]:
    yield from _waits_on("SQLite", partial(SqliteStore, folder / "store.db"), folder)
    with on_redis(folder / "redis"):
        yield from _waits_on("Redis", partial(RedisStore, (folder / "redis" / "url").read_text().strip()), folder)


def _waits_on(kind: str, connect: Callable[[], Store], folder: Path) -> Iterator[Figure]:
    with closing(connect()) as store, ProcessPoolExecutor(1, get_context("spawn")) as player:
        put(store, "played", table_game(10))

        def longest_wait(work: Callable[[], object]) -> float:
            waited = player.submit(_play, connect, playing := folder / "playing")
            while not (playing.exists() or waited.done()):
                sleep(0.01)
            try:
                work()
            finally:
                playing.unlink()
            return 1000 * waited.result()

        idle = longest_wait(partial(sleep, 3))
        for name, work in _heavy_work(store):
            yield Figure(f"{kind}: {name}", longest_wait(work), "ms", idle, "on an idle store")


def _play(connect: Callable[[], Store], playing: Path) -> float:
    """Read a row and append, every 2 ms until the file ``playing`` is removed. Gives the slowest, in seconds."""
    with closing(connect()) as store:
        longest, last = 0.0, store.entries("played", 9, 10)
        positions = count(store.lengths("played")[0])
        playing.touch()
        while playing.exists():
            longest = max(longest, seconds(lambda: store.append("played", _more(store, next(positions), last))))
            sleep(0.002)
    return longest


def _more(store: Store, after: int, entries: Sequence[Entry], game: str = "played") -> Append:
    """An append of these entries, numbered to follow ``after``. A store checks no hash."""
    row = store.head("played")
    assert row
    return Append(
        expected=after,
        entries=[replace(entry, position=position) for position, entry in enumerate(entries, after + 1)],
        listing=replace(row, id=game, position=after + len(entries)),
    )


def _heavy_work(store: Store) -> Iterator[tuple[str, Callable[[], object]]]:
    random, log = Random(1), table_game(1000)[-1000:] * (EVENTS // 1000)

    def appending(game: str, append: Append) -> Callable[[], None]:
        return partial(store.append, game, append)

    def receipts(after: int, many: int) -> list[Receipt]:
        return [Receipt(random.randbytes(16).hex(), "f" * 64, at, at + 1) for at in range(after, after + many)]

    def pictures(many: int, size: int) -> Append:
        contents = (random.randbytes(size) for _ in range(many))
        return Append(expected=None, pictures={sha256(content).hexdigest(): content for content in contents})

    notes = [
        Comment(comment=number, at=1, kind="note", author="Red", time=None, data={"text": "A note. " * 30})
        for number in range(1, NOTES + 1)
    ]
    yield f"import {EVENTS:,} events", appending("import", _more(store, 0, log, "import"))
    yield f"add {EVENTS:,} to them", appending("import", _more(store, EVENTS, log, "import"))
    yield f"add {NOTES:,} notes", appending("import", Append(expected=None, comments=notes))
    yield "add a map of 50 MB", appending("import", pictures(1, 50 * MEGABYTE))
    yield f"add {COUNTERS:,} counters", appending("import", pictures(COUNTERS, 4000))
    snapshots = {str(number): random.randbytes(MEGABYTE // 4) for number in range(100)}
    yield "keep 25 MB of snapshots", partial(store.keep_snapshots, "import", snapshots)
    yield "delete all that", partial(store.delete, "import")

    whole = Append(**vars(_more(store, 0, log, "restored")) | {"receipts": receipts(0, EVENTS), "comments": notes})
    yield f"restore a game of {EVENTS:,} orders", appending("restored", whole)
    yield "read it for a backup", lambda: [read("restored") for read in (store.lines, store.commentary, store.receipts)]

    for after in range(0, EVENTS, 250):
        part = _more(store, after, log[:250], "live")
        store.append("live", Append(**vars(part) | {"receipts": receipts(after, 250)}))
    yield "delete one that was played here", partial(store.delete, "live")

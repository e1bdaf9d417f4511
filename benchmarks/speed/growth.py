"""What a longer log, and a fuller store, cost."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks.speed.figures import Figure, medians, seconds
from benchmarks.speed.games import archive_of, orders, put, ten_games, whole_game
from replay.log.archive_file import write_archive
from replay.log.entry import Entry
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append
from replay.projection.stored_game import StoredGame
from service.app import create_app
from workers.commands.handler import InlineDispatcher, handle
from workers.commands.messages import Accepted, Order
from workers.commands.seats.tokens import hash_of

SHORTER = "in a log a tenth as long"
ORDERS = 300
STAFFRIDE = Path(sys.executable).with_name("staffride")


def positions(folder: Path) -> Iterator[Figure]:
    store, random = SqliteStore(folder / "store.db"), Random(1)

    def look(game_id: str) -> None:
        game = StoredGame.open(store, game_id)
        game.match(random.randint(1, game.head.position)).summary()

    for game_id, log in (("long", ten_games()), ("short", whole_game())):
        put(store, game_id, log)
        StoredGame.open(store, game_id).match()
    long, short = medians([partial(look, "long"), partial(look, "short")], rounds=1000)
    yield Figure("State at a random position", long, "ms", short, SHORTER, at_most=1.5)

    def sender(game_id: str, log: Sequence[Entry]) -> Callable[[], None]:
        """Gives the game's last orders again, after all that came before them."""
        last = list(orders(log))[-ORDERS - 1 :]
        put(store, game_id, log[: last[0][2]])
        due = iter(last)

        def send() -> None:
            seat, order, expected = next(due)
            command = Order(
                game_id, seat=seat, token_hash=hash_of(seat), key=str(expected), order=order, expected=expected
            )
            assert isinstance(outcome := handle(store, command), Accepted), outcome

        return send

    long, short = medians([sender("long-live", ten_games()), sender("short-live", whole_game())], rounds=ORDERS)
    yield Figure("Accepting one order", long, "ms", short, SHORTER, at_most=1.5)


def commands(folder: Path) -> Iterator[Figure]:
    """Each is a process of its own. What ``--help`` takes is subtracted, or it would flatter the ratios."""
    long, short = folder / "long.jsonl", folder / "short.jsonl"
    long.write_bytes(write_archive(archive_of(ten_games())))
    short.write_bytes(write_archive(archive_of(whole_game())))
    idle_time, idle_memory = cost(folder, ["--help"])
    for name, words in {
        "Audit": ["audit"],
        "Export an archive": ["export", "--format", "archive", "-o", "out"],
        "Export a record": ["export", "--format", "record", "-o", "out"],
        "Import": ["import"],
    }.items():
        (time, memory), (one_time, one_memory) = (cost(folder, [*words, str(file)]) for file in (long, short))
        work, against = f"{name}, ten times a game", "one game"
        yield Figure(work, time - idle_time, "s", one_time - idle_time, against, at_most=12)
        yield Figure(work, memory - idle_memory, "MB", one_memory - idle_memory, against, at_most=12)
    for kind in ("replay", "html", "markdown", "bbcode", "bgg", "pdf"):
        _, memory = cost(folder, ["export", "--format", kind, "-o", f"out-{kind}.zip", str(short)], runs=1)
        yield Figure(f"Peak memory of a whole game's export as {kind}", memory, "MB", at_most=300)


def cost(folder: Path, words: Sequence[str], runs: int = 3) -> tuple[float, float]:
    """The least seconds, since noise only adds, and the largest process's megabytes. Each run has a new store."""
    peaks = []

    def run() -> None:
        for old in folder.glob("store.db*"):
            old.unlink()
        environment = {**os.environ, "STAFFRIDE_STORE": f"sqlite:///{folder / 'store.db'}"}
        # Through a small parent: a child's peak starts from that of the process that it was forked from.
        command = [sys.executable, "-S", "-c", _PEAK, str(STAFFRIDE), *words]
        peaks.append(int(subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True).stdout))

    return min(seconds(run) for _ in range(runs)), median(peaks) / 1024


_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def home(folder: Path) -> Iterator[Figure]:
    def lister(games: int) -> Callable[[], None]:
        store = SqliteStore(folder / f"{games}.db")
        put(store, "first", whole_game()[:1])
        listing, stub = store.head("first"), replace(whole_game()[0], data={})
        assert listing
        for number in range(1, games):
            store.append(f"g{number}", Append(expected=0, entries=[stub], listing=replace(listing, id=f"g{number}")))
        client = create_app(store, InlineDispatcher(store)).test_client()

        def visit() -> None:
            assert {client.get(path).status_code for path in ("/", "/api/v1/games")} == {200}

        return visit

    many, few = medians([lister(10_000), lister(100)], rounds=300)
    yield Figure("The home page and its list, 10,000 games stored", many, "ms", few, "100 games", at_most=1.1)

"""What a game ten times as long, and a fuller store, cost."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks.speed.figures import Figure, medians
from benchmarks.speed.games import LONG, SHORT, archive_file, orders, put, table_game, whole_game
from benchmarks.speed.processes import cost, costs
from replay.log.entry import Entry
from replay.log.sqlite.store import SqliteStore
from replay.log.store import Append
from replay.projection.stored_game import StoredGame
from service.app import create_app
from workers.commands.handler import InlineDispatcher, handle
from workers.commands.messages import Accepted, Order
from workers.commands.seats.tokens import hash_of

SHORTER = f"in a game of {SHORT:,} events"
ORDERS = 300
COMMANDS = {
    "Audit": ["audit"],
    "Export an archive": ["export", "--format", "archive", "-o", "out"],
    "Export a record": ["export", "--format", "record", "-o", "out.txt"],
    "Export a replay": ["export", "--format", "replay", "-o", "out"],
    "Write a report": ["export", "--format", "html", "-o", "out"],
    "Import": ["import"],
}


def positions(folder: Path) -> Iterator[Figure]:
    store, random = SqliteStore(folder / "store.db"), Random(1)

    def look(game_id: str) -> None:
        game = StoredGame.open(store, game_id)
        game.match(random.randint(1, game.head.position)).summary()

    for game_id, log in (("long", table_game(LONG)), ("short", table_game(SHORT))):
        put(store, game_id, log)
        StoredGame.open(store, game_id).match()
    long, short = medians([partial(look, "long"), partial(look, "short")], rounds=200)
    yield Figure(f"State at a random position of {LONG:,}", long, "ms", short, SHORTER, at_most=1.5)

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

    long, short = medians([sender(f"live-{events}", table_game(events)) for events in (LONG, SHORT)], rounds=ORDERS)
    yield Figure(f"Accepting one order after {LONG:,} events", long, "ms", short, SHORTER, at_most=1.5)


def growth(folder: Path) -> Iterator[Figure]:
    """Start-up would flatter the ratios, so it is not timed, and the memory for a game of ten events is subtracted."""
    tiny, short, long = (archive_file(folder, table_game(events)) for events in (10, SHORT, LONG))
    for name, words in COMMANDS.items():
        one, ten = costs(folder, [[*words, short], [*words, long]], tiny)
        least = cost(folder, [*words, tiny]).megabytes
        yield Figure(f"{name}, {LONG:,} events", ten.seconds, "s", one.seconds, SHORTER, at_most=12)
        yield Figure(
            f"{name}, {LONG:,} events", ten.megabytes - least, "MB", one.megabytes - least, SHORTER, at_most=12
        )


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

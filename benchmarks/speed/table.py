"""What an order costs at an open table that is crowded, or has been played at for long."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from benchmarks.speed.figures import Figure, medians
from benchmarks.speed.games import LONG, SIDES, put, table_game
from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from workers.commands.handler import InlineDispatcher

FEW, MANY = 20, 3_000
ORDERS = 400
SMALL = f"in a new game of {FEW} pieces"


def table_orders(folder: Path) -> Iterator[Figure]:
    store = SqliteStore(folder / "store.db")
    client = create_app(store, InlineDispatcher(store)).test_client()

    def sender(game_id: str, pieces: int, events: int) -> Callable[[], None]:
        log = table_game(events, pieces)
        put(store, game_id, log)
        positions = count(len(log))

        def send() -> None:
            """As the page does, and without having seen the other side's last move."""
            seat, order = _move(position := next(positions), pieces)
            answer = client.post(
                f"/api/v1/games/{game_id}/commands",
                json={"order": order, "expected": position - 1, "by_piece": True},
                headers={"Authorization": f"Bearer {seat}"},
            )
            assert answer.status_code == 200, answer.text

        return send

    senders = [sender("small", FEW, 0), sender("crowded", MANY, 0), sender("long", FEW, LONG)]
    small, crowded, long = medians(senders, rounds=ORDERS)
    yield Figure(f"An order with {MANY:,} pieces on the table", crowded, "ms", small, SMALL, at_most=1.5)
    yield Figure(f"An order after {LONG:,} events", long, "ms", small, SMALL, at_most=1.5)


def _move(position: int, pieces: int) -> tuple[str, str]:
    return SIDES[position % 2], f"move U{position * 7 % pieces} to {position * 37 % 3900},{position * 91 % 3900}"

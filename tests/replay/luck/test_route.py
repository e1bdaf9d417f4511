from contextlib import closing

from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from tests.service.conftest import Table
from workers.commands.handler import InlineDispatcher


def test_the_route_gives_the_ledger_and_leaves_the_log_as_it_was(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        table = Table(create_app(store, InlineDispatcher(store)).test_client(), dice="declared")
        table.play(lambda orders: next(order for order in orders if order.startswith("attack")))
        while "roll 6" not in table.get("/orders").json["orders"]:
            table.play(lambda orders: orders[0])
        table.order("roll 6")
        before = [entry.line() for entry in store.entries(table.id, 0, 999)]
        found = table.get("/luck", "spectator").json
        assert [(row["thrower"], row["faces"]) for row in found["rolls"]] == [("NO", [6])]
        assert [entry.line() for entry in store.entries(table.id, 0, 999)] == before

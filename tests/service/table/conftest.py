from contextlib import closing

import pytest

from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from tests.support.live_table import LiveTable
from workers.commands.handler import InlineDispatcher


@pytest.fixture
def table(client, store):
    return LiveTable(client, store).join()


@pytest.fixture
def lay(tmp_path, monkeypatch):
    """Lays a table in a SQLite store, which the commands open too."""
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path / 'table.sqlite3'}")
    with closing(SqliteStore(tmp_path / "table.sqlite3")) as store:
        client = create_app(store, InlineDispatcher(store)).test_client()
        yield lambda **terms: LiveTable(client, store, **terms)

import pytest

from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from tests.service.conftest import Table
from workers.commands.handler import InlineDispatcher


@pytest.fixture
def new_table(tmp_path):
    store = SqliteStore(tmp_path / "games.sqlite3")
    yield lambda **options: Table(create_app(store, InlineDispatcher(store)).test_client(), **options)
    store.close()

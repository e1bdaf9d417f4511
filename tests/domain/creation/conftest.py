from contextlib import closing

import pytest

from replay.log.sqlite.store import SqliteStore
from service.app import create_app
from tests.domain.creation.patrol import patrol  # noqa: F401
from workers.commands.handler import InlineDispatcher


@pytest.fixture
def client(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        yield create_app(store, InlineDispatcher(store)).test_client()

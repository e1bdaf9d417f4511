from contextlib import closing

import pytest

from config.games import _LOADERS
from config.games.tableside import TableSide
from domain.games import GAMES
from replay.log.sqlite import SqliteStore
from tests.secrets.lots import Lots


@pytest.fixture(autouse=True)
def registered_lots(monkeypatch):
    monkeypatch.setitem(GAMES, "lots", Lots())
    monkeypatch.setitem(_LOADERS, "lots", TableSide())


@pytest.fixture
def sqlite(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        yield store

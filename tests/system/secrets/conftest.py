from contextlib import closing

import pytest

from config import games
from config.games.tableside import TableSide
from domain.games import GAMES
from replay.export import offline_page
from replay.log.sqlite.store import SqliteStore
from tests.system.secrets.lots import Lots


@pytest.fixture(autouse=True)
def registered_lots(monkeypatch, tmp_path):
    bundled = games._data_folder
    monkeypatch.setattr(games, "_data_folder", lambda game: tmp_path / "none" if game == "lots" else bundled(game))
    monkeypatch.setitem(GAMES, "lots", Lots())
    monkeypatch.setitem(games._LOADERS, "lots", TableSide())


@pytest.fixture(autouse=True)
def pages_without_their_scripts(monkeypatch):
    """They are megabytes, and the same for every game."""
    monkeypatch.setattr(offline_page, "_scripts", lambda: ("", b""))


@pytest.fixture
def sqlite(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        yield store

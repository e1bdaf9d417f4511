from contextlib import closing

import pytest

from replay.log.sqlite.store import SqliteStore


@pytest.fixture
def sqlite(tmp_path, monkeypatch):
    """The store that the command line uses too."""
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path / 'games.sqlite3'}")
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        yield store

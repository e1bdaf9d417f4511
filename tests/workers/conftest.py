import pytest

from replay.log.archive import Archive
from workers.bots.selfplay import selfplay


@pytest.fixture(scope="session")
def bot_game():
    """Its opening only, which passes several snapshots and is quick to import."""
    return Archive.of(selfplay("coree1950", "1", 1, {"NO": "random", "SU": "random"}).entries[:450])

import pytest

from workers.selfplay import selfplay


@pytest.fixture(scope="session")
def bot_game():
    return selfplay("coree1950", "1", 1)

import pytest

from workers.soak import play

GAMES = [("1", 1), ("2", 2), ("3", 3)]
STRIDE = 25


@pytest.fixture(scope="session", params=GAMES, ids=lambda game: "scenario {} seed {}".format(*game))
def played(request):
    """Playing raises if a listed order is refused, a refused one appends, or the game sticks."""
    return play("coree1950", *request.param, stride=STRIDE)

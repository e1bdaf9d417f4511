import pytest

from workers.soak import play

GAMES = [("1", 1, "random"), ("2", 2, "random"), ("3", 3, "random"), ("3", 4, "general")]
STRIDE = 25


@pytest.fixture(scope="session", params=GAMES, ids=lambda game: "scenario {} seed {} {}".format(*game))
def played(request):
    """Playing raises if a listed order is refused, a refused one appends, or the game sticks."""
    scenario, seed, kind = request.param
    return play("coree1950", scenario, seed, STRIDE, {"NO": kind, "SU": kind})

import pytest

from tests.domain.games.coree1950.table import play
from workers.bots.coree1950 import General
from workers.bots.selfplay import selfplay


def choice(position, orders=""):
    match = play(position, orders).match
    return General(1).choose(match, match.choices(match.awaited()))


@pytest.mark.parametrize("seat", ["NO", "SU"])
@pytest.mark.slow
def test_it_beats_the_random_bot(seat):
    bots = {"NO": "random", "SU": "random", seat: "general"}
    assert selfplay("coree1950", "1", 1, bots).entries[-1].data["winner"] == seat


def test_it_attacks_at_good_odds():
    assert choice("turn O1\nphase SU combat\n59: US-2, US-3, US-HQ-I\n54: NK-27") == "attack 59 54"


def test_it_does_not_attack_at_bad_odds():
    assert choice("turn O1\nphase SU combat\n59: SK-2\n54: NK-1, NK-27") == "end"


def test_it_walks_into_an_undefended_objective():
    assert choice("turn J1\nphase NO tactical\n52: NK-4\n70: SK-2") == "move NK-4 57"


def test_it_brings_china_in_when_it_can():
    assert choice("turn N1\nphase NO reinforcement\nintervention ready\n19: US-2") == "intervene"


def test_it_lands_on_the_beach_next_to_seoul():
    position = "turn S2\nphase SU tactical\nafloat: US-1Mar, US-HQ-X\ncontrol NO 56 57 61 66 69\n77: NK-1"
    assert choice(position) in ("land 56 US-1Mar US-HQ-X", "land 61 US-1Mar US-HQ-X")

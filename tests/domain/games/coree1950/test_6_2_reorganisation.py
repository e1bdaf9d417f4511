import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused


def resting(seat, *lines):
    return position("D1", f"{seat} operational", *lines)


@allows("6.2")
@pytest.mark.parametrize(
    ("seat", "kept", "spent", "face"),
    [
        ("SU", "SK-1", "SK-2", "reduced"),
        ("SU", "SK-2", "SK-1", "reduced"),
        ("NO", "NK-1", "NK-2", "reduced"),
        ("NO", "CH-38", "CH-39", "cadre"),
    ],
)
def test_two_reduced_infantry_units_make_one_whole_one(seat, kept, spent, face):
    start = resting(seat, f"59: {kept} reduced, {spent} {face}")
    game = play(start, orders(f"{seat} end", f"{seat} reorganise {kept} with {spent}"))
    assert (game.at(kept), game.marks(kept), game.at(spent)) == ("59", [], "eliminated")


@allows("6.2")
@pytest.mark.parametrize("stack", ["SK-1 reduced fatigued, SK-2 reduced", "SK-1 reduced, SK-2 reduced fatigued"])
def test_either_units_fatigue_stays(stack):
    game = play(resting("SU", f"59: {stack}"), orders("SU end", "SU reorganise SK-1 with SK-2"))
    assert game.marks("SK-1") == ["fatigued"]


@allows("6.2")
def test_recovery_comes_first():
    start = resting("SU", "59: SK-1 reduced, SK-2 reduced fatigued, SK-HQ-I")
    assert play(start, orders("SU end", "SU reorganise SK-1 with SK-2")).marks("SK-1") == []


@allows("6.2")
def test_a_side_may_decline():
    game = play(resting("SU", "59: SK-1 reduced, SK-2 reduced"), orders("SU end", "SU reorganise none"))
    assert (game.summary.turn, game.marks("SK-1"), game.marks("SK-2")) == ("D2", ["reduced"], ["reduced"])


@limits("6.2")
@pytest.mark.parametrize(
    ("seat", "stacks", "pair"),
    [
        ("SU", "59: SK-1 reduced\n60: SK-2 reduced", "SK-1 with SK-2"),
        ("SU", "59: SK-1 reduced, SK-2", "SK-1 with SK-2"),
        ("SU", "59: SK-1 reduced, SK-1Mar reduced", "SK-1 with SK-1Mar"),
        ("SU", "59: US-2 reduced, US-3 reduced", "US-2 with US-3"),
        ("SU", "59: UN-TU reduced, UN-ON1 reduced", "UN-TU with UN-ON1"),
        ("NO", "59: NK-1 reduced, NK-105 reduced", "NK-105 with NK-1"),
        ("NO", "59: NK-1 reduced, CH-38 cadre", "NK-1 with CH-38"),
        ("NO", "59: CH-38 reduced, CH-39 reduced", "CH-38 with CH-39"),
        ("NO", "59: CH-38 cadre, CH-39 cadre", "CH-38 with CH-39"),
    ],
)
def test_no_other_pair_reorganises(seat, stacks, pair):
    a_proper_pair = {"SU": "50: SK-7 reduced, SK-8 reduced", "NO": "70: NK-7 reduced, NK-8 reduced"}[seat]
    assert refused(resting(seat, stacks, a_proper_pair), orders(f"{seat} end", f"{seat} reorganise {pair}")) == "6.2"


@limits("6.2")
def test_there_is_no_reorganisation_after_tactical_movement():
    game = play(position("D1", "SU tactical", "59: SK-1 reduced, SK-2 reduced"), "SU end")
    assert game.orders == ["end"]

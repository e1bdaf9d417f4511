import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused

FULL = "US-2, SK-1, UN-TU, US-72/2"


def joining(stack, unit):
    return position("O1", "SU tactical", f"59: {stack}", f"63: {unit}"), f"SU move {unit} 59"


@allows("7.6")
@pytest.mark.parametrize(
    ("stack", "unit"),
    [
        ("US-2, UN-TU, US-72/2", "SK-1"),
        ("US-2, SK-1, UN-TU, US-187, US-HQ-I", "US-72/2"),
        (FULL, "US-HQ-I"),
        (FULL, "US-187"),
    ],
)
def test_a_zone_holds_four_units_of_any_allies_besides_hqs_and_the_airborne(stack, unit):
    assert play(*joining(stack, unit)).at(unit) == "59"


@limits("7.6")
@pytest.mark.parametrize(
    ("stack", "unit"), [(FULL, "UN-ON1"), ("US-2, SK-1", "US-3"), ("US-2 reduced, SK-1", "US-1Mar")]
)
def test_a_fifth_unit_or_a_third_division_is_refused(stack, unit):
    assert refused(*joining(stack, unit)) == "7.6"


@limits("7.6")
def test_corps_and_cadres_count_as_divisions():
    assert refused(position("O1", "NO tactical", "54: CH-38, CH-39 cadre", "53: NK-2"), "NO move NK-2 54") == "7.6"


@allows("7.6")
def test_allies_fight_together():
    game = play(position("O1", "SU combat", f"59: {FULL}", "54: NK-2"), orders("SU attack 59 54", "roll 1"))
    assert game.combat.values["attack"] == 15 + 10 + 6 + 3


CROSSING = position("O1", "SU operational", "58: US-2", "57: SK-1, SK-2", "63: US-3, US-7")


@allows("7.6")
def test_an_operational_move_crosses_a_full_zone_of_terrain_1():
    assert play(CROSSING, "SU move US-2 57 56").at("US-2") == "56"


def test_the_crossing_cites_the_reconstructed_terrain():
    assert play(CROSSING, "SU move US-2 57 56").rulings("move")[0].sources.get("zone 57 terrain") == "reconstructed"


@limits("7.6")
@pytest.mark.parametrize("path", ["63 64", "57"])
def test_it_neither_crosses_rougher_ground_nor_stops_there(path):
    assert refused(CROSSING, f"SU move US-2 {path}") == "7.6"


def cornered(*lines):
    """SK-6 is driven from 91 into 90, which is full, and NO closes 91 behind it."""
    start = position("O1", "NO combat", "92: NK-3, NK-4", "82: NK-12arm", "91: SK-6", "90: US-2, US-3", *lines)
    return start, orders("NO attack 92 91", "roll 4", "SU retreat SK-6 90", "NO advance NK-3")


@allows("7.6")
def test_a_retreat_may_overstack_until_the_phase_ends():
    assert play(*cornered()).at("SK-6") == "90"


@limits("7.6")
@pytest.mark.parametrize(
    ("beyond", "fate"), [([], "81"), (["81: US-24, US-25"], "74"), (["81: NK-16arm"], "eliminated")]
)
def test_then_the_newcomer_withdraws_until_it_finds_room_or_is_lost(beyond, fate):
    start, battle = cornered(*beyond)
    game = play(start, orders(battle, "NO end"))
    assert [game.at(unit) for unit in ("SK-6", "US-2", "US-3")] == [fate, "90", "90"]


INTO_THE_HILLS = orders("NO attack 54 59", "roll 5", "SU retreat SK-6 64", "NO advance none", "NO end")


@limits("7.6")
@pytest.mark.parametrize("withdrawal", ["US-2 63", "SK-6 59", "SK-6 71"])
def test_the_surplus_is_the_newcomer_and_follows_the_priorities_of_a_retreat(withdrawal):
    start = position("O1", "NO combat", "54: NK-3, NK-4", "59: SK-6", "64: US-2, US-3", "71: US-24, US-25")
    assert set(play(start, INTO_THE_HILLS).orders) == {f"retreat SK-6 {zone}" for zone in (60, 63, 65)}
    assert refused(start, orders(INTO_THE_HILLS, f"SU retreat {withdrawal}")) == "7.6"


@limits("7.6")
def test_the_attackers_stacks_are_checked_too():
    start = position("O1", "SU combat", "54: NK-3", "59: SK-2", "64: US-2, US-3")
    assert (
        play(start, orders("SU attack 59 54", "roll 1", "SU retreat SK-2 64", "NO advance none", "SU end")).at("SK-2")
        == "71"
    )

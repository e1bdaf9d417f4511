"""8.1 A to G and 9.6: each shift of the column."""

import pytest

from tests.domain.games.coree1950.table import allows, limits, play, refused

SU_ATTACKS = "turn O1\nphase SU combat\n"
NO_ATTACKS = "turn O1\nphase NO combat\n"


def su(position, order="attack 59 54", **headers):
    return play(SU_ATTACKS + position, f"SU {order}\nroll 3", **headers)


def no(position, order="attack 54 59", **headers):
    return play(NO_ATTACKS + position, f"NO {order}\nroll 3", **headers)


@allows("8.1 A")
@pytest.mark.parametrize(
    ("attacker", "defender", "by"),
    [("US-1Mar", "NK-18", 3), ("US-2", "NK-1", 0), ("SK-2", "NK-1", -2), ("US-2 reduced", "NK-10 reduced", 1)],
)
def test_the_difference_in_quality_shifts_the_column(attacker, defender, by):
    assert su(f"59: {attacker}\n54: {defender}").shifts.get("quality", 0) == by


@limits("8.1 A")
def test_only_the_principal_units_quality_counts():
    assert su("59: US-3, US-187\n54: NK-1 reduced").shifts["quality"] == 4 - 3


@allows("8.1 B")
@limits("8.1 B")
@pytest.mark.parametrize(("initiative", "for_no", "for_su"), [(4, 1, 0), (3, 0, 0), (2, 0, 1), (1, 0, 1)])
def test_the_initiative_helps_only_the_side_that_has_it(initiative, for_no, for_su):
    position = f"initiative {initiative}\n59: SK-6\n54: NK-2"
    assert (no(position).shifts.get("initiative", 0), su(position).shifts.get("initiative", 0)) == (for_no, for_su)


@allows("8.1 C")
def test_an_op_adds_two_columns_and_is_spent():
    game = su("op SU 2\n59: US-2\n63: US-HQ-IX\n54: NK-2", "attack 59 54 op")
    assert (game.shifts["OP"], game.summary.tracks["op SU"]) == (2, 1)


@limits("8.1 C")
@pytest.mark.parametrize(
    ("position", "orders"),
    [
        pytest.param("63: US-HQ-IX", "SU attack 59 54 op", id="none left"),
        pytest.param("op SU 1", "SU attack 59 54 op", id="isolated"),
        pytest.param("op SU 2\n63: US-HQ-IX", "SU attack 59 54\nroll 2\nSU reattack 59 54 op", id="two at once"),
    ],
)
def test_a_combat_takes_one_op_and_only_in_supply(position, orders):
    assert refused(SU_ATTACKS + f"59: US-2\n54: NK-2\n{position}", orders) == "8.1 C"


@allows("8.1 C")
@pytest.mark.parametrize(
    ("air", "no_north", "no_south", "su_north", "su_south"),
    [("N2", 2, 1, 0, 0), ("N1", 1, 0, 0, 0), ("S1", 0, 0, 0, 1), ("S2", 0, 0, 1, 2), ("S3", 0, -1, 2, 3)],
)
def test_air_counts_by_the_defenders_region(air, no_north, no_south, su_north, su_south):
    usual, reversed_ = f"air {air}\n59: SK-6\n54: NK-2", f"air {air}\n54: SK-6\n59: NK-2"
    games = [no(reversed_, "attack 59 54"), no(usual), su(usual), su(reversed_, "attack 54 59")]
    assert [game.shifts.get("air", 0) for game in games] == [no_north, no_south, su_north, su_south]


@allows("8.1 C")
def test_each_fresh_su_armoured_unit_is_worth_a_column_either_way():
    position = "59: US-2, US-72/2, UN-8/CW, US-6/24 fatigued\n54: NK-1, NK-10"
    assert (su(position).shifts["armour"], no(position).shifts["defending armour"]) == (2, -2)


@limits("8.1 C")
def test_no_gets_one_column_however_much_armour_it_has():
    position = "59: US-2\n54: NK-1, NK-105, NK-16arm"
    assert (no(position).shifts["armour"], su(position).shifts["defending armour"]) == (1, -1)


@allows("8.1 C")
@pytest.mark.parametrize(("choice", "by"), [("keeps", 1), ("loses", 0)])
def test_reduced_armour_follows_its_reading(choice, by):
    game = su("59: US-2, US-72/2 reduced\n54: NK-2", options=f"reduced-armour={choice}")
    assert (game.shifts.get("armour", 0), game.combat.readings["reduced-armour"]) == (by, choice)


@allows("8.1 C")
@pytest.mark.parametrize(("choice", "by"), [("present", 1), ("engaged", 0)])
def test_armour_kept_back_follows_its_reading(choice, by):
    game = su("59: US-2, US-72/2\n54: NK-2", "attack 59 54 with US-2", options=f"armour-present={choice}")
    assert (game.shifts.get("armour", 0), game.combat.readings["armour-present"]) == (by, choice)


@limits("8", "8.1 C")
def test_armour_that_retreated_into_the_attacking_zone_gives_no_column():
    game = play(
        SU_ATTACKS + "59: SK-2, US-72/2\n54: NK-1\n64: US-2\n71: NK-2\n63: NK-18\n60: NK-19",
        """
        SU attack 59 54 with SK-2
        roll 1
        SU retreat SK-2 64
        SU retreat US-72/2 64
        NO advance none
        SU attack 64 71
        roll 3
        """,
    )
    assert "armour" not in game.shifts


@allows("8.1 C")
def test_each_other_zone_beside_the_defender_gives_one_column():
    assert su("59: US-2\n58: US-3, US-7\n55: SK-1Mar\n54: NK-2").shifts["tactical support"] == 2


@limits("8.1 C", "8.5")
@pytest.mark.parametrize("friend", ["58: US-3 fatigued", "60: US-3", "59: US-3"])
def test_tired_distant_and_idle_units_give_no_tactical_support(friend):
    assert "tactical support" not in su(f"59: US-2\n54: NK-2\n{friend}", "attack 59 54 with US-2").shifts


@allows("8.1 D")
@limits("8.1 D")
@pytest.mark.parametrize(
    ("origin", "target", "terrain", "capital"),
    [(58, 52, -1, 0), (59, 54, -2, 0), (59, 64, -3, 0), (58, 57, -1, -1), (29, 28, -1, -1), (32, 40, -1, 0)],
)
def test_the_defenders_terrain_counts_and_only_a_capital_adds_to_it(origin, target, terrain, capital):
    shifts = su(f"{origin}: US-2\n{target}: NK-2", f"attack {origin} {target}").shifts
    assert (shifts["terrain"], shifts.get("capital", 0)) == (terrain, capital)


@allows("8.1 E")
def test_a_fatigued_principal_attacker_loses_a_column():
    assert su("59: US-2 fatigued, UN-TU\n54: NK-2").shifts["fatigue"] == -1


@limits("8.1 E")
def test_nobody_elses_fatigue_shifts_the_column():
    assert "fatigue" not in su("59: US-2, UN-TU fatigued\n54: NK-2 fatigued").shifts


@allows("8.1 F")
@limits("8.1 F")
@pytest.mark.parametrize(
    ("hqs", "attacker", "defender"),
    [("", -1, 1), ("63: US-HQ-IX", 0, 1), ("43: NK-HQ-II", -1, 0), ("63: US-HQ-IX\n43: NK-HQ-II", 0, 0)],
)
def test_isolation_counts_against_the_side_that_is_cut_off(hqs, attacker, defender):
    shifts = su(f"59: US-2\n54: NK-2\n{hqs}").shifts
    assert (shifts.get("attacker isolated", 0), shifts.get("defender isolated", 0)) == (attacker, defender)


@limits("8.1 F")
def test_an_isolated_unit_that_does_not_lead_costs_nothing():
    game = su("59: US-2, SK-2, SK-1Mar\n63: US-HQ-IX\n54: NK-2")
    assert game.isolated("SK-1Mar")
    assert "attacker isolated" not in game.shifts


TANKS = "59: US-2, US-72/2\n54: NK-1, NK-16arm\n"


@allows("8.1 G")
def test_winter_costs_a_column_and_stops_both_sides_armour_in_the_north():
    shifts = su(TANKS + "winter").shifts
    assert shifts["winter"] == -1
    assert not {"armour", "defending armour"} & shifts.keys()


@limits("8.1 G")
@pytest.mark.parametrize(("choice", "by"), [("everywhere", -1), ("north", 0)])
def test_in_the_south_armour_still_runs_and_the_column_follows_the_reading(choice, by):
    game = no(TANKS + "winter", options=f"winter-scope={choice}")
    assert (game.shifts.get("winter", 0), game.shifts["armour"], game.shifts["defending armour"]) == (by, 1, -1)
    assert game.combat.readings["winter-scope"] == choice


@allows("9.6")
@limits("9.6")
@pytest.mark.parametrize(
    ("origin", "target", "by"),
    [(85, 86, -1), (85, 87, -1), (80, 88, -1), (80, 89, -1), (93, 94, -1), (88, 95, -1), (94, 96, -1), (86, 85, 0)],
)
def test_su_defends_at_minus_one_only_inside_the_perimeter(origin, target, by):
    assert no(f"{origin}: NK-2\n{target}: SK-6", f"attack {origin} {target}").shifts.get("Pusan perimeter", 0) == by


@limits("9.6")
def test_the_perimeter_does_nothing_for_no():
    assert "Pusan perimeter" not in su("87: US-2\n86: NK-2", "attack 87 86").shifts

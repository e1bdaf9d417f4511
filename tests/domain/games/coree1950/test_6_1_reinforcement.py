import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused


def su(turn, *lines):
    return position(turn, "SU reinforcement", *lines)


def no(turn, *lines):
    return position(turn, "NO reinforcement", *lines)


def points(start, played=""):
    return play(start, played).match.state.phase.points


@allows("6.1")
@pytest.mark.parametrize(
    ("turn", "throw", "sk", "us"),
    [
        ("J1", "", 0, 2),
        ("A2", "", 0, 3),
        ("S3", "", 0, 3),
        ("O1", "roll 3", 1, 1),
        ("O1", "roll 4", 1, 2),
        ("N1", "roll 1", 0, 1),
        ("N1", "roll 6", 0, 2),
        ("D1", "", 0, 1),
        ("Ja3", "", 0, 1),
    ],
)
def test_su_has_the_tables_points(turn, throw, sk, us):
    assert points(su(turn, "control NO 57"), throw) == {"SK": sk, "US": us}


@allows("6.1")
@pytest.mark.parametrize(
    ("turn", "throw", "nk"),
    [
        ("J1", "roll 3", 0),
        ("J3", "roll 4", 1),
        ("A1", "", 2),
        ("S2", "", 2),
        ("O3", "", 1),
        ("N1", "", 0),
        ("Ja1", "", 0),
    ],
)
def test_nk_has_the_tables_points(turn, throw, nk):
    assert points(no(turn), throw) == {"NK": nk}


@allows("6.1")
@pytest.mark.parametrize(("turn", "throw", "sk"), [("J1", "", 1), ("O1", "roll 1", 2)])
def test_sk_has_one_more_point_with_seoul(turn, throw, sk):
    assert points(su(turn), throw)["SK"] == sk


@allows("6.1")
@pytest.mark.parametrize("lost", ["28", "40", "28 40"])
def test_nk_has_one_more_point_without_pyongyang_or_wonsan(lost):
    assert points(no("O1", f"control SU {lost}")) == {"NK": 2}


EXAMPLE = no("S2", "pool: NK-7, NK-8, NK-9", "eliminated: NK-1", "29: NK-2 reduced")
FIRST_POINT = orders("NO call NK", "draw NK-8", "NO place NK-8 28")


@allows("6.1")
@pytest.mark.parametrize(
    ("second_point", "unit", "zone", "marks"),
    [
        (orders("NO call NK", "draw NK-9", "NO place NK-9 40"), "NK-9", "40", []),
        ("NO refit NK-2", "NK-2", "29", []),
        ("NO rebuild NK-1 40", "NK-1", "40", ["reduced"]),
    ],
)
def test_a_second_point_draws_or_reinforces_or_returns_a_unit_reduced(second_point, unit, zone, marks):
    game = play(EXAMPLE, orders(FIRST_POINT, second_point))
    assert (game.at("NK-8"), game.at(unit), game.marks(unit)) == ("28", zone, marks)


@limits("6.1")
@pytest.mark.parametrize("order", ["NO refit NK-2", "NO rebuild NK-1 40", "NO end"])
def test_the_first_point_must_draw_while_the_group_has_units(order):
    assert (
        refused(no("S2", "pool: NK-7, NK-8", "eliminated: NK-1", "29: NK-2 reduced", "intervention ready"), order)
        == "6.1"
    )


@limits("6.1")
@pytest.mark.parametrize("order", ["NO call NK", "NO rebuild NK-1 40"])
def test_nothing_is_bought_without_a_point(order):
    assert refused(EXAMPLE, orders(FIRST_POINT, "NO refit NK-2", order)) == "6.1"


@limits("6.1")
def test_only_a_unit_of_the_group_is_drawn():
    assert refused(EXAMPLE, orders("NO call NK", "draw NK-1")) == "6.1"


@limits("6.1")
@pytest.mark.parametrize("order", ["SU call US", "SU call NK", "SU refit US-2", "SU rebuild US-2 96", "SU refit SK-1"])
def test_a_point_needs_something_of_its_own_nation_to_buy(order):
    assert refused(su("D1", "control NO 57", "96: US-2, SK-1 reduced"), order) == "6.1"


@allows("6.1")
def test_an_hq_returns_whole():
    game = play(su("D1", "eliminated: SK-HQ-I"), "SU rebuild SK-HQ-I 57")
    assert (game.at("SK-HQ-I"), game.marks("SK-HQ-I")) == ("57", [])


@allows("6.1")
@pytest.mark.parametrize("zone", [96, 84, 77, 74])
def test_a_unit_is_reinforced_within_two_zones_of_a_source_or_four_by_road(zone):
    assert play(su("D1", "control NO 57", f"{zone}: US-2 reduced"), "SU refit US-2").marks("US-2") == []


@limits("6.1")
@pytest.mark.parametrize("zone", [75, 79, 73, 62])
def test_a_unit_further_from_its_sides_sources_is_not_reinforced(zone):
    assert refused(su("D1", "control NO 57", f"{zone}: US-2 reduced"), "SU refit US-2") == "6.1"


def test_reinforcing_by_road_cites_the_reconstructed_road():
    game = play(su("D1", "control NO 57", "77: US-2 reduced"), "SU refit US-2")
    assert game.rulings("refit")[0].sources.get("road 77-86") == "reconstructed"


@limits("6.1")
@pytest.mark.parametrize(
    ("stack", "entry"), [("eliminated: US-2", "SU rebuild US-2 96"), ("pool: US-2 reduced", "SU call US")]
)
def test_a_unit_is_not_reinforced_in_the_phase_in_which_it_enters(stack, entry):
    assert refused(su("S1", stack), orders(entry, "SU refit US-2")) == "6.1"


@limits("6.1")
def test_unused_points_are_lost():
    turn = orders(*["SU end"] * 4, "roll 3 4", "roll 3 4", *["NO end"] * 4)
    assert points(su("D1"), turn) == {"SK": 1, "US": 1}


@allows("6.1")
def test_in_august_su_may_choose_the_reduced_marines():
    game = play(su("A1", "pool: US-1Mar reduced, US-2, UN-27/CW"), "SU choose US-1Mar")
    assert (game.at("US-1Mar"), game.marks("US-1Mar")) == ("96", ["reduced", "fatigued"])


@limits("6.1")
@pytest.mark.parametrize(("turn", "unit"), [("J3", "US-1Mar"), ("S1", "US-1Mar"), ("A1", "US-2")])
def test_no_other_unit_is_chosen_and_in_no_other_month(turn, unit):
    assert refused(su(turn, "pool: US-1Mar reduced, US-2"), f"SU choose {unit}") == "6.1"


@limits("6.1")
def test_julys_points_draw_only_from_the_fec_group():
    assert refused(su("J3", "pool: US-2, US-7"), "SU call US") == "6.1"


@allows("6.1.1")
@pytest.mark.parametrize("zone", ["57", "96"])
def test_sk_arrives_fresh_in_seoul_or_pusan(zone):
    game = play(su("D1", "pool: SK-9"), orders("SU call SK", f"SU place SK-9 {zone}"))
    assert (game.at("SK-9"), game.marks("SK-9")) == (zone, [])


@allows("6.1.1")
@pytest.mark.parametrize("unit", ["US-2", "UN-TU"])
def test_us_and_un_arrive_fatigued_in_pusan(unit):
    game = play(su("D1", f"pool: {unit}"), "SU call US")
    assert (game.at(unit), game.marks(unit)) == ("96", ["fatigued"])


@limits("6.1.1")
@pytest.mark.parametrize(
    ("lost", "arrival"), [(54, "SK-1 86"), (57, "SK-1 57"), (96, "SK-1 96"), (54, "US-2 57"), (96, "US-2 96")]
)
def test_su_arrives_nowhere_else_and_only_where_it_has_control(lost, arrival):
    start = su("O1", f"control NO {lost}", "eliminated: SK-1, US-2")
    assert refused(start, orders("roll 1", f"SU rebuild {arrival}")) == "6.1.1"


@allows("6.1.1")
def test_no_draw_is_owed_when_pusan_is_lost():
    assert play(su("D1", "control NO 96", "pool: US-2"), "SU end").summary.phase == "SU tactical"


CROWDED = su("D1", "96: US-24, US-25", "pool: US-2")


@allows("6.1.1", "7.6")
def test_pusan_may_be_overstacked_by_arrivals_who_then_make_room():
    game = play(CROWDED, orders("SU call US", "SU end", "SU move US-24 95", "SU end"))
    assert (game.at("US-2"), game.summary.phase) == ("96", "SU combat")


@limits("6.1.1", "7.6")
def test_pusan_does_not_stay_overstacked():
    assert refused(CROWDED, orders("SU call US", "SU end", "SU end")) == "7.6"


@limits("6.1.1", "7.6")
def test_seoul_may_not_be_overstacked():
    assert refused(su("D1", "57: SK-2, SK-3", "eliminated: SK-1"), "SU rebuild SK-1 57") == "7.6"


@allows("6.1.1")
def test_an_incomplete_division_arrives_reduced_and_is_completed_in_a_later_turn():
    start = su("D1", "pool: US-7 reduced")
    assert "reduced" in play(start, "SU call US").marks("US-7")
    turn = orders("SU call US", *["SU end"] * 4, "roll 3 4", "roll 3 4", *["NO end"] * 4, "SU refit US-7")
    assert play(start, turn).marks("US-7") == []


FEC = su("A1", "95: US-24 reduced", "pool: US-25 reduced, US-6/24, US-89/25, US-1Mar reduced, US-2")


@limits("6.1.1")
@pytest.mark.parametrize("order", ["SU refit US-24", "SU choose US-1Mar"])
def test_the_fec_divisions_are_all_drawn_before_one_is_completed_or_the_marines_chosen(order):
    assert refused(FEC, orders("SU call US", "draw US-6/24", order)) == "6.1.1"


@allows("6.1.1")
def test_an_fec_division_is_completed_though_fec_tanks_are_still_to_come():
    assert play(FEC, orders("SU call US", "draw US-25", "SU refit US-24")).marks("US-24") == []


@limits("6.1.1")
def test_the_us_group_waits_until_the_fec_group_is_empty():
    start = su("A1", "pool: US-6/24, US-89/25, US-2, UN-TU")
    assert set(play(start, "SU call US").match.waiting().among) == {"US-6/24", "US-89/25"}
    played = orders("SU call US", "draw US-6/24", "SU call US", "SU call US")
    assert set(play(start, played).match.waiting().among) == {"US-2", "UN-TU"}


@allows("6.1.2")
@pytest.mark.parametrize("zone", ["28", "40", "north-zone"])
def test_nk_arrives_in_pyongyang_wonsan_or_the_north_zone(zone):
    assert play(no("O1", "pool: NK-7"), orders("NO call NK", f"NO place NK-7 {zone}")).at("NK-7") == zone


@limits("6.1.2")
@pytest.mark.parametrize("zone", [28, 1, 29])
def test_nk_arrives_nowhere_else_and_only_where_it_has_control(zone):
    assert refused(no("O1", "control SU 28", "pool: NK-7"), orders("NO call NK", f"NO place NK-7 {zone}")) == "6.1.2"


@allows("6.1.2")
def test_the_chinese_arrive_in_the_north_zone():
    assert play(no("N2", "intervention ready", "pool: CH-38"), "NO intervene").at("CH-38") == "north-zone"


@limits("6.1.2")
@pytest.mark.parametrize(
    ("stack", "order"),
    [
        ("28: NK-105 reduced", "refit NK-105"),
        ("eliminated: NK-105", "rebuild NK-105 28"),
        ("eliminated: NK-16arm", "rebuild NK-16arm 28"),
    ],
)
def test_nk_105_is_never_reinforced_and_nos_armour_never_returns(stack, order):
    assert refused(no("O1", stack), f"NO {order}") == "6.1.2"


@allows("6.1.2")
def test_nks_other_armour_may_be_reinforced():
    assert play(no("O1", "28: NK-16arm reduced"), "NO refit NK-16arm").marks("NK-16arm") == []


@allows("6.1.2")
def test_reduced_nk_105_stacks_as_a_brigade():
    start = position("O1", "NO tactical", "53: NK-105 reduced", "54: NK-1, NK-2")
    assert play(start, "NO move NK-105 54").at("NK-105") == "54"

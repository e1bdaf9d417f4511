import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play, refused


def tactical(*lines):
    return position("O1", "SU tactical", *lines)


def operational(*lines):
    return position("O1", "SU operational", *lines)


@allows("7", "7.3")
def test_a_tactical_move_reaches_each_neighbouring_zone():
    assert set(play(tactical("86: US-2")).orders) == {"end", *(f"move US-2 {zone}" for zone in (77, 78, 85, 87, 88))}


@limits("7")
@pytest.mark.parametrize(
    "played",
    [
        "SU move US-2 54",
        "SU move US-2 54 53",
        "SU move US-2 62",
        "SU move US-2 63 57",
        "SU move NK-12arm 53",
        "SU move US-3 63",
        "SU move US-2 63\nSU move US-2 62",
    ],
)
def test_a_side_moves_its_own_units_once_from_zone_to_zone_and_never_into_the_enemy(played):
    assert refused(operational("59: US-2", "54: NK-12arm"), played) == "7"


@allows("7", "7.5")
def test_a_lone_hq_bars_no_zone_and_is_driven_off():
    game = play(tactical("59: UN-TU", "54: NK-HQ-I"), orders("SU move UN-TU 54", "NO displace NK-HQ-I 53"))
    assert (game.at("UN-TU"), game.at("NK-HQ-I")) == ("54", "53")
    assert "lone-hq" in game.rulings("displacement")[0].readings


@limits("7.1")
@pytest.mark.parametrize("enemy", ["NK-2", "NK-2 reduced", "NK-105", "CH-38", "CH-38 cadre"])
def test_a_division_or_corps_stops_a_move_next_to_it(enemy):
    assert refused(operational("63: US-2", f"54: {enemy}"), "SU move US-2 59 60") == "7.1"


@allows("7.1")
@pytest.mark.parametrize("enemy", ["NK-16arm", "NK-105 reduced"])
def test_a_smaller_unit_has_no_zoc(enemy):
    assert play(operational("63: US-2", f"54: {enemy}"), "SU move US-2 59 60").at("US-2") == "60"


@limits("7.1")
def test_a_neutralised_zoc_stops_a_move_too():
    assert refused(operational("63: US-2", "59: US-3", "54: NK-2"), "SU move US-2 59 60") == "7.1"


@allows("7.1")
@pytest.mark.parametrize(("origin", "path"), [(63, "59"), (59, "63"), (59, "63 58")])
def test_entering_or_leaving_a_zoc_costs_nothing(origin, path):
    game = play(operational(f"{origin}: US-2", "54: NK-2"), f"SU move US-2 {path}")
    assert (game.at("US-2"), game.marks("US-2")) == (path[-2:], [])


@allows("7.1")
@pytest.mark.parametrize(
    ("cover", "marks", "tested"),
    [
        (["59: US-3", "58: SK-1"], [], False),
        (["59: US-3"], ["fatigued"], False),
        (["58: SK-1"], ["fatigued"], False),
        (["59: UN-TU", "58: SK-1Mar"], ["fatigued"], True),
        ([], ["fatigued"], True),
    ],
)
def test_infiltration_costs_a_fatigue_for_each_zone_that_no_other_division_covers(cover, marks, tested):
    game = play(tactical("59: US-2", "54: NK-2", *cover), "SU move US-2 58")
    assert (game.marks("US-2"), game.match.awaited() == "dice") == (marks, tested)


@allows("7.1")
def test_a_fatigued_unit_takes_two_tests_for_an_uncovered_infiltration():
    game = play(tactical("59: US-2 fatigued", "54: NK-2"), orders("SU move US-2 58", "roll 5", "roll 4"))
    assert game.at("US-2") == "eliminated"


@limits("7.1")
def test_an_infiltration_ends_the_move():
    assert refused(operational("59: US-2", "54: NK-2"), "SU move US-2 58 57") == "7.1"


@limits("7.3")
def test_a_tactical_move_is_one_zone_even_by_road():
    assert refused(tactical("96: US-2"), "SU move US-2 95 87") == "7.3"


@allows("7.3", "7.4")
def test_a_unit_moves_in_both_movement_phases():
    game = play(tactical("96: US-2"), orders("SU move US-2 95", "SU end", "SU end", "SU move US-2 88 79"))
    assert game.at("US-2") == "79"


@allows("7.4")
@pytest.mark.parametrize(
    ("origin", "path"), [(96, "87 84"), (96, "95 87 86 77 73 68 62 57 52"), (70, "67 61"), (70, "75 84")]
)
def test_any_unit_moves_two_zones_and_one_that_starts_in_supply_any_distance_by_road(origin, path):
    assert play(operational(f"{origin}: US-2"), f"SU move US-2 {path}").at("US-2") == path[-2:]


@limits("7.4")
@pytest.mark.parametrize(("origin", "path"), [(96, "87 84 75"), (96, "95 88 79"), (96, "87 86 77"), (70, "76 85 86")])
def test_a_third_zone_needs_supply_and_a_road_all_the_way(origin, path):
    assert refused(operational(f"{origin}: US-2"), f"SU move US-2 {path}") == "7.4"


@limits("7.4")
def test_a_fatigued_unit_that_moves_stays_fatigued():
    assert play(operational("96: US-2 fatigued"), orders("SU move US-2 95", "SU end")).marks("US-2") == ["fatigued"]

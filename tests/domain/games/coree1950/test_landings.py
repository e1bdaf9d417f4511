"""9.5: embarking, Operation Chromite and both kinds of landing."""

import pytest

from tests.domain.games.coree1950.table import allows, limits, play, refused

SU_MOVES = "turn O1\nphase SU tactical\n"
INCHON = SU_MOVES + "control NO 56 61 66 60\n"
FLEET = INCHON + "afloat: US-1Mar, US-7, US-3, US-HQ-X\n"


@allows("9.5")
def test_six_pieces_embark_from_any_coasts_and_lose_their_fatigue():
    position = SU_MOVES + "96: US-2 fatigued, US-HQ-I\n60: SK-1Mar\nafloat: US-3, US-7, UN-TU"
    game = play(position, "SU embark US-2 US-HQ-I SK-1Mar")
    assert [(game.at(piece), game.marks(piece)) for piece in ("US-2", "US-HQ-I", "SK-1Mar")] == [("afloat", [])] * 3


@limits("9.5")
@pytest.mark.parametrize(
    ("position", "orders"),
    [
        pytest.param("86: US-2", "SU embark US-2", id="inland"),
        pytest.param("96: US-HQ-I\nafloat: US-2, US-3, US-7, UN-TU, UN-ON1, UN-ON2", "SU embark US-HQ-I", id="seventh"),
        pytest.param("96: US-2", "SU embark US-2\nSU land 60 US-2", id="embark, then land"),
        pytest.param("96: US-2\nafloat: US-3", "SU land 60 US-3\nSU embark US-2", id="land, then embark"),
        pytest.param("control NO 56\nafloat: US-2, US-3", "SU land 56 US-2\nSU land 61 US-3", id="both kinds"),
        pytest.param("96: US-2", "SU land 60 US-2", id="not at sea"),
        pytest.param("pool: US-7", "SU embark US-7", id="not yet in the game"),
        pytest.param("landings 2\nafloat: US-2", "SU land 40 US-2", id="a third offensive"),
        pytest.param("afloat: US-HQ-X", "SU land 40 US-HQ-X", id="no combat unit"),
    ],
)
def test_sea_moves_that_are_refused(position, orders):
    assert refused(SU_MOVES + position, orders) == "9.5"


@limits("9.5")
def test_no_does_not_go_to_sea():
    assert refused("turn O1\nphase NO tactical\n40: NK-2", "NO embark NK-2") == "9.5"


@limits("9.5")
@pytest.mark.parametrize("zone", [51, 44, 38, 28, 19, 12, 1, 57])
def test_nobody_lands_on_the_north_west_coast_or_inland(zone):
    assert refused(FLEET, f"SU land {zone} US-7") == "9.5"


@allows("9.5")
def test_a_unit_may_stay_at_sea_into_the_next_turn():
    game = play(FLEET, "SU end\nSU end\nSU end")
    assert (game.summary.turn, game.at("US-7")) == ("O2", "afloat")


@allows("9.5")
def test_a_defensive_landing_needs_no_roll_and_tires_its_units():
    game = play(SU_MOVES + "landings 2\nafloat: US-2", "SU land 60 US-2")
    assert (game.at("US-2"), game.marks("US-2")) == ("60", ["fatigued"])


@limits("9.5")
def test_an_hq_does_not_land_alone_in_an_enemy_zoc():
    assert refused(SU_MOVES + "afloat: US-HQ-I\n55: NK-1", "SU land 60 US-HQ-I") == "7.5"


@allows("9.5")
def test_two_adjacent_beaches_are_one_operation_with_two_combats():
    orders = "SU land 56 US-1Mar\nSU land 61 US-7\nSU end\nSU assault 56 US-1Mar\nroll 6\nSU assault 61 US-7\nroll 6"
    game = play(FLEET + "landings 1", orders)
    assert (game.at("US-1Mar"), game.at("US-7")) == ("56", "61")


@limits("9.5")
@pytest.mark.parametrize(
    "orders", ["SU land 66 US-7", "SU land 61 US-7\nSU land 66 US-3", "SU end\nSU end", "SU end\nSU assault 56 US-7"]
)
def test_a_landing_has_at_most_two_adjacent_beaches_and_must_be_fought_by_its_own_units(orders):
    assert refused(FLEET, f"SU land 56 US-1Mar\n{orders}") == "9.5"


def assault(units, die, defenders="", zone=56, then="", **headers):
    """All of ``units`` land, and the first of them fights."""
    orders = f"SU land {zone} {units}\nSU end\nSU assault {zone} {units.split()[0]}\nroll {die}\n{then}"
    return play(INCHON + f"afloat: {units}\n{defenders}", orders, **headers)


@allows("9.5")
def test_one_unit_fights_an_empty_beach_of_two_and_two_with_no_overrun():
    game = assault("US-7 US-3", 1, zone=60)
    assert game.combat.values == {"attack": 15, "defence": 2, "base": 10, "column": 7, "die": 1, "result": "EC"}
    assert game.shifts == {"quality": 2, "air": 1, "terrain": -2, "terrain doubled": -2, "landing": -2}


@allows("9.5")
@pytest.mark.parametrize(
    ("units", "reason", "by"),
    [("US-1Mar", "landing", -1), ("US-7 SK-1Mar", "SK marines", 1), ("US-7 US-73/7 US-1/1Mar", "armour", 1)],
)
def test_marines_and_armour_help_a_landing(units, reason, by):
    assert assault(units, 1).shifts[reason] == by


@limits("9.5")
def test_no_op_can_be_spent_on_a_landing():
    orders = play(FLEET + "op SU 2", "SU land 56 US-7\nSU end").orders
    assert orders == ["assault 56 US-7"]


@limits("9.5")
@pytest.mark.parametrize(("die", "result"), [(1, "CA"), (2, "EC"), (5, "EN")])
def test_a_failed_landing_sails_away_and_gives_no_a_point(die, result):
    game = assault("US-7 US-HQ-X", die, "56: NK-2", then="SU end\nSU end")  # 4 +1 +1 +1 -2 -2: column 3.
    assert (game.combat.values["result"], game.summary.tracks["vp NO"]) == (result, 1)
    assert [(game.at(piece), game.marks(piece)) for piece in ("US-7", "US-HQ-X")] == [("afloat", [])] * 2


@allows("9.5")
def test_by_the_other_reading_an_ec_scores_nothing():
    game = assault("US-7", 2, "56: NK-2", then="SU end\nSU end", options="landing-ec=no-point")
    assert (game.at("US-7"), game.summary.tracks["vp NO"]) == ("afloat", 0)
    assert game.rulings("failed landing")[0].readings["landing-ec"] == "no-point"


@limits("9.5")
def test_the_defender_cannot_hold_a_beach_after_an_re():
    assert refused(FLEET + "56: NK-2", "SU land 56 US-7\nSU end\nSU assault 56 US-7\nroll 6\nNO hold") == "9.5"


@allows("9.5")
def test_on_a_success_all_go_ashore_fatigued_and_may_overstack():
    game = assault("US-7 US-3 US-1Mar", 6, "56: NK-2", then="NO retreat NK-2 52\nSU end")
    assert [(game.at(unit), game.marks(unit)) for unit in ("US-7", "US-3", "US-1Mar")] == [("56", ["fatigued"])] * 3
    assert (game.summary.control["56"], game.summary.phase) == ("SU", "SU operational")


ASHORE = "SU land 56 US-7 US-HQ-X\nSU end\nSU assault 56 US-7\nroll 6\nSU end\n"


@allows("9.5")
@limits("9.5")
def test_the_next_operational_move_is_one_zone():
    assert play(FLEET, ASHORE + "SU move US-7 61").at("US-7") == "61"
    assert refused(FLEET, ASHORE + "SU move US-7 61 67") == "9.5"


@allows("9.5")
@limits("9.5")
@pytest.mark.parametrize(
    ("hq", "isolated"), [("33: US-HQ-X", False), ("24: US-HQ-X", True), ("33: US-HQ-I", True), ("11: US-HQ-X", True)]
)
def test_hq_x_on_a_coast_supplies_units_in_its_range_by_sea(hq, isolated):
    assert play(SU_MOVES + f"control NO 57 96\n17: US-7\n{hq}").isolated("US-7") == isolated


@allows("9.5")
def test_hq_x_supplies_every_unit_that_came_by_sea():
    position = SU_MOVES + "control NO 57 96\nafloat: SK-1, SK-2, SK-1Mar, US-HQ-X"
    game = play(position, "SU land 60 SK-1 SK-2 SK-1Mar US-HQ-X")
    assert not any(game.isolated(unit) for unit in ("SK-1", "SK-2", "SK-1Mar"))


def reinforcing(turn):
    return f"turn {turn}\nphase SU reinforcement\npool: US-7 reduced, US-HQ-X, US-3\n96: US-1Mar reduced\n"


@allows("9.5")
@pytest.mark.parametrize(("turn", "window"), [("S1", "from-s1"), ("D1", "from-s1"), ("S3", "september")])
def test_chromite_embarks_its_force_complete_even_from_the_pool(turn, window):
    orders = "SU chromite\nSU end\nSU embark US-7 US-1Mar US-HQ-X"
    game = play(reinforcing(turn), orders, options=f"chromite-window={window}")
    assert [(game.at(piece), game.marks(piece)) for piece in ("US-7", "US-1Mar", "US-HQ-X")] == [("afloat", [])] * 3


@limits("9.5")
@pytest.mark.parametrize(
    ("turn", "orders", "window", "rule"),
    [
        ("D1", "SU chromite", "september", "6.1"),
        ("S1", "SU chromite\nSU chromite", "from-s1", "9.5"),
        ("S1", "SU call US\ndraw US-3\nSU chromite", "from-s1", "9.5"),
        ("S1", "SU chromite\nSU call US", "from-s1", "6.1"),
        ("S1", "SU chromite\nSU end\nSU embark US-3", "from-s1", "9.5"),
    ],
)
def test_chromite_has_its_season_and_costs_every_point(turn, orders, window, rule):
    assert refused(reinforcing(turn), orders, options=f"chromite-window={window}") == rule


@limits("9.5")
def test_chromite_is_not_open_in_august():
    assert refused("turn A3\nphase SU reinforcement", "SU chromite") == "9.5"


@limits("9.5")
@pytest.mark.parametrize(("reading", "open_to_it"), [("any-zone", True), ("coast-only", False)])
def test_chromite_takes_a_division_from_inland_only_by_a_reading(reading, open_to_it):
    position = "turn S1\nphase SU reinforcement\n86: US-7 reduced"
    game = play(position, "SU chromite\nSU end", options=f"chromite-inland={reading}")
    assert ("embark US-7" in game.orders) == open_to_it

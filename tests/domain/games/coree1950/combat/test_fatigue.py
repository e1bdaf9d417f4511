"""8.5 and 8.6: quality tests and recovery."""

import pytest

from tests.domain.games.coree1950.table import allows, limits, play

SU_ATTACKS = "turn O1\nphase SU combat\n"
SU_RESTS = "turn O1\nphase SU operational\n"


@allows("8.5")
@limits("8.5")
@pytest.mark.parametrize(("die", "marks"), [(4, ["fatigued"]), (5, ["reduced", "fatigued"])])
def test_a_second_fatigue_costs_a_loss_on_a_roll_above_quality(die, marks):
    game = play(SU_ATTACKS + "59: US-2 fatigued\n54: NK-2", f"SU attack 59 54\nroll 3\nroll {die}")
    assert game.marks("US-2") == marks


@limits("8.5")
def test_a_first_fatigue_needs_no_test():
    assert play(SU_ATTACKS + "59: US-2\n54: NK-2", "SU attack 59 54\nroll 3").orders == ["end"]


@allows("8.5")
@pytest.mark.parametrize(("die", "at"), [(4, "54"), (5, "eliminated")])
def test_a_unit_that_just_took_a_loss_tests_at_minus_one_on_its_new_quality(die, at):
    game = play(SU_ATTACKS + "59: US-2, US-3\n54: NK-1 fatigued", f"SU attack 59 54\nroll 5\nNO hold\nroll {die}")
    test = game.rulings("quality test")[0].values
    assert (test["total"], test["quality"], game.at("NK-1")) == (die - 1, 3, at)


@allows("8.5")
@limits("8.5")
@pytest.mark.parametrize(
    ("others", "total"), [("", 3), ("47: US-7\n43: US-24", 4), ("47: US-7\n43: US-24\n48: NK-5", 3)]
)
def test_only_a_retreat_into_an_open_zoc_adds_one(others, total):
    orders = "SU attack 59 54\nroll 6\nNO retreat NK-2 48\nroll 3"
    game = play(SU_ATTACKS + f"59: US-2\n54: NK-2 fatigued\n{others}", orders)
    assert game.rulings("quality test")[0].values["total"] == total


@allows("8.6")
def test_a_supplied_unit_that_rests_away_from_the_enemy_recovers():
    assert play(SU_RESTS + "95: US-2 fatigued", "SU end").marks("US-2") == []


@allows("8.6")
def test_a_tactical_move_does_not_prevent_recovery():
    game = play("turn O1\nphase SU tactical\n96: US-2 fatigued", "SU move US-2 95\nSU end\nSU end\nSU end")
    assert game.marks("US-2") == []


@limits("8.6")
@pytest.mark.parametrize(
    ("position", "orders"),
    [
        pytest.param(SU_RESTS + "95: US-2 fatigued", "SU move US-2 96\nSU end", id="moved"),
        pytest.param(SU_RESTS + "59: US-2 fatigued", "SU end", id="isolated"),
        pytest.param("turn O1\nphase NO operational\n95: US-2 fatigued", "NO end", id="the enemy's phase"),
    ],
)
def test_others_stay_fatigued(position, orders):
    assert play(position, orders).marks("US-2") == ["fatigued"]


@allows("8.6")
@limits("8.6")
@pytest.mark.parametrize(("die", "marks"), [(4, []), (5, ["fatigued"])])
def test_in_an_enemy_zoc_recovery_takes_a_test_that_costs_no_loss(die, marks):
    assert play(SU_RESTS + "95: US-2 fatigued\n88: NK-2", f"SU end\nroll {die}").marks("US-2") == marks


@allows("8.6")
@limits("8.6")
@pytest.mark.parametrize(
    ("zone", "enemy", "total"),
    [
        pytest.param(54, "50: CH-38", 5, id="northern hills"),
        pytest.param(49, "48: CH-38", 5, id="northern mountains"),
        pytest.param(52, "47: CH-38", 4, id="northern plain"),
        pytest.param(59, "55: CH-38", 4, id="southern hills"),
        pytest.param(54, "50: NK-2", 4, id="no Chinese"),
    ],
)
def test_chinese_infiltration_hinders_recovery_on_northern_high_ground(zone, enemy, total):
    game = play(SU_RESTS + f"{zone}: US-2 fatigued, US-HQ-I\n{enemy}", "SU end\nroll 4")
    assert game.rulings("recovery")[0].values["total"] == total

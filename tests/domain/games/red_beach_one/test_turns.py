import pytest

from domain.view.scene import Result
from tests.domain.games.red_beach_one.island import MISS, QUIET, STEP, Island, ashore
from tests.domain.tableside.table import allows, limits

TO_DAWN = ("end", "night", QUIET, "end", "day")


@allows("3.14", "8.951")
@limits("3.14")
def test_engineers_are_lost_and_reset_at_each_interphase_after_the_first_date():
    table = ashore({"3216": "E/2"}).do("activate 3216", "attack 3215", "support engineer", "support engineer")
    table.do("adjust by 3", "fire", "first US", MISS, MISS, "stop", QUIET, "end", "day", "end", *TO_DAWN)
    assert (table.rulings("engineers"), table.track("engineers available"), table.fired("US")[0]) == ([], 1, 11)
    table.play("roll 4")
    assert (table.state.date, table.track("engineer level"), table.track("engineers available")) == (21, 2, 2)


@limits("8.951")
def test_lost_engineers_never_come_back():
    table = ashore({"3216": "E/2"}).do(*TO_DAWN, "roll 6", "end", *TO_DAWN, "roll 1", "end")
    assert table.do("activate 3216", "attack 3215").refused("support engineer") == "8.951"


def destroy(table, origin, fort, cost):
    return table.do(f"activate {origin}", f"attack {fort}", "fire", "first US", STEP, f"fort destroyed costing {cost}")


def last_fort(cost):
    table = ashore({"3216": "E/2", "3619": "F/2", "2419": "G/2"})
    destroy(table, "3216", "3215", 30).do("stay", "stop", QUIET)
    destroy(table, "3619", "3618", 30).do("stay", "stop", QUIET)
    assert table.state.result is None
    return destroy(table, "2419", "2418", cost)


@allows("11.0")
@pytest.mark.parametrize("cost", [40, 75])
def test_every_fort_and_zero_resistance_win_for_the_marines(cost):
    table = last_fort(cost)
    assert (table.state.result.winner, table.track("resistance")) == ("US", 0)


@limits("11.0")
def test_the_japanese_win_if_the_forts_run_out_first():
    assert last_fort(39).state.result == Result("JP", "the last fort fell with resistance still at 1")


def test_the_result_follows_a_corrected_cost():
    table = last_fort(39)
    table.play(f"correct {len(table.state.declarations)} = fort destroyed costing 40")
    assert table.state.result.winner == "US"


@limits("11.0")
def test_zero_resistance_is_not_enough_when_the_last_turn_ends():
    table = Island(game_turns=2).do("end", "resistance by -100", "end", "night")
    assert table.state.result is None
    assert table.play("end").state.result == Result("JP", "3 forts held out to the end")


def test_no_fort_can_be_corrected_onto_the_map_once_the_game_is_won():
    table = ashore({"3216": "E/2", "3619": "F/2", "2419": "G/2"}).do("survey 2621", "given terrain of 2621 is cover")
    destroy(table, "3216", "3215", 100).do("stay", "stop")
    destroy(destroy(table, "3619", "3618", 0).do("stay", "stop"), "2419", "2418", 0)
    assert table.state.result.winner == "US"
    assert table.refusal("correct 1 = given terrain of 2621 is cover+fort").hint == "Rewind to before it."


def test_a_fort_beyond_the_declared_number_is_pointed_out_and_must_fall_too():
    table = Island(game_turns=1).do("end", "survey 2621", "given terrain of 2621 is cover+fort")
    assert table.rulings("too-many-forts")[0].values == {"over": 1}
    assert table.play("end").state.result == Result("JP", "4 forts held out to the end")


def test_a_suggested_cost_lets_the_forts_and_resistance_run_out_together():
    table = ashore({"3216": "E/2"}).do("activate 3216", "attack 3215", "fire", "first US", STEP)
    assert "34" in table.waiting.prompts[0].parameters[1].likely  # A third of 100, rounded up.

import pytest

from tests.domain.games.korean_war.campaign import Campaign
from tests.domain.tableside.table import allows, limits

SITTING = "attacks 0 of 12 marched 0"
TABLE = {"intervention.csv": "roll,result\n<=5,none\n6-8,limited\n9+,full\n"}


def entries(game):
    return [(one.rule, one.amount) for one in game.state.postings("Intervention tally")]


@allows("C2a", "C2b", "C2c", "C3")
@limits("C2a", "C2b", "C2c", "C3")
@pytest.mark.parametrize(
    ("attacked", "expected"),
    [
        (0, [("C2a", -3)]),
        (4, [("C2a", -3)]),
        (5, [("C2b", -2)]),
        (6, [("C2b", -2)]),
        (7, [("C2c", -1)]),
        (8, [("C2c", -1)]),
        (9, []),
    ],
)
def test_a_phase_takes_the_worst_modifier_for_exactly_a_third_a_half_and_two_thirds(attacked, expected):
    assert entries(Campaign().phase(attacks=f"attacks {attacked} of 12 marched 0")) == expected


@pytest.mark.parametrize(("attacked", "tally"), [(12, -3), (8, -3), (7, -2), (6, -2), (5, -1), (4, -1), (3, 0)])
def test_read_literally_it_counts_those_that_do_not_attack(attacked, tally):
    game = Campaign(readings={"attack-share": "literal"})
    assert game.phase(attacks=f"attacks {attacked} of 12 marched 0").tally == tally


@allows("C2d")
@limits("C2d")
@pytest.mark.parametrize(("distant", "tally"), [(1, 0), (2, -1), (5, -1)])
def test_more_than_one_de_out_of_range_costs_one(distant, tally):
    assert Campaign().phase(distant=f"distant {distant} marched 0").tally == tally


def test_a_third_of_a_de_is_enough_to_pass_one_but_not_to_score():
    game = Campaign(options={"count-in": "thirds"}).phase(distant="distant 3 marched 0")
    assert game.tally == 0
    game.phase(distant="distant 4 marched 0")
    assert (game.tally, game.points) == (-1, (0, 0))


@allows("C5")
def test_units_that_spend_all_their_mp_closing_are_exempt():
    assert Campaign().phase(attacks="attacks 4 of 12 marched 7", distant="distant 3 marched 2").tally == 0
    assert Campaign().phase(attacks="attacks 0 of 12 marched 12").tally == 0


@limits("C5")
def test_the_exemption_covers_only_those_units():
    game = Campaign().phase(attacks="attacks 4 of 12 marched 6", distant="distant 3 marched 1")
    assert entries(game) == [("C2c", -1), ("C2d", -1)]


def test_the_exemption_may_be_read_as_for_range_only():
    game = Campaign(readings={"exemption": "range"})
    assert entries(game.phase(attacks="attacks 4 of 12 marched 7", distant="distant 3 marched 2")) == [("C2a", -3)]


def test_counts_that_cannot_all_be_true_are_refused():
    game = Campaign().to("attacks")
    assert game.refused("attacks 8 of 12 marched 5") == game.refused("attacks 1 of 61 marched 0") == "C2"
    game.play("attacks 8 of 12 marched 4")
    assert (game.refused("distant 2 marched 3"), game.refused("distant 13 marched 0")) == ("C5", "C2d")
    game.play("distant 5 marched 0")
    assert game.refused("correct 2 = attacks 1 of 4 marched 0") == "C2d"


@allows("C2")
@limits("C2")
def test_the_tally_runs_for_the_eight_phases_of_four_turns():
    game = Campaign().to_turn(5, attacks=SITTING)
    assert game.tally == -24
    assert game.to_turn(6, attacks=SITTING).tally == -24


@limits("C2")
@pytest.mark.parametrize(("reading", "tally"), [("free", -3), ("counts", -6)])
def test_the_first_invasion_closes_the_tally(reading, tally):
    game = Campaign(readings={"invasion-phase": reading}).phase(attacks=SITTING)
    assert game.phase(attacks=SITTING, report="report invasion").to_turn(3, attacks=SITTING).tally == tally


def test_crossing_the_parallel_does_not_close_it():
    assert Campaign().phase(report="report crossing").phase(attacks=SITTING).tally == -3


@allows("C1")
@limits("C4")
def test_with_nothing_tallied_a_roll_takes_only_the_permanent_modifier():
    (check,) = Campaign().phase().play("check 0\nroll 7").rulings("check")
    assert ([(one.rule, one.by) for one in check.modifiers], check.values["roll"]) == ([("C1", -1)], 6)


@allows("C4")
@limits("C1")
def test_every_roll_takes_the_whole_tally_and_the_permanent_modifier_once():
    game = Campaign().phase(attacks=SITTING, distant="distant 2 marched 0").phase(attacks="attacks 6 of 12 marched 0")
    game.to_turn(6).play("check 2\nroll 9\nresult none\ncheck 0\nroll 9")
    first, second = game.rulings("check")
    assert [one.by for one in first.modifiers] == [2, -1, -3, -1, -2]
    assert (first.values["roll"], second.values["roll"]) == (4, 2)


@pytest.mark.parametrize(("die", "throw", "roll"), [("d10", "10", 9), ("d10-zero", "10", -1), ("2d6", "6 5", 10)])
def test_a_game_sets_its_die(die, throw, roll):
    game = Campaign(options={"die": die}).play(f"check 0\nroll {throw}")
    assert game.rulings("check")[0].values["roll"] == roll


@pytest.mark.parametrize(("die", "result"), [(6, "none"), (7, "limited"), (9, "limited"), (10, "full")])
def test_an_owners_table_is_read_without_asking(die, result):
    game = Campaign(files=TABLE).play(f"check 0\nroll {die}")
    assert (game.rulings("check")[0].values["result"], game.due) == (result, "end")
    assert game.match.scene().panels["Last turn"].startswith("12" if result == "none" else "8")


def test_a_table_with_columns_asks_for_one_and_a_hole_in_it_for_the_result():
    game = Campaign(files={"intervention.csv": "roll,Parallel,Yalu\n1-9,none,limited\n"})
    assert game.play("check 0 column yalu\nroll 5").rulings("limited-intervention")
    assert game.play("check 0 column Yalu\nroll 1").due == "result"


def test_the_stakes_are_steps_with_a_table_and_pips_without():
    def worths(game):
        return [outcome.worth for outcome in game.match.rules.stakes(game.state).outcomes.values()]

    assert worths(Campaign(files=TABLE).play("check 0")) == [0] * 6 + [1] * 3 + [2]
    assert worths(Campaign().play("check 3")) == list(range(3, 13))
    game = Campaign().play("roll for a combat")
    assert game.match.rules.stakes(game.state) is None


def test_a_check_has_odds_by_the_table_and_without_one_by_its_modified_roll():
    def chances(game, order):
        return game.match.rules.odds(game.state, order).chances

    assert chances(Campaign(files=TABLE), "check 0") == {"none": 6, "limited": 3, "full": 1}
    assert chances(Campaign(), "check 3") == {f"a modified {roll}": 1 for roll in range(3, 13)}


def test_counts_in_parts_are_told_in_divisional_equivalents():
    game = Campaign(options={"count-in": "thirds"}).phase(attacks="attacks 19 of 30 marched 3")
    assert "of 10 DE on the map, 6 1/3 attacked and 1 spent" in game.said("declaration")[1]
    assert game.said("share") == [
        "Turn 1, phase 1: with 6 1/3 of 9 DE attacking (1 more exempt), nothing is added to the tally."
    ]

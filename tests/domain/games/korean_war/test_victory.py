import pytest

from tests.domain.games.korean_war.campaign import Campaign
from tests.domain.tableside.table import allows, limits

IDLE = "distant 4 marched 1"
SHORT = {"turns": "1"}


@allows("V3a")
def test_each_side_scores_the_number_of_its_enemys_cities_every_turn():
    assert Campaign().to_turn(3, NK_cities="cities 3 worth 20", UN_cities="cities 1 worth 9").points == (6, 2)


@limits("V3a")
def test_cities_score_only_when_a_turn_ends_and_only_if_held():
    game = Campaign().phase(cities="cities 3 worth 20")
    assert game.points == game.to_turn(2).points == (0, 0)
    game.to("cities")
    assert game.refused("cities 0 worth 3") == game.refused("cities 3 worth 2") == "V2"


@allows("V3b")
@limits("V3b")
@pytest.mark.parametrize(("distant", "marched", "points"), [(1, 0, 0), (2, 0, 1), (5, 0, 4), (5, 3, 1), (5, 4, 0)])
def test_the_un_scores_each_idle_de_after_the_first(distant, marched, points):
    assert Campaign().phase(distant=f"distant {distant} marched {marched}").points == (0, points)


@limits("V3b")
def test_idle_units_score_until_turn_4_ends_or_the_un_invades():
    assert Campaign().to_turn(6, distant=IDLE).points == (0, 16)
    assert Campaign().phase(distant=IDLE).to_turn(3, distant=IDLE, report="report invasion").points == (0, 2)


def test_the_invasion_that_stops_them_may_be_read_as_that_of_the_north():
    game = Campaign(readings={"invades": "north"}).phase(distant=IDLE, report="report invasion")
    game.to_turn(3, distant=IDLE, report="report crossing")
    assert (game.points, game.tally) == ((0, 2), 0)


@allows("V3c")
def test_going_north_scores_after_turn_4_and_after_an_invasion():
    assert Campaign().phase(report="report invasion").to_turn(6).play("north 3").points == (0, 3)


@limits("V3c")
def test_it_stops_when_the_un_crosses():
    assert Campaign().play("north 1").phase(report="report crossing").play("north 3").points == (0, 1)


@limits("V3c")
@pytest.mark.parametrize("lines", ["intervene limited", "intervene full", "check 0\nroll 9\nresult limited"])
def test_it_stops_when_the_chinese_intervene(lines):
    assert Campaign().play(f"north 1\n{lines}\nnorth 3").points == (0, 1)


def test_parts_of_a_de_that_go_north_add_up():
    game = Campaign(options={"count-in": "thirds"})
    assert (game.play("north 2").points, game.play("north 2").points) == ((0, 0), (0, 1))


def test_the_points_may_be_read_as_north_koreas_loss():
    assert Campaign(readings={"penalty-points": "deducted"}).play("north 1").phase(distant=IDLE).points == (-3, 0)


@allows("V1")
def test_a_conceded_military_victory_ends_the_game_whatever_the_points():
    game = Campaign().play("north 5\nclaim Pusan has fallen\nUN concede")
    assert (game.ending, game.waiting) == (("NK", "military victory"), None)


@limits("V1")
def test_a_contested_claim_ends_nothing():
    game = Campaign().play("end\nUN claim the North is overrun\nNK contest")
    assert (game.ending, game.waiting.seat) == (None, "UN")


@allows("V2")
@limits("V3")
def test_one_more_point_of_cities_outranks_more_cities_and_more_political_points():
    game = Campaign(options=SHORT).finish(NK_cities="cities 1 worth 6", UN_cities="cities 5 worth 5")
    assert (game.ending, game.points) == (("NK", "substantial victory"), (1, 5))


@limits("V2")
@allows("V3")
def test_with_cities_level_one_political_point_decides():
    game = Campaign(options=SHORT).finish(NK_cities="cities 1 worth 5", UN_cities="cities 2 worth 5")
    assert game.ending == ("UN", "marginal victory")


@limits("V2", "V3")
def test_only_the_last_turns_cities_count_and_level_in_both_is_a_draw():
    game = Campaign(options={"turns": "2"}).to_turn(2, NK_cities="cities 1 worth 9", UN_cities="cities 1 worth 1")
    assert game.finish().ending == (None, "draw")


@allows("calendar")
@limits("C6")
def test_without_the_chinese_the_game_is_twelve_months_of_two_phases():
    game = Campaign().to_turn(12)
    assert (game.ending, game.match.scene().panels["Date"]) == (None, "May 1951")
    assert (game.finish().state.turn, game.state.action_phase) == ("Turn 12", 24)


@limits("calendar")
def test_a_game_sets_its_own_calendar():
    game = Campaign(options={"turns": "2", "phases": "3", "first-month": "december"}).finish()
    assert (game.state.action_phase, game.match.scene().panels["Date"]) == (6, "January 1951")


@allows("C6")
@limits("C6")
def test_intervention_on_turn_7_ends_the_game_after_turn_14_and_a_second_changes_nothing():
    game = Campaign().to_turn(6).phase(report="report crossing").to_turn(7).play("check 0\nroll 9\nresult limited")
    game.to_turn(9).play("intervene limited\nintervene full").to_turn(14)
    assert game.ending is None
    assert (game.finish().state.turn, game.state.action_phase) == ("Turn 14", 28)


@pytest.mark.parametrize(
    ("readings", "level", "last"),
    [
        ({}, "limited", 8),
        ({"early-end": "extend"}, "limited", 12),
        ({}, "full", 8),
        ({"full-first": "ignored"}, "full", 12),
    ],
)
def test_the_readings_of_the_last_turn(readings, level, last):
    assert (
        Campaign(readings=readings).play(f"intervene {level}").match.scene().panels["Last turn"].startswith(str(last))
    )

import pytest

from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import allows, limits, play

QUIET_TURN = orders("roll 3 4", "roll 3 4", *["NO end"] * 4, *["SU end"] * 4)
"""A whole turn of December or January in which nobody does anything."""


def turn_end(*lines, turn="D1", **headers):
    return play(position(turn, "SU operational", *lines), "SU end", **headers)


def points(game):
    return game.summary.tracks["vp NO"], game.summary.tracks["vp SU"]


def result(game):
    ending = game.summary.result
    return ending and (ending.winner, game.match.state.ending)


@allows("3")
@pytest.mark.parametrize(("seat", "zones"), [("NO", "57 86 96"), ("SU", "28 40 1 8 11")])
def test_holding_every_objective_at_a_turns_end_wins_whatever_the_score(seat, zones):
    assert result(turn_end(f"control {seat} {zones}", "vp NO 20" if seat == "SU" else "vp SU 20")) == (
        seat,
        "strategic",
    )


@limits("3")
@pytest.mark.parametrize(
    "held",
    [
        *("NO 57 86", "NO 57 96", "NO 86 96"),
        *("SU 40 1 8 11", "SU 28 1 8 11", "SU 28 40 8 11", "SU 28 40 1 11", "SU 28 40 1 8"),
    ],
)
def test_one_objective_short_the_game_goes_on(held):
    assert result(turn_end(f"control {held}")) is None


@limits("3")
def test_objectives_retaken_before_the_turns_end_win_nothing():
    start = position("D1", "NO operational", "control NO 57 86 96", "95: US-2")
    game = play(start, orders("NO end", "SU end", "SU move US-2 96", *["SU end"] * 3))
    assert (game.summary.turn, result(game)) == ("D2", None)


@allows("3")
@limits("3")
@pytest.mark.parametrize(
    ("no", "su", "ending"),
    [(10, 7, ("NO", "operational")), (9, 7, (None, "tie")), (7, 9, (None, "tie")), (7, 10, ("SU", "operational"))],
)
def test_the_last_turn_needs_a_lead_of_three(no, su, ending):
    assert result(turn_end(f"vp NO {no}", f"vp SU {su}", turn="Ja3")) == ending


@allows("3")
def test_the_last_turns_points_count_towards_the_lead():
    assert result(turn_end("vp NO 2", "control NO 57", turn="Ja3")) == ("NO", "operational")


@limits("3")
def test_a_lead_wins_nothing_before_the_last_turn():
    assert result(turn_end("vp NO 30", turn="Ja2")) is None


@allows("3")
@pytest.mark.parametrize(
    ("held", "score"),
    [
        ("NO 57", (1, 0)),
        ("NO 86", (2, 0)),
        ("NO 57 86", (3, 0)),
        ("NO 96", (0, 0)),
        ("SU 28", (0, 0)),
        ("SU 40", (0, 0)),
        ("SU 28 40", (0, 1)),
        ("SU 1", (0, 0)),
        ("SU 1 8", (0, 1)),
        ("SU 8 11", (0, 1)),
        ("SU 1 8 11", (0, 1)),
        ("SU 28 40 1 11", (0, 2)),
    ],
)
def test_ground_scores_as_listed(held, score):
    assert points(turn_end(f"control {held}")) == score


@pytest.mark.parametrize(("choice", "score"), [("each-turn", 2), ("once", 1)])
def test_a_city_held_for_two_turns_scores_by_the_reading(choice, score):
    start = position("D1", "SU operational", "control NO 57")
    assert points(play(start, orders("SU end", QUIET_TURN), options=f"city-points={choice}")) == (score, 0)


@pytest.mark.parametrize(("choice", "score"), [("control", 3), ("unit", 1)])
def test_an_empty_city_scores_by_the_reading(choice, score):
    game = turn_end("57: NK-2", "control NO 86", options=f"occupation={choice}")
    assert points(game) == (score, 0)
    assert game.rulings("score")[0].readings["occupation"] == choice


@pytest.mark.parametrize(("choice", "ending"), [("control", ("NO", "strategic")), ("unit", None)])
def test_empty_objectives_win_by_the_reading(choice, ending):
    assert result(turn_end("control NO 57 86 96", options=f"occupation={choice}")) == ending


def losing(unit, *more):
    """The reduced unit infiltrates with no cover, fails its quality test and is eliminated."""
    start = position("D1", "SU operational", "54: NK-2", f"59: {unit} reduced")
    return play(start, orders(f"SU move {unit} 58", "roll 6", *more))


@allows("3")
@pytest.mark.parametrize(
    ("unit", "score"), [("US-2", 2), ("US-1Mar", 2), ("UN-TU", 1), ("UN-8/CW", 0), ("US-72/2", 0), ("SK-1", 0)]
)
def test_no_scores_for_us_divisions_and_un_brigades(unit, score):
    game = losing(unit, "SU end")
    assert (game.at(unit), points(game)) == ("eliminated", (score, 0))


@limits("3")
def test_a_loss_scores_only_in_its_own_turns_adjustment_round():
    assert points(losing("US-2")) == (0, 0)
    assert points(losing("US-2", "SU end", QUIET_TURN)) == (2, 0)


@allows("3")
def test_no_scores_for_an_hq():
    start = position("D1", "NO combat", "54: NK-3, NK-4", "59: SK-6 reduced, SK-HQ-I")
    game = play(start, orders("NO attack 54 59", "roll 6", "NO advance none", "NO end", "NO end", *["SU end"] * 4))
    assert (game.at("SK-HQ-I"), points(game)) == ("eliminated", (1, 0))


@allows("3")
def test_no_scores_once_for_a_failed_landing():
    start = position("O1", "SU tactical", "afloat: US-2")
    game = play(start, orders("SU land 55 US-2", "SU end", "SU assault 55 US-2", "roll 1", "SU end", "SU end"))
    assert points(game) == (1, 0)


@allows("3")
@pytest.mark.parametrize(("face", "score"), [("", 0), ("reduced", 1)])
def test_su_scores_when_a_corps_becomes_a_cadre(face, score):
    start = position("O1", "SU combat", "59: US-1Mar, US-2, UN-TU", f"54: CH-38 {face}")
    game = play(start, orders("SU attack 59 54", "roll 5", "NO hold", "SU end", "SU end"))
    assert points(game) == (0, score)

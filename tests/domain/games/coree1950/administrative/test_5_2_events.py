import pytest

from tests.domain.games.coree1950.shorthand import orders, position, two_dice
from tests.domain.games.coree1950.table import allows, limits, play


def fight(event, attackers, defenders, *lines, **headers):
    """An attack from 53 on 54, both in the North."""
    seat = "NO" if attackers[:2] in ("NK", "CH") else "SU"
    start = position("O1", f"{seat} combat", f"event {event}", f"53: {attackers}", f"54: {defenders}", *lines)
    return play(start, orders(f"{seat} attack 53 54", "roll 4"), **headers)


@allows("5.2")
@pytest.mark.parametrize("total", range(2, 13))
def test_two_dice_choose_the_turns_event(total):
    game = play(position("O1", "SU operational"), orders("SU end", two_dice(total)))
    assert game.match.state.turn.event == total


@allows("5.2")
@pytest.mark.parametrize(
    ("event", "concerned", "enemy", "attacking", "defending"),
    [
        (2, "CH-38 reduced", "US-2", -1, 1),
        (3, "CH-38 reduced", "US-2", -1, 1),
        (2, "NK-2", "US-2", -1, 1),
        (3, "NK-2", "US-2", -1, 1),
        (4, "UN-TU, US-2", "NK-2", 1, -1),
        (6, "NK-2", "US-2", 1, -1),
        (7, "NK-2", "US-2", -1, -1),
        (8, "SK-1, SK-6 reduced", "NK-2", 1, -1),
        (9, "US-1Mar", "NK-2", 1, -1),
    ],
)
def test_an_event_shifts_the_combats_of_those_it_concerns(event, concerned, enemy, attacking, defending):
    assert fight(event, concerned, enemy).shifts["event"] == attacking
    assert fight(event, enemy, concerned).shifts["event"] == defending


@limits("5.2")
@pytest.mark.parametrize(
    ("event", "su", "no"),
    [(4, "US-2", "NK-2"), (5, "US-2", "NK-2"), (6, "US-2", "CH-38"), (8, "US-2", "NK-2"), (9, "SK-1, SK-1Mar", "NK-2")],
)
def test_an_event_leaves_the_others_alone(event, su, no):
    assert "event" not in fight(event, su, no).shifts | fight(event, no, su).shifts


@limits("5.2")
def test_event_2_spares_nk_once_china_is_in_the_war():
    assert "event" not in fight(2, "NK-2", "US-2", "intervention S1").shifts


def test_event_2_falls_on_nk_while_china_is_only_ready_and_names_the_reading():
    game = fight(2, "NK-2", "US-2", "intervention ready")
    assert game.shifts["event"] == -1
    assert "intervention-start" in game.combat.readings


@limits("5.2")
def test_an_event_needs_its_unit_to_be_engaged():
    start = position("O1", "SU combat", "event 4", "59: US-2, UN-TU", "54: NK-2")
    assert "event" not in play(start, orders("SU attack 59 54 with US-2", "roll 4")).shifts


@pytest.mark.parametrize(("total", "source"), [(7, "printed"), (10, "reconstructed")])
def test_an_event_says_where_it_comes_from(total, source):
    game = play(position("O1", "SU operational"), orders("SU end", two_dice(total)))
    assert game.rulings("event")[0].sources == {f"event {total}": source}


def is_winter(turn, *played):
    return play(position(turn, "SU operational"), orders("SU end", "roll 3 4", *played)).match.state.winter


@allows("5.2.1")
@limits("5.2.1")
@pytest.mark.parametrize(("die", "winter"), [(1, True), (3, True), (4, False), (6, False)])
def test_winter_comes_in_n1_on_1_to_3(die, winter):
    assert is_winter("O3", f"roll {die}") is winter


@allows("5.2.1")
@pytest.mark.parametrize("turn", ["N1", "Ja2"])
def test_from_n2_to_the_end_it_is_winter_with_no_roll(turn):
    assert is_winter(turn, "roll 3 4")


@limits("5.2.1")
def test_there_is_no_winter_roll_before_n1():
    assert not is_winter("O2", "roll 3 4")


def winter_attack(origin, target, **headers):
    start = position("D1", "SU combat", f"{origin}: US-2, UN-8/CW", f"{target}: NK-2")
    return play(start, orders(f"SU attack {origin} {target}", "roll 1"), **headers).shifts


@allows("5.2.1")
@pytest.mark.parametrize(("choice", "south"), [("everywhere", -1), ("north", 0)])
def test_winter_takes_a_column_in_the_north_and_in_the_south_by_the_reading(choice, south):
    assert winter_attack(59, 54, options=f"winter-scope={choice}")["winter"] == -1
    assert winter_attack(54, 59, options=f"winter-scope={choice}").get("winter", 0) == south


@limits("5.2.1")
def test_winter_stops_armour_only_in_the_north():
    assert (winter_attack(59, 54).get("armour"), winter_attack(54, 59).get("armour")) == (None, 1)

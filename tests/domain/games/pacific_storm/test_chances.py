"""The odds of an order and the stakes of a roll, with the faces as the scenario's text gives them."""

import pytest

from tests.domain.games.pacific_storm.storm import opening, us_action

WOLF = "wolf RU-SSN-1 at US-CVN-1"


def odds(table, order):
    return table.match.rules.odds(table.state, order)


def worths(table):
    stakes = table.match.rules.stakes(table.state)
    return stakes.seat, [stakes.outcomes[face].worth for face in range(1, 7)]


def test_an_attack_has_odds_by_its_strength_and_says_that_they_are_reconstructed():
    table = opening(files={"units.csv": "unit,surface\nRU-SSN-1,4\n"}).play("op 24")
    found = odds(table, WOLF)
    assert found.chances == {"within its strength": 3, "over its strength": 3}  # A Russian wolf adds 1 to the die.
    assert (found.sources, [one.by for one in found.modifiers]) == ({"the die that hits": "reconstructed"}, [1])
    assert worths(table.play(WOLF)) == ("PRC", [1, 1, 1, 0, 0, 0])


def test_an_attack_of_unknown_strength_is_weighed_only_by_how_low_it_falls():
    table = opening().play("op 24")
    assert "is not known" in odds(table, WOLF).text
    assert odds(table, WOLF).chances == {"a good roll": 2, "a middling roll": 2, "a poor roll": 2}
    assert worths(table.play(WOLF)) == ("PRC", [1, 0.8, 0.6, 0.4, 0.2, 0])


def test_a_drop_has_its_odds_before_the_enemy_chooses_whether_to_intercept():
    found = odds(opening().play("op 21"), "drop PRC-PARA-1 on okinawa across 2")
    assert (found.chances, "if it is not intercepted" in found.text) == ({"lands": 5, "is lost": 1}, True)


def test_diplomacy_and_the_missile_strike():
    assert odds(us_action().play("op 9"), "court PH").chances == {"joins the US side": 4, "stays neutral": 2}
    table, order = us_action().next("US").next("US").play("op 30"), "strike PRC-TU22M-1 and PRC-J12-1"
    assert odds(table, order).chances == {"collateral damage": 1, "a miss": 1, "a hit": 4}
    assert worths(table.play(order)) == ("US", [-1, 0, 1, 1, 1, 1])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [("<=1,US\n2-4,stalemate\n5+,PRC", [-1, -1, 0, 0, 0, 1]), ("5+,PRC", [0, 0.2, 0.4, 0.6, 0.8, 1])],
)
def test_korea_is_weighed_by_an_owners_table_only_if_that_covers_every_face(rows, expected):
    table = opening(files={"korea.csv": f"roll,result\n{rows}\n"}).next("PRC").play("op 2").next("PRC")
    assert worths(table.play("op 11\nmodifier 0")) == ("PRC", expected)  # The DMZ takes 1 off.


def test_an_order_with_no_die_has_no_odds():
    assert odds(opening(), "op 12") is None

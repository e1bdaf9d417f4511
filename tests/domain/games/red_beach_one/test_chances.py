"""The test island's CRT gives - on 2, 7, 11 and 12; 1 on 3; D on 4; R on 5; * on 6; 2 on 8; 1* on 9; 6 on 10."""

from domain.games.red_beach_one import RED_BEACH_ONE
from tests.domain.games.red_beach_one.island import MISS, ashore
from tests.domain.games.red_beach_one.test_corrections import ATTACK, OPENING
from tests.domain.tableside.table import Table


def odds(table, order):
    return table.match.rules.odds(table.state, order)


def worths(table):
    stakes = table.match.rules.stakes(table.state)
    return stakes and {total: one.worth for total, one in stakes.outcomes.items() if one.worth}


def test_an_attack_and_each_support_are_weighed_before_they_are_given():
    table = ashore({"3216": "E/2"}).play("activate 3216")
    before = table.state.copy()
    attack = odds(table, "attack 3215")
    assert table.state == before
    assert attack.text.startswith("Marine fire on 3215, 8 against 3, at 2:1. In 36 throws: no effect, 15; 1 step, 6;")
    steps = {"1 step": 2 + 4, "2 steps": 5, "6 steps": 3}
    assert attack.chances == {"no effect": 1 + 5 + 6 + 2 + 1, "a disruption": 3, "a retreat": 4, **steps}
    assert odds(table.play("attack 3215"), "support air").values == {"attack": 12, "defence": 3, "column": "4:1"}


def test_the_odds_warn_of_first_fire_and_of_a_check():
    table = ashore({"3214": "E/2"}).play("activate 3214")
    assert odds(table, "attack 3215").text.endswith("first (8.713): Japanese fire on 3214, 9 against 4, at 2:1.")
    assert odds(table, "enter 3314").chances["nothing happens"] == 3
    assert odds(table, "roll for luck") is None
    assert odds(ashore({"3216": "E/2"}).play("activate 3216"), "enter 3217") is None


def test_the_odds_invent_nothing_that_has_not_been_declared():
    table = Table(RED_BEACH_ONE).play(OPENING)
    assert odds(table, "attack 3215").text.endswith("not yet declared: terrain of 3215.")
    assert odds(table.play(ATTACK), "attack 3215").chances == {"1 step": 2, "not yet declared": 34}
    assert worths(table.play("attack 3215\nfire")) is None


def test_a_roll_is_worth_its_steps_to_whoever_fires():
    table = ashore({"3214": "E/2"}).do("activate 3214", "attack 3215", "fire")
    assert worths(table) == {3: -1, 8: -2, 9: -1, 10: -6}
    assert worths(table.play(MISS)) == {3: 1, 8: 2, 9: 1, 10: 6}
    assert worths(table.do(MISS, "stop")) is None

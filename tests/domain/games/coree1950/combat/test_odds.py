"""The exact chances of an attack, before it is made."""

from collections import Counter

import pytest

from domain.errors import Refusal
from tests.domain.games.coree1950.table import play

SU_ATTACKS = "turn O1\nphase SU combat\n"
EXAMPLE = SU_ATTACKS + "air S2\nop SU 2\n43: NK-HQ-II\n54: NK-27\n59: US-2, UN-8/CW\n63: US-HQ-IX"


def odds(game, order):
    return game.match.rules.odds(game.match.state, order)


def test_the_rulebooks_first_combat_is_foreseen_shift_by_shift():
    forecast = odds(play(EXAMPLE), "attack 59 54")
    assert forecast.values == {"attack": 18, "defence": 6, "base": 10, "column": 12}
    assert [(shift.rule, shift.by) for shift in forecast.modifiers] == [
        ("8.1 A", 2),
        ("8.1 C", 1),
        ("8.1 C", 1),
        ("8.1 D", -2),
    ]
    assert (forecast.chances, forecast.out_of) == ({"EN": 1, "RE": 2, "DE": 3}, 6)


@pytest.mark.parametrize(
    ("position", "before", "order"),
    [
        (EXAMPLE, "", "attack 59 54 op"),
        (EXAMPLE, "", "attack 59 54 with UN-8/CW"),
        (EXAMPLE, "SU attack 59 54\nroll 1\n", "reattack 59 54"),
        ("turn O1\nphase SU tactical\nafloat: US-7\n40: NK-2", "SU land 40 US-7\nSU end\n", "assault 40 US-7"),
    ],
)
def test_the_chances_are_what_the_six_dice_then_give(position, before, order):
    results = Counter(play(position, f"{before}SU {order}\nroll {die}").combat.values["result"] for die in range(1, 7))
    assert odds(play(position, before), order).chances == results


def test_an_overrun_is_certain():
    forecast = odds(play(SU_ATTACKS + "59: US-1Mar\n54: NK-27 reduced"), "attack 59 54")
    assert (forecast.chances, forecast.values["column"]) == ({"DE": 6}, None)


def test_a_tied_defence_is_supposed_to_choose_its_best_leader():
    forecast = odds(play(SU_ATTACKS + "59: US-2, US-3\n54: NK-2, NK-4"), "attack 59 54")
    assert forecast.values["column"] == 4 - 2
    assert "NK-4" in forecast.text


def test_task_force_smith_is_warned_of_and_can_be_weighed():
    position = "turn J1\nphase NO combat\n54: NK-1\n59: SK-6"
    assert "Task Force Smith" in odds(play(position), "attack 54 59").text
    declared = play(position, "NO attack 54 59")
    assert [odds(declared, order).values["column"] for order in ("smith none", "smith")] == [3, 2]


def test_asking_changes_nothing():
    game = play(EXAMPLE)
    before = game.match.state.copy()
    odds(game, "attack 59 54 op")
    assert game.match.state == before


def test_an_order_that_is_no_attack_has_no_odds():
    assert odds(play(EXAMPLE), "end") is None


def test_an_illegal_attack_is_refused_by_its_rule():
    with pytest.raises(Refusal) as refusal:
        odds(play(SU_ATTACKS + "59: UN-ON1\n54: NK-2"), "attack 59 54")
    assert refusal.value.rule == "8.1"


def test_odds_name_the_reconstructed_values_and_readings_that_they_rest_on():
    match = play(scenario="1").match
    odds = match.rules.odds(match.state, "attack 55 60")
    assert (odds.sources["crt die 1 column 13"], odds.sources["crt die 6 column 13"]) == ("printed", "reconstructed")
    assert "intrinsic-role" in odds.readings

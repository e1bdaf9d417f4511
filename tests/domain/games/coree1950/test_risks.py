"""What an order risks, and the variants of an attack. Each figure is worked out from the rule that is named."""

import pytest

from domain.offers import barred, offered
from replay.audit import audit
from tests.domain.games.coree1950.shorthand import orders, position
from tests.domain.games.coree1950.table import play

# SK-2 has quality 2. Zones 62 and 58 touch each other and 57, so an NK division in 57 has both in its ZoC.
BESIDE_SEOUL = ("57: NK-4",)


def odds(game, order):
    return game.match.rules.odds(game.match.state, order)


def chances(game, order):
    found = odds(game, order)
    return found and (dict(found.chances), found.out_of)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        # 7.1: two fatigues where neither ZoC is neutralised. The second is a test, failed on 3 to 6 (8.5).
        (["62: SK-2 reduced"], ({"SK-2 eliminated": 4, "SK-2 fatigued": 2}, 6)),
        (["62: SK-2"], ({"SK-2 reduced and fatigued": 4, "SK-2 fatigued": 2}, 6)),
        # Already fatigued, it tests twice: 4 * 4 throws fail both, 2 * 2 neither, and the other 16 one.
        (["62: SK-2 fatigued"], ({"SK-2 eliminated": 16, "SK-2 reduced": 16, "SK-2 unharmed": 4}, 36)),
        (["62: SK-2, SK-1"], ({"SK-2 fatigued": 1}, 1)),
        (["62: SK-2, SK-1", "58: SK-3"], None),
    ],
)
def test_an_infiltration_gives_its_chances(lines, expected):
    game = play(position("A1", "SU tactical", *BESIDE_SEOUL, *lines))
    assert chances(game, "move SK-2 58") == expected
    assert next(one.risky for one in game.match.choices("SU") if one.order == "move SK-2 58") == bool(expected)
    assert odds(game, "end") is None


def test_the_chances_are_those_of_the_rolls_themselves():
    before = position("A1", "SU tactical", *BESIDE_SEOUL, "62: SK-2 reduced")
    lost = [play(before, orders("SU move SK-2 58", f"roll {die}")).at("SK-2") == "eliminated" for die in range(1, 7)]
    assert lost == [False, False, True, True, True, True]
    assert odds(play(before), "move SK-2 58").text == (
        "Infiltrating costs SK-2 two fatigues. SK-2 must test its quality: eliminated 4 in 6, fatigued 2 in 6."
    )


def test_leaving_the_north_zone_into_a_zoc_and_landing_both_tire():
    chinese = play(position("D1", "NO tactical", "north-zone: CH-38", "8: US-7"))
    tiring = [one.order for one in chinese.match.choices("NO") if one.risky]
    assert tiring
    assert all(chances(chinese, order) == ({"CH-38 fatigued": 1}, 1) for order in tiring)  # 9.3
    afloat = play(position("S2", "SU tactical", "afloat: US-1Mar, US-HQ-X"))
    assert chances(afloat, "land 96 US-1Mar US-HQ-X") == ({"US-1Mar fatigued": 1}, 1)  # 9.5


def test_holding_and_retreating_can_be_compared():
    before = position("A1", "NO combat", "57: NK-4, NK-3", "62: SK-2 fatigued")
    game = next(
        played
        for die in range(1, 7)
        if (played := play(before, orders("NO attack 57 62", f"roll {die}"))).combat.values["result"] == "RE"
    )
    # 8.2 and 8.5: holding is a loss and then a test at -1, passed on 1 to 3. After a retreat it is passed on 1 or 2.
    assert chances(game, "hold") == ({"SK-2 eliminated": 3, "SK-2 reduced": 3}, 6)
    retreat = next(order for order in game.orders if order.startswith("retreat"))
    assert chances(game, retreat) == ({"SK-2 reduced": 4, "SK-2 unharmed": 2}, 6)


def test_an_attack_says_which_tired_unit_it_puts_to_the_test():
    game = play(position("A1", "SU combat", "57: NK-4", "62: SK-2 reduced fatigued, SK-1"))
    assert "SK-2 is fatigued: on CA or EC it tests its quality of 2, and is eliminated if it fails." in (
        odds(game, "attack 62 57").text
    )


def test_no_op_is_offered_for_an_overrun_but_one_that_was_spent_still_audits_clean():
    game = play(scenario=1)
    listed = [one.order for one in offered(game.match, "NO")]
    assert odds(game, "attack 54 58").values["column"] is None  # 24 against 3
    assert [order for order in listed if order.startswith("attack 54 58")] == ["attack 54 58"]
    assert "attack 52 57 op" in listed
    for order in (one for one in listed if one.endswith(" op")):
        assert odds(game, order).chances != odds(game, order.removesuffix(" op")).chances
    assert "Spending an OP changes nothing here." in odds(game, "attack 54 58 op").text

    spent = play(orders="NO attack 54 58 op", scenario=1)
    assert spent.summary.tracks["op NO"] == 1
    assert audit(spent.entries).ok


def test_an_attacks_switches_leave_units_out_and_offer_an_op_once_it_would_count():
    game = play(scenario=1)

    def switches(order):
        return {one.label: one for one in game.match.rules.switches(game.match.state, order)}

    whole = switches("attack 54 58")
    assert [label.split()[0] for label in whole] == ["NK-12", "NK-2", "NK-12arm"]
    assert whole["NK-2 11-3"].order == "attack 54 58 with NK-12 NK-12arm"
    alone = switches("attack 54 58 with NK-12arm")
    assert alone["With an OP"].order == "attack 54 58 with NK-12arm op"
    assert [one.barred for one in alone.values() if one.on] == ["One unit at least must attack."]
    # Back at 6 to 1, the OP is left out again.
    assert switches("attack 54 58 with NK-12 op")["NK-2 11-3"].order == "attack 54 58 with NK-12 NK-2"
    assert any("less than 1 to 2" in one.barred for one in switches("attack 52 57").values())


def test_a_phase_that_cannot_end_says_why():
    game = play(scenario=1)
    (why,) = barred(game.match, "NO", offered(game.match, "NO"))
    assert (why.order, why.rule, why.reason) == (
        "end",
        "5.1.2",
        "At initiative 3, NO must make 1 attack, and has made 0.",
    )
    assert barred(game.match, "SU", []) == []

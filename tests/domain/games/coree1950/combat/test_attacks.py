"""8, 8.1 and 8.7: who attacks, at what ratio, and how often."""

import pytest

from tests.domain.games.coree1950.table import allows, limits, play, refused

SU_ATTACKS = "turn O1\nphase SU combat\n"
NO_ATTACKS = "turn O1\nphase NO combat\n"
SUPPLIED = SU_ATTACKS + "63: US-HQ-IX\n"


@allows("8")
def test_a_zone_may_be_attacked_from_one_zone_after_another():
    game = play(SU_ATTACKS + "59: US-2\n58: US-3\n54: NK-2", "SU attack 59 54\nroll 2\nSU attack 58 54\nroll 2")
    assert [combat.values["attack"] for combat in game.rulings("combat")] == [15, 15]


@limits("8")
@pytest.mark.parametrize("second", ["attack 59 54 with US-3", "attack 59 55 with US-3"])
def test_a_zone_attacks_once_even_with_units_to_spare(second):
    position = SU_ATTACKS + "59: US-2, US-3\n54: NK-2\n55: NK-5"
    assert refused(position, f"SU attack 59 54 with US-2\nroll 2\nSU {second}") == "8"


@limits("8")
@pytest.mark.parametrize(
    "order",
    [
        "attack 60 54",
        "attack 59 55",
        "attack 58 54",
        "attack 59 54 with US-3",
        "attack 59 54 with US-HQ-I",
        "attack 59 54 lead UN-TU",
    ],
)
def test_an_attack_is_by_units_of_one_zone_on_an_enemy_beside_it(order):
    assert refused(SU_ATTACKS + "59: US-2, UN-TU, US-HQ-I\n60: US-3\n54: NK-2", f"SU {order}") == "8"


@allows("8")
def test_the_attacker_may_keep_units_back_but_every_defender_fights():
    game = play(SU_ATTACKS + "59: US-2, US-3\n54: NK-2, NK-18", "SU attack 59 54 with US-3\nroll 3")
    assert (game.combat.values["attack"], game.combat.values["defence"]) == (15, 17)


@allows("8")
@pytest.mark.parametrize(("lead", "quality"), [("", 1), ("lead NK-1", 1), ("lead NK-2", 0)])
def test_the_attacker_settles_a_tie_for_principal_unit(lead, quality):
    game = play(NO_ATTACKS + "54: NK-1, NK-2\n59: SK-6", f"NO attack 54 59 {lead}\nroll 1")
    assert game.shifts.get("quality", 0) == quality
    assert ("principal-tie" in game.rulings("attack")[0].readings) == (not lead)


@allows("8")
@pytest.mark.parametrize(("lead", "quality"), [("NK-1", 0), ("NK-2", 1)])
def test_the_defender_settles_his_own_tie(lead, quality):
    game = play(SU_ATTACKS + "59: US-2\n54: NK-1, NK-2", f"SU attack 59 54\nNO lead {lead}\nroll 4")
    assert game.shifts.get("quality", 0) == quality


@limits("8")
def test_a_weaker_defender_cannot_lead():
    assert refused(SU_ATTACKS + "59: US-2\n54: NK-1, NK-2, NK-16arm", "SU attack 59 54\nNO lead NK-16arm") == "8"


@limits("8")
def test_a_unit_that_advanced_does_not_attack_again():
    orders = "SU attack 59 54\nroll 6\nNO retreat NK-2 48\nSU advance US-2\nSU attack 54 48"
    assert refused(SU_ATTACKS + "59: US-2\n54: NK-2", orders) == "8"


DRIVEN_TO_48 = "SU attack 59 54\nroll 4\nNO retreat NK-2 48\nSU advance none\nSU attack 42 48\n"
SURROUNDED = SU_ATTACKS + "54: NK-2\n59: US-2\n42: US-3\n43: SK-1Mar\n49: UN-TU\n50: UN-ON1\n53: UN-ON2\n55: UN-27/CW\n"
SURROUNDED += "58: UN-29/CW\n"


@limits("8")
def test_a_unit_that_retreated_adds_no_strength_but_shares_the_next_retreat():
    game = play(SURROUNDED + "48: NK-18", DRIVEN_TO_48 + "roll 6")
    assert game.combat.values["defence"] == 6
    assert game.at("NK-2") == game.at("NK-18") == "54"


@allows("8")
def test_a_zone_held_only_by_retreated_units_is_overrun_without_loss():
    game = play(SURROUNDED, DRIVEN_TO_48)
    assert (game.combat.values["defence"], game.combat.values["die"]) == (0, None)
    assert game.combat.readings["retreated-defenders"] == "no-defence"
    assert (game.at("NK-2"), game.marks("NK-2")) == ("54", ["fatigued"])


@allows("8")
def test_by_the_other_reading_they_defend_it():
    game = play(SURROUNDED, DRIVEN_TO_48 + "roll 1", options="retreated-defenders=defend-alone")
    assert game.combat.values["defence"] == 11


@allows("8.1")
@pytest.mark.parametrize(
    ("attackers", "defenders", "ratio", "base"),
    [
        ("SK-1Mar", "NK-18", (3, 6), 0),
        ("UN-27/CW", "NK-7", (5, 8), 0),
        ("UN-TU", "NK-10", (6, 9), 2),
        ("SK-2", "NK-2", (10, 11), 2),
        ("UN-TU", "NK-18", (6, 6), 4),
        ("US-2", "NK-2", (15, 11), 4),
        ("US-2 reduced", "NK-18", (9, 6), 6),
        ("US-2", "NK-7", (15, 8), 6),
        ("US-1Mar", "NK-10", (18, 9), 8),
        ("US-2", "NK-1 reduced", (15, 6), 8),
        ("US-1Mar", "NK-18", (18, 6), 10),
        ("US-2, US-3, UN-27/CW", "NK-18", (35, 6), 10),
    ],
)
def test_the_ratio_is_rounded_for_the_defender(attackers, defenders, ratio, base):
    values = play(SU_ATTACKS + f"59: {attackers}\n54: {defenders}", "SU attack 59 54\nroll 1").combat.values
    assert (values["attack"], values["defence"], values["base"]) == (*ratio, base)


@limits("8.1")
def test_no_attack_is_made_below_one_to_two():
    assert refused(SU_ATTACKS + "59: UN-27/CW\n54: NK-2", "SU attack 59 54") == "8.1"


OVERRUN = SUPPLIED + "op SU 1\n59: US-2, US-3, UN-TU\n54: NK-18\n55: NK-19 reduced\n53: NK-27"
OVERRAN = "SU attack 59 54\nNO retreat NK-18 48\nSU advance US-2 US-3\n"


@allows("8.1")
def test_six_to_one_routs_the_defender_without_a_roll():
    game = play(OVERRUN, OVERRAN)
    assert game.combat.values == {"attack": 36, "defence": 6, "base": None, "column": None, "die": None, "result": "DE"}
    assert (game.at("NK-18"), game.marks("NK-18")) == ("48", ["reduced", "fatigued"])


@allows("8.1")
def test_an_overrun_gives_a_free_attack_from_the_zone_taken():
    game = play(OVERRUN, OVERRAN + "SU reattack 54 53\nroll 1")
    assert (game.combat.values["attack"], game.summary.tracks["op SU"]) == (30, 1)


@limits("8.1", "8.7")
def test_a_second_overrun_gives_no_third_attack():
    assert refused(OVERRUN, OVERRAN + "SU reattack 54 55\nSU advance US-2\nSU reattack 55 54") == "8.7"


TWO_TARGETS = SUPPLIED + "59: US-2\n58: US-3\n54: NK-2\n55: NK-12\n"
FAILED = "SU attack 59 54\nroll 1\n"


@allows("8.7")
@pytest.mark.parametrize("target", ["54", "55"])
def test_an_op_buys_an_additional_attack_but_no_columns(target):
    game = play(TWO_TARGETS + "op SU 2", FAILED + f"SU reattack 59 {target}\nroll 2")
    assert (len(game.rulings("combat")), game.summary.tracks["op SU"]) == (2, 1)
    assert "OP" not in game.shifts


@limits("8.7")
@pytest.mark.parametrize(
    ("op", "before"),
    [
        pytest.param(2, "", id="no first attack"),
        pytest.param(0, FAILED, id="no OP"),
        pytest.param(2, FAILED + "SU reattack 59 54\nroll 2\nroll 1\n", id="only one"),
        pytest.param(2, FAILED + "SU attack 58 54\nroll 2\n", id="not at once"),
        pytest.param(2, "SU attack 59 54\nroll 5\nNO retreat NK-2 48\nSU advance US-2\n", id="after an advance"),
    ],
)
def test_the_additional_attack_is_single_immediate_and_paid_for(op, before):
    assert refused(TWO_TARGETS + f"op SU {op}", before + "SU reattack 59 55") == "8.7"

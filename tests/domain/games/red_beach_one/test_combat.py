"""On the test island infantry is 4 at x2, a tank 3 at x3, an HQ 1 at x2, artillery 2 at x3, and a fort 3."""

import pytest

from tests.domain.games.red_beach_one.island import ASSAULT, MISS, OTHER, QUIET, STAR, STEP, TWO_STEPS, D, R, ashore
from tests.domain.tableside.table import allows, limits

FROM_COVER = ("activate 3216", "attack 3215")
FROM_THE_BEACH = ("activate 3214", "attack 3215")


def attack(table, *supports):
    """From cover, with the Marines first and both sides missing."""
    return table.do(*(f"support {one}" for one in supports), "fire", "first US", MISS, MISS)


def defending(stacks, where, *orders):
    return ashore({**stacks, "3920": "G/8"}).do(
        "activate 3920", "stop", ASSAULT, f"assault {where} strength 5", *orders
    )


@allows("1.2", "8.712", "aid-combat-2")
@limits("aid-combat-2")
def test_fire_values_multiply_only_the_firer_and_fractions_are_dropped():
    table = attack(ashore({"3216": "E/2 T-1"}).do(*FROM_COVER))
    assert table.fired("US") == (17, 3, "5:1")
    assert table.fired("JP") == (9, 7, "1:1")


@limits("1.2")
def test_a_step_loss_comes_off_before_the_fire_value():
    table = ashore({"3214": "E/2"}).do(*FROM_THE_BEACH, "fire", STEP, MISS)
    assert table.fired("US") == (6, 3, "2:1")
    table.do("stop", QUIET, "flip E/2 to 2", "end", "day", "end", *FROM_THE_BEACH, "fire", MISS, MISS)
    assert table.fired("US") == (4, 3, "1:1")


@limits("8.712")
@pytest.mark.parametrize(("change", "strength"), [(-49, 9), (-99, 6), (-100, 3)])
def test_at_zero_resistance_a_fort_still_fires_at_face_value(change, strength):
    table = ashore({"3214": "E/2"}).do(f"resistance by {change}", *FROM_THE_BEACH, "fire", MISS)
    assert table.fired("JP") == (strength, 4, f"{strength // 4}:1")


@allows("8.711")
@pytest.mark.parametrize(("reading", "defence"), [("counted", 7), ("zero", 4)])
def test_whether_hqs_and_artillery_defend_is_a_reading(reading, defence):
    table = ashore({"3214": "E/2 HQ-2 GUNS"}, readings={"hq-defence": reading}).do(*FROM_THE_BEACH, "fire", MISS)
    assert table.fired("JP")[1] == defence
    assert table.rulings("fire")[0].readings["hq-defence"] == reading


@limits("8.711")
def test_support_cannot_be_added_once_anyone_has_fired():
    table = ashore({"3214": "E/2 T-1"}).do(*FROM_THE_BEACH, "fire", STEP)
    assert "'support' is not" in table.refusal("support air").reason


@limits("8.711")
def test_an_hq_alone_under_fire_falls_under_8_41():
    table = defending({"2616": "HQ-2"}, "2616")
    assert table.waiting.rule == "8.41"
    assert table.play("lone eliminated").at("HQ-2") == "returning"


@allows("8.713", "8.73", "aid-combat-3.22")
@pytest.mark.parametrize(("origin", "fort"), [("3214", "3215"), ("3617", "3618")])
def test_a_fort_fires_first_on_attackers_in_the_open(origin, fort):
    table = ashore({origin: "E/2"}).do(f"activate {origin}", f"attack {fort}", "support air", "fire")
    assert table.waiting.purpose.startswith("Japanese fire")
    table.play(D)
    assert [one.values["side"] for one in table.rulings("fire")] == ["JP"]
    assert table.track("air strikes") == 1


@limits("8.713", "8.73", "aid-combat-3.22")
def test_from_cover_and_in_an_assault_the_order_of_fire_is_declared():
    assert ashore({"3216": "E/2"}).do(*FROM_COVER, "fire").waiting.question.startswith("Who fires first")
    assert defending({"2614": "E/2"}, "2614", "fire").waiting.question.startswith("Who fires first")


@pytest.mark.parametrize(("first", "rolls", "lost"), [("US", [STEP], 0), ("both", [STEP, TWO_STEPS], 2)])
def test_a_destroyed_fort_answers_only_simultaneous_fire(first, rolls, lost):
    table = ashore({"3216": "E/2"}).do(*FROM_COVER, "fire", f"first {first}", *rolls, "fort destroyed costing 7")
    assert (table.lost("E/2"), table.track("resistance"), table.waiting.rule) == (lost, 93, "aid-combat-4.5")


@allows("8.715")
@limits("9.225")
def test_a_stack_retreats_together_and_not_into_a_forts_zone():
    table = ashore({"3216": "E/2 T-1 HQ-2", "3116": "F/2"}).do(*FROM_COVER, "fire", "first JP", R)
    assert [table.refused(f"retreat {to}") for to in ("3315", "3218", "3116")] == ["9.225", "8.715", "5.0"]
    assert [one.order for one in table.match.choices("US")] == ["retreat 3217", "retreat 3316", "hold"]
    assert table.play("retreat 3217").state.stack("3217") == ["E/2", "HQ-2", "T-1"]


@limits("8.715")
def test_assaulting_japanese_bar_the_retreat_and_a_step_is_lost():
    table = defending({"2616": "E/2"}, "2616", "fire", "first JP", R)
    assert table.refused("retreat 2617") == "8.715"
    assert (table.play("hold").at("E/2"), table.lost("E/2")) == ("2616", 1)


def shelled(*orders):
    return ashore({"2616": "E/2 HQ-2", "3920": "G/8"}).do("activate 3920", "stop", OTHER, *orders)


@allows("8.85")
@limits("8.85")
def test_two_disruptions_spare_an_hq_but_a_step_then_eliminates_it():
    table = shelled("inflict D on 2616", "inflict D on 2616")
    assert (table.at("HQ-2"), table.marks("HQ-2")) == ("2616", ["disrupted"])
    assert table.do("inflict 1 on 2616", "lose HQ-2").at("HQ-2") == "returning"


def test_a_rallied_hq_survives_a_step():
    table = shelled("inflict D on 2616", "done", "rally HQ-2", "activate 2616", "stop", OTHER)
    assert table.do("inflict 1 on 2616", "lose HQ-2").at("HQ-2") == "2616"


@allows("8.86")
@pytest.mark.parametrize(("reading", "at", "lost"), [("step", "3214", 1), ("unit", "eliminated", 0)])
def test_a_japanese_star_costs_a_tank(reading, at, lost):
    table = ashore({"3214": "E/2 T-1"}, readings={"tank-loss": reading}).do(*FROM_THE_BEACH, "fire", STAR)
    assert (table.at("T-1"), table.lost("T-1"), table.lost("E/2")) == (at, lost, 0)


@limits("8.86")
def test_a_marine_star_and_a_star_against_infantry_cost_nothing():
    table = ashore({"3214": "E/2 T-1"}).do(*FROM_THE_BEACH, "fire", MISS, STAR)
    assert (table.lost("T-1"), table.waiting.rule) == (0, "8.3")
    assert ashore({"3214": "E/2"}).do(*FROM_THE_BEACH, "fire", STAR).lost("E/2") == 0


@allows("8.9", "8.93", "8.94", "aid-combat-5.3", "aid-combat-5.4")
@pytest.mark.parametrize(
    ("supports", "strength"),
    [
        (["air"], 12),
        (["destroyer"], 12),
        (["HQ-2/2"], 10),
        (["HQ-2"], 10),
        (["GUNS"], 14),
        (["air", "destroyer", "HQ-2/2", "HQ-2", "GUNS"], 26),
    ],
)
def test_what_each_support_adds(supports, strength):
    table = ashore({"3216": "E/2", "3218": "HQ-2/2", "3220": "HQ-2 GUNS"}).do(*FROM_COVER)
    assert attack(table, *supports).fired("US")[0] == strength


@limits("8.93", "8.94", "aid-combat-5.3", "aid-combat-5.4")
@pytest.mark.parametrize(("point", "rule"), [("air", "8.93"), ("destroyer", "8.94")])
def test_one_point_for_an_attack_while_they_last(point, rule):
    table = ashore({"3216": "E/2"}).do(*FROM_COVER, f"support {point}")
    assert table.refused(f"support {point}") == rule
    attack(attack(table).play("attack 3215"), point).play("attack 3215")
    assert table.refused(f"support {point}") == rule


@limits("8.94")
def test_no_destroyer_at_night_or_inland():
    table = ashore({"3216": "E/2", "2417": "F/2"}).do("activate 2417", "attack 2418")
    assert table.refused("support destroyer") == "8.9"
    attack(table).do("stop", QUIET, "end", "night", QUIET, *FROM_COVER, "support air")
    assert table.refused("support destroyer") == "8.94"


@limits("8.9")
@pytest.mark.parametrize(
    ("stacks", "source", "rule"),
    [
        ({"3216": "T-1 HQ-2/2"}, "HQ-2/2", "8.9"),
        ({"3216": "E/8 HQ-2/2"}, "HQ-2/2", "8.9"),
        ({"3216": "E/2", "3219": "HQ-2/2"}, "HQ-2/2", "8.911"),
        ({"3216": "E/2", "3720": "HQ-2"}, "HQ-2", "8.9"),
        ({"3216": "E/2 GUNS"}, "GUNS", "8.92"),
    ],
)
def test_who_cannot_support(stacks, source, rule):
    assert ashore(stacks).do(*FROM_COVER).refused(f"support {source}") == rule


def test_another_battalions_hq_may_support_if_it_is_read_so():
    table = ashore({"3216": "E/8 HQ-2/2"}, readings={"battalion-support": "any"}).do(*FROM_COVER)
    assert attack(table, "HQ-2/2").fired("US")[0] == 10


@limits("8.9")
def test_support_alone_is_noticed_beside_a_fort_and_cannot_attack():
    table = ashore({"3217": "HQ-2"}).do("activate 3217", "enter 3216")
    assert table.waiting.rule == "8.41"
    assert table.play("lone unharmed").refused("attack 3215") == "8.9"


def test_an_hq_is_noticed_when_its_escort_leaves():
    table = ashore({"3216": "E/2 HQ-2"}).do("activate 3216", "drop HQ-2", "enter 3217", "lone displaced to 3316")
    assert table.at("HQ-2") == "3316"


@allows("8.92")
@limits("8.92")
def test_artillery_is_within_nine_hexes_of_a_regimental_hq():
    assert attack(ashore({"3216": "E/2 HQ-2", "2316": "GUNS"}).do(*FROM_COVER), "GUNS").fired("US")[0] == 14
    assert ashore({"3216": "E/2 HQ-2", "2216": "GUNS"}).do(*FROM_COVER).refused("support GUNS") == "8.92"


@allows("8.911", "8.92")
def test_only_battalion_hqs_and_artillery_support_a_defence():
    table = defending({"2614": "E/2 HQ-2/2", "2615": "HQ-2 GUNS"}, "2614")
    assert {table.refused(f"support {source}") for source in ("air", "destroyer", "engineer", "HQ-2")} == {"8.9"}
    assert attack(table, "HQ-2/2", "GUNS").fired("US") == (16, 5, "3:1")


@allows("3.24")
@limits("8.911", "8.92", "3.24")
def test_support_is_spent_until_recovery_which_saves_nothing_up():
    table = attack(ashore({"3216": "E/2 HQ-2/2 GUNS", "3217": "HQ-2"}).do(*FROM_COVER), "HQ-2/2", "GUNS", "air")
    table.do("stop", ASSAULT, "assault 3216 strength 2")
    assert [table.refused("support HQ-2/2"), table.refused("support GUNS")] == ["8.911", "8.92"]
    table.do("fire", "first US", MISS, D, "end")
    assert [table.marks(unit) for unit in ("E/2", "HQ-2/2")] == [[], ["disrupted"]]
    assert (table.track("air strikes"), table.track("destroyers")) == (2, 2)


def test_a_unit_displaced_from_a_moving_stack_does_not_rejoin_it():
    table = ashore({"3217": "HQ-2 GUNS"}).do("activate 3217", "enter 3216", "lone displaced to 3316", "lone unharmed")
    table.play("enter 3217")
    assert (table.at("GUNS"), table.marks("GUNS"), table.at("HQ-2")) == ("3316", ["finished"], "3217")


def test_whether_a_disrupted_hq_supports_is_a_reading():
    def disrupted(reading):
        table = ashore({"3216": "E/2 HQ-2"}, readings={"disrupted-support": reading})
        return table.do("inflict D on 3216", *FROM_COVER)

    assert disrupted("allowed").play("support HQ-2").state.combat.supports == ["HQ-2"]
    assert disrupted("barred").refusal("support HQ-2").reading == "disrupted-support"


@pytest.mark.parametrize(("supports", "rule"), [([], "8.712"), (["support air"], "8.713")])
def test_support_may_be_read_to_leave_the_order_of_fire_to_the_player(supports, rule):
    table = ashore({"3214": "E/2"}, readings={"supported-first-fire": "declared"})
    assert table.do(*FROM_THE_BEACH, *supports, "fire").waiting.rule == rule


def test_a_retreat_through_a_zone_of_control_is_logged_as_an_exception():
    table = ashore({"3214": "E/2"}).do(*FROM_THE_BEACH, "fire", R, "retreat 3114 despite ZOC")
    assert table.said("exception") == ["An exception to zones of control is declared for the retreat to 3114."]


def test_a_stack_of_no_strength_defends_with_one_and_the_reading_is_named():
    table = ashore({"3214": "E/2"}).do("inflict 1 on 3214", "flip E/2 to 0", *FROM_THE_BEACH, "fire", MISS)
    assert (table.fired("JP"), table.rulings("fire")[0].readings["no-strength"]) == ((9, 1, "9:1"), "one")

import pytest

from tests.domain.games.red_beach_one.island import ASSAULT, ELEVEN, MISS, OTHER, QUIET, SIX_STEPS, STEP, D, R, ashore
from tests.domain.tableside.table import allows, limits


@allows("5.0")
@pytest.mark.parametrize("heavy", ["T-1", "GUNS"])
def test_a_full_stack(heavy):
    table = ashore({"2616": "E/2 HQ-2", "2617": heavy}).do("activate 2617", "enter 2616")
    assert len(table.state.stack("2616")) == 3


@limits("5.0")
@pytest.mark.parametrize("unit", ["F/2", "HQ-8", "T-2", "GUNS"])
def test_no_unit_may_even_pass_through_its_like(unit):
    table = ashore({"2616": "E/2 HQ-2 T-1", "2617": unit}).play("activate 2617")
    assert table.refused("enter 2616") == "5.0"
    assert "enter 2616" not in [one.order for one in table.match.choices("US")]


def test_a_stack_that_a_waiver_overfilled_is_offered_no_move():
    table = ashore({"2616": "E/2", "2617": "F/2"}).play("activate 2617")
    table.match.apply_all(table.match.decide("US", "enter 2616", frozenset(["5.0"])).events)
    table.do("stop", QUIET, "end", "day", "end", "activate 2616")
    assert [one.order for one in table.match.choices("US")] == ["stop"]


@allows("8.3")
@limits("8.3")
def test_a_dropped_unit_is_finished_and_the_rest_go_on():
    table = ashore({"2616": "E/2 T-1"}).do("activate 2616", "drop T-1")
    assert not table.checking
    assert table.refused("enter 2618") == "8.3"
    table.do("enter 2617", "stop", QUIET)
    assert (table.at("T-1"), table.at("E/2")) == ("2616", "2617")
    assert [table.refused(f"activate {where}") for where in ("2616", "2617")] == ["8.3", "8.3"]


def test_part_of_a_stack_may_move_and_leave_the_rest_their_segment():
    table = ashore({"2616": "E/2 T-1"}).do("activate 2616 with t-1", "enter 2617", "stop", QUIET, "activate 2616")
    assert table.marks("E/2") == ["moving"]


@allows("aid-segments-2.3")
@pytest.mark.parametrize("ending", [[D], [R, "retreat 3114 despite ZOC"], [MISS, MISS, "stop"]])
def test_a_segment_brings_a_check_however_it_ends(ending):
    table = ashore({"3214": "E/2"}).do("activate 3214", "attack 3215", "fire", *ending)
    assert table.checking
    assert table.marks("E/2") == ["finished"]


@limits("aid-segments-2.3", "aid-segments-3.3")
def test_a_stack_that_only_loses_steps_goes_on_and_is_checked_when_it_stops():
    table = ashore({"3214": "E/2"}).do("activate 3214", "attack 3215", "fire", STEP, MISS)
    assert not table.checking
    assert table.play("stop").checking


@allows("aid-segments-3.3")
def test_a_stack_that_is_wiped_out_brings_none():
    table = ashore({"3214": "E/2"}).do("activate 3214", "attack 3215", "fire", SIX_STEPS)
    assert (table.at("E/2"), table.checking, table.excuse) == ("eliminated", False, "aid-segments-3.3")


@allows("example")
@limits("example")
def test_only_the_first_open_hex_of_a_segment_brings_a_check():
    table = ashore({"3316": "E/2", "3417": "F/2"}).do("activate 3316", "enter 3315")
    assert not table.checking
    assert table.play("enter 3416").checking
    assert not table.do(QUIET, "enter 3516").checking
    assert table.do("stop", QUIET, "activate 3417", "enter 3416").checking


def after_taking_a_fort_in_the_clear(**more):
    table = ashore({"2620": "E/2"}, forts_on_the_map=4, **more)
    table.do("activate 2620", "attack 2621", "given terrain of 2621 is clear+fort", "fire", "first US")
    return table.do("given strength of fort-2621 is 3", STEP, "fort destroyed costing 10")


@allows("aid-combat-4.5")
@limits("aid-combat-4.5")
def test_an_advance_brings_no_check_but_the_next_move_may():
    table = after_taking_a_fort_in_the_clear().play("advance")
    assert (table.at("E/2"), table.checking) == ("2621", False)
    assert table.do("enter 2622", "given terrain of 2622 is clear").checking


@limits("9.21")
def test_a_destroyed_fort_is_not_clear_terrain():
    table = after_taking_a_fort_in_the_clear().do("stay", "enter 2621")
    assert (table.checking, table.excuse) == (False, "9.21")


@pytest.mark.parametrize(("reading", "rule"), [("open", "8.712"), ("cover", "8.713")])
def test_whether_a_ruin_shelters_from_first_fire_is_a_reading(reading, rule):
    table = after_taking_a_fort_in_the_clear(readings={"ruins": reading})
    assert table.do("advance", "attack 2622", "given terrain of 2622 is cover+fort", "fire").waiting.rule == rule


@allows("9.21")
@pytest.mark.parametrize(("roll", "checked"), [(ELEVEN, True), ("roll 6 6", True), ("roll 3 4", False)])
def test_a_marine_eleven_or_twelve_brings_a_check(roll, checked):
    table = ashore({"3214": "E/2"}).do("activate 3214", "attack 3215", "fire", ELEVEN, roll)
    assert table.checking == checked


@limits("9.21")
def test_an_eleven_within_an_impulse_brings_no_other():
    table = ashore({"2616": "E/2"}).do("activate 2616", "stop", ASSAULT, "assault 2616 strength 3", "fire", "first US")
    assert (table.do(ELEVEN, MISS).checking, table.excuse) == (False, "9.21")


@allows("9.2")
@limits("9.2")
@pytest.mark.parametrize(("change", "checked"), [(-99, True), (-100, False)])
def test_the_table_is_used_until_resistance_is_zero(change, checked):
    assert ashore({"2616": "E/2"}).do(f"resistance by {change}", "activate 2616", "stop").checking == checked


@allows("9.3")
@pytest.mark.parametrize(("formation", "other"), [("2/2", "F/2"), ("2", "I/2")])
def test_coordinated_stacks_bring_one_check_after_the_last(formation, other):
    table = ashore({"2616": "E/2", "2716": other, "2816": "E/8"}).do(f"coordinate {formation}", "activate 2616", "stop")
    assert not table.checking
    assert table.refused("activate 2816") == "9.3"
    assert table.do("activate 2716", "stop").checking


@limits("9.3")
def test_the_loss_of_the_last_coordinated_stack_prevents_the_check():
    table = ashore({"2616": "E/2", "3214": "F/2"}).do("coordinate 2/2", "activate 2616", "stop")
    table.do("activate 3214", "attack 3215", "fire", SIX_STEPS, "end")
    assert (table.rulings("impulse"), table.excuse, table.state.phase) == ([], "9.3", "recovery")


@pytest.mark.parametrize("order", ["release", "end"])
def test_leaving_a_coordinated_stack_unmoved_does_not_dodge_the_check(order):
    assert ashore({"2616": "E/2", "2716": "F/2"}).do("coordinate 2/2", "activate 2616", "stop", order).checking


@allows("aid-LOC-7", "aid-LOC-3")
@limits("aid-LOC-7", "aid-LOC-3")
def test_supply_runs_five_hexes_and_nine_for_a_regimental_hq():
    table = ashore({"2619": "E/2 HQ-2", "2620": "F/2 HQ-2/2", "2314": "G/2"})
    table.do("supply E/2 from 2614", "supply HQ-2 from 2610")
    assert [one.values["length"] for one in table.rulings("supplied")] == [5, 9]
    too_far = ["F/2 from 2614", "HQ-2/2 from 2614", "G/2 from 2308", "E/2 from 2615"]
    assert {table.refused(f"supply {line}") for line in too_far} == {"aid-LOC-7"}
    assert table.refused("supply HQ-2 from 2609") == "aid-LOC-3"


def test_the_end_of_the_pier_gives_supply():
    table = ashore({"2314": "E/2"}).do("activate 2314", "stop", QUIET, "end", "day", "load F/2 in red-1 lcvp 1", "end")
    table.do("unopposed", "land F/2 at 2312", "given terrain of 2312 is cover", "supply F/2 from 2308")
    assert table.rulings("supplied")[0].values["length"] == 4


def battered(stacks, losses):
    """The losses fall in an impulse of the first turn, and the second turn's Ground Phase is open."""
    table = ashore({**stacks, "3920": "G/8"}, "consolidation").do("activate 3920", "stop", OTHER)
    return table.do(*(f"inflict {steps} on {where}" for where, steps in losses.items()), "done", "end", "day", "end")


@allows("8.87")
@pytest.mark.parametrize(("second", "checked"), [("2616", False), ("2614", True)])
def test_two_weakened_companies_merge(second, checked):
    table = battered({"2615": "E/2", second: "F/2", "2715": "HQ-2/2"}, {"2615": 3, second: 2})
    table.play("consolidate E/2, F/2")
    assert (table.lost("E/2"), table.at("F/2"), table.checking) == (1, "eliminated", checked)
    assert table.match.scene().summary.pieces["E/2"].face == "3"
    assert table.marks("E/2") == ["finished"]


@limits("8.87")
@pytest.mark.parametrize(
    ("other", "where", "steps", "hq", "why"),
    [
        ("I/2", "2616", 1, "2715", "not of battalion"),
        ("F/2", "2616", "D", "2715", "no loss"),
        ("F/2", "2617", 1, "2715", "not adjacent"),
        ("F/2", "2616", 1, "2619", "4 hexes"),
    ],
)
def test_who_may_not_merge(other, where, steps, hq, why):
    refusal = battered({"2615": "E/2", where: other, hq: "HQ-2/2"}, {"2615": 1, where: steps}).refusal(
        f"consolidate E/2, {other}"
    )
    assert (refusal.rule, why in refusal.reason) == ("8.87", True)


def test_without_the_option_there_is_no_consolidation():
    assert "'consolidate' is not" in ashore({"2615": "E/2"}).refusal("consolidate E/2, F/2").reason

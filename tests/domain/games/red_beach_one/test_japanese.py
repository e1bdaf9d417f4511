import pytest

from tests.domain.games.red_beach_one.island import ASSAULT, COORDINATED, MISS, OTHER, QUIET, STEP, Island, ashore
from tests.domain.tableside.table import allows, limits

NO_HARM = ("fire", "first US", MISS, MISS)
TAKE_A_FORT = ("activate 3216", "attack 3215", "fire", "first US", STEP, "fort destroyed costing 10", "stay", "stop")


def night(stacks, *options, **more):
    return ashore(stacks, *options, **more).do("end", "night")


@allows("9.4", "map")
@limits("9.4")
def test_the_date_always_modifies_a_check_and_destroyed_forts_only_at_night():
    table = ashore({"3216": "E/2"}).do(*TAKE_A_FORT, "roll 3", "end", "night")
    assert table.checking
    table.do("roll 5", "activate 3216", "stop")
    assert (table.checking, table.excuse) == (False, "9.4")
    table.do("end", "day", "roll 1", "end", "activate 3216", "stop", "roll 4")
    checks = [([one.by for one in ruling.modifiers], ruling.values["total"]) for ruling in table.rulings("impulse")]
    assert checks == [([0], 3), ([0, -2], 3), ([-1], 3)]


def test_night_may_be_read_to_keep_the_days_checks():
    assert night({"2616": "E/2"}, readings={"night-checks": "also"}).do(QUIET, "activate 2616", "stop").checking


@allows("9.421")
@limits("9.421")
def test_hqs_and_artillery_are_one_step_in_finding_the_weakest():
    # 2 + 1 for the tank and its HQ; 4 for the company; 1 + 1 for the HQ and the three-step guns.
    table = night({"2616": "T-1 HQ-2", "2716": "E/2", "2816": "HQ-8 GUNS"}).play(ASSAULT)
    assert "has 3 steps" in table.refusal("assault 2616 strength 3").reason
    assert table.refused("assault 2716 strength 3") == "9.421"
    assert table.play("assault 2816 strength 3").waiting.rule == "8.41"


@allows("9.422")
@limits("9.422")
def test_a_stack_assaulted_at_night_is_pinned_for_the_turn():
    table = night({"2616": "T-1", "2716": "E/2"}).do(ASSAULT, "assault 2616 strength 3", *NO_HARM)
    assert table.refused("activate 2616") == "9.422"
    table.do("activate 2716", "stop", "end", "night", QUIET, "activate 2616")


def test_or_every_stack_is_if_it_is_read_so():
    table = night({"2616": "T-1", "2716": "E/2"}, readings={"after-assault": "all"})
    assert table.do(ASSAULT, "assault 2616 strength 3", *NO_HARM).refused("activate 2716") == "9.422"


@allows("9.423")
@limits("9.423")
def test_a_coordinated_assault_goes_from_the_weakest_stack_upwards():
    table = night({"2616": "T-1", "2716": "E/2", "2816": "F/2 T-2"}).do(
        COORDINATED, "assault 2616 strength 3", *NO_HARM
    )
    assert [table.refused(f"assault {where} strength 3") for where in ("2616", "2816")] == ["9.423", "9.421"]
    table.do("assault 2716 strength 3", *NO_HARM, "done")
    assert [one.rule for one in table.rulings("assault")] == ["9.423", "9.423"]


@allows("9.225")
def test_a_fort_next_door_adds_nothing_to_an_assault_and_by_day_the_stack_goes_on():
    table = ashore({"3114": "E/2"}).do("activate 3114", "enter 3214", ASSAULT, "assault 3214 strength 5", *NO_HARM)
    assert (table.fired("JP"), table.fired("US")) == ((5, 4, "1:1"), (8, 5, "1:1"))
    assert table.marks("E/2") == ["moving"]
    assert "assault" not in table.state.pieces


def with_a_tank(table):
    return table.do(ASSAULT, "assault 2616 strength 2 with tank")


@allows("9.53")
@pytest.mark.parametrize(("die", "tank"), [(3, "JT-1"), (4, "JT-2")])
def test_a_die_picks_the_tank(die, tank):
    table = with_a_tank(night({"2616": "E/2"})).play(f"roll {die}")
    assert table.at(tank) == "2616"
    assert (table.do(*NO_HARM).fired("JP")[0], table.at(tank)) == (8, "japanese-pool")


@limits("9.53")
def test_a_tank_keeps_its_losses_and_the_survivor_comes_without_a_roll():
    hit = ("fire", "first US", STEP, "japanese left 2 costing 0 tank loses 1", MISS, "impulse")
    table = with_a_tank(night({"2616": "E/2"})).do("roll 1", *hit)
    with_a_tank(table).do("roll 1", *hit)
    assert (table.fired("US")[1], table.at("JT-1")) == (2 + 2, "eliminated")
    assert with_a_tank(table).at("JT-2") == "2616"


def test_an_assault_that_is_wiped_out_does_not_fire():
    table = night({"2616": "E/2"}).do(ASSAULT, "assault 2616 strength 2", "fire", "first US", STEP)
    assert table.refused("japanese left 3 costing 5") == "9.225"
    assert table.play("japanese left 0 costing 5").waiting.rule == "8.3"


def test_a_fort_may_fire_in_an_impulse():
    table = ashore({"3216": "E/2"}).do("activate 3216", "stop", OTHER)
    assert table.refused("shoot 3216 from 3217") == "9.2"
    assert table.do("shoot 3216 from 3215", STEP).fired("JP") == (9, 4, "2:1")


def test_not_even_a_waiver_lets_bare_ground_fire():
    table = ashore({"3216": "E/2"}).do("activate 3216", "stop", OTHER)
    events = table.match.decide("US", "shoot 3216 from 3217", frozenset(["9.2"])).events
    assert "barred" in [event.ruling.kind for event in events if event.ruling]


def resistance(table):
    return dict(table.sheet("Status tracks"))["Resistance"]


@allows("12.1")
@limits("12.1", "13.22")
def test_solitaire_resistance_passes_500_only_by_the_option():
    assert Island().do("end", "resistance by 400").refused("resistance by 1") == "13.22"
    table = Island("resistance-550").play("end")
    assert resistance(table) == "550 (marker on +500, track at 50)"
    assert table.refused("resistance by 1") == "13.22"


@allows("13.22")
def test_the_marker_turns_above_500_and_back_below_it():
    table = Island("two-player").play("end")
    shown = [resistance(table.play(f"JP resistance by {change}")) for change in (400, 5, -5, -1)]
    assert shown == ["500", "505 (marker on +500, track at 5)", "500 (marker on +500, track at 0)", "499"]


@allows("13.23", "13.4")
@limits("13.23", "13.4")
@pytest.mark.parametrize("at_night", [False, True])
def test_a_general_assault_has_one_coordinated_assault(at_night):
    table = ashore({"2616": "E/2"}, "two-player")
    if at_night:
        table.do("JP general", "JP done", "US end", "US night")
    assert table.refused("JP coordinated") == "13.23"
    table.do("JP general", "JP coordinated", "JP assault 2616 strength 3", *NO_HARM)
    assert [table.refused("JP coordinated"), table.refused("JP general")] == ["13.23", "13.4" if at_night else "13.23"]
    table.do("JP done", *([] if at_night else ["activate 2616", "stop"]), COORDINATED)
    assert (len(table.rulings("no-second-assault")), table.waiting.seat) == (1, "US")


def test_one_seat_speaks_for_both_sides_unless_there_are_two_players():
    assert night({"2616": "E/2"}).play(ASSAULT).waiting.seat == "US"
    table = ashore({"2616": "E/2"}, "two-player").do("JP done", "activate 2616", "stop", ASSAULT)
    assert (table.match.seats, table.waiting.seat) == (("US", "JP"), "JP")

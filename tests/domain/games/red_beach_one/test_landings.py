import pytest

from domain.waiting import Roll
from tests.domain.games.red_beach_one.island import QUIET, Island, ashore
from tests.domain.tableside.table import allows, limits

TWELVE = [f"{letter}/2" for letter in "ABCEFGIKL"] + ["E/8", "F/8", "G/8"]


def loaded(table, count, craft):
    """Two to a box, filling Red One and then Red Two."""
    for index, unit in enumerate(TWELVE[:count]):
        table.play(f"load {unit} in red-{index // 10 + 1} {craft} {index % 10 // 2 + 1}")
    return table


@allows("2.4")
@limits("2.4")
def test_a_beach_takes_ten_combat_units_and_any_hqs():
    table = loaded(Island(), 10, "lcvp").do("load HQ-2 in red-1 lcvp 1", "load HQ-8 in red-1 lcvp 1")
    assert table.refused("load F/8 in red-1 lcvp 5") == "2.4"
    assert table.play("load F/8 in red-2 lcvp 5").at("F/8") == "red-2:lcvp:5"


@allows("7.13", "map")
def test_the_erratas_example_of_box_two():
    Island().do("load E/2 in red-1 amtrac 2", "load F/2 in red-1 amtrac 2", "load HQ-2 in red-1 amtrac 2")
    table = Island().do("load E/2 in red-1 lcvp 2", "load T-1 in red-1 lcvp 2", "load F/2 in green lcvp 5")
    assert table.state.stack("red-1:lcvp:2") == ["E/2", "T-1"]


@limits("7.13")
@pytest.mark.parametrize(
    "order",
    [
        "load T-1 in red-2 amtrac 1",
        "load G/2 in red-1 lcvp 2",
        "load G/2 in red-1 amtrac 2",
        "load HQ-2 in red-1 amtrac 2",
        "load G/2 in green amtrac 1",
        "load G/2 in green lcvp 6",
    ],
)
def test_what_a_pair_of_boxes_refuses(order):
    assert Island().do("load E/2 in red-1 lcvp 2", "load F/2 in red-1 lcvp 2").refused(order) == "7.13"


@allows("7.11")
@limits("7.11", "12.2")
def test_six_am_trac_points_carry_six_combat_units_and_their_hqs():
    table = loaded(Island(), 6, "amtrac").play("load HQ-2 in red-1 amtrac 3")
    assert table.refused("load I/2 in red-2 amtrac 1") == "7.11"
    assert table.refused("load HQ-8 in red-2 amtrac 1") == "7.11"
    assert table.do("recall A/2", "load I/2 in red-2 amtrac 1").at("A/2") == "reserve"


def test_an_hq_leaves_an_am_trac_with_its_last_combat_unit():
    assert (
        Island().do("load E/2 in red-1 amtrac 1", "load HQ-2 in red-1 amtrac 1", "recall E/2").at("HQ-2") == "reserve"
    )


@allows("12.2")
def test_the_option_gives_twelve_points_and_no_more():
    assert loaded(Island("amtracs-12"), 12, "amtrac").refused("load GUNS in red-3 amtrac 1") == "7.11"


def three_waves(table):
    return table.do("load E/2 in red-1 amtrac 1", "load F/2 in red-1 amtrac 2", "load G/2 in red-3 amtrac 1").do(
        "load I/2 in red-2 lcvp 1", "end"
    )


def all_ashore(table):
    for unit, where in {"E/2": "2514", "F/2": "2614", "I/2": "2714", "G/2": "2814"}.items():
        table.do("unopposed", f"land {unit} at {where}")
    return table


@allows("3.223", "aid-landings-3")
@limits("3.223", "aid-landings-3")
def test_one_loss_roll_for_each_beach_that_am_tracs_came_to():
    table = all_ashore(three_waves(Island())).do("roll 4 4", "roll 4 5")
    assert [one.values["where"] for one in table.rulings("amtracs")] == ["Red One", "Red Three"]
    assert (table.track("Am Tracs"), table.state.phase) == (2, "ground phase")
    table.do("end", "day", "load A/2 in red-1 amtrac 1", "load B/2 in red-1 amtrac 1")
    assert table.refused("load C/2 in red-1 amtrac 2") == "7.11"


def test_under_the_other_reading_one_roll_closes_wave_assembly():
    table = three_waves(Island(readings={"amtrac-rolls": "once"}))
    assert (table.waiting.rule, table.waiting.dice, table.state.phase) == ("7.11", 2, "wave assembly")
    all_ashore(table.play("roll 6 6"))
    assert (table.track("Am Tracs"), table.state.phase) == (0, "ground phase")


def test_night_has_no_waves_unless_it_is_read_so():
    assert Island().do("end", "end", "night").state.phase == "ground phase"
    table = Island(readings={"night-landings": "lcvp"}).do("end", "end", "night", "load E/2 in red-1 lcvp 1")
    assert table.refused("load F/2 in red-1 amtrac 2") == "7.11"


@allows("7.31")
@limits("7.31")
def test_a_landing_brings_no_check_and_leaves_the_segment_to_come():
    table = ashore({"2614": "E/2"})
    assert not any(event.fact.name == "rolled" for event in table.events)
    assert table.do("activate 2614", "enter 2714").checking


def under_fire(*units, readings=None):
    return Island(readings=readings).do(*(f"load {unit} in red-1 lcvp 1" for unit in units), "end")


def disrupted_afloat(*more):
    """HQ-2 is disrupted in a first wave, turns back, and comes in again."""
    table = under_fire("HQ-2").do("coastal A", "roll 3", "recall HQ-2", "end", "day")
    return table.do(*(f"load {unit} in red-1 lcvp 1" for unit in ("HQ-2", *more)), "end", "coastal A")


@allows("7.33")
@pytest.mark.parametrize("roll", ["roll 3", "roll 4"])
def test_a_star_falls_on_the_undisrupted_hq(roll):
    table = disrupted_afloat("HQ-8", "E/2").play(roll)
    assert (table.marks("HQ-8"), table.at("HQ-2"), table.lost("E/2")) == (["disrupted"], "red-1:lcvp:1", 0)


@limits("7.33")
def test_a_second_star_does_nothing():
    table = disrupted_afloat().play("roll 3")
    assert (table.at("HQ-2"), table.marks("HQ-2")) == ("red-1:lcvp:1", ["disrupted"])


@allows("7.34", "8.853")
@limits("8.853")
def test_a_one_star_eliminates_a_disrupted_hq_until_the_interphase():
    table = disrupted_afloat().do("roll 4", "end", "night", QUIET, "end")
    assert table.at("HQ-2") == "returning"
    table.do("day", "roll 1")
    assert (table.at("HQ-2"), table.marks("HQ-2")) == ("reserve", [])


@limits("7.34")
@pytest.mark.parametrize(("reading", "lost"), [("hq", 0), ("both", 1)])
def test_a_one_star_only_disrupts_a_sound_hq(reading, lost):
    table = under_fire("E/2", "HQ-2", readings={"one-star": reading}).do("coastal A", "roll 4")
    assert (table.at("HQ-2"), table.marks("HQ-2"), table.lost("E/2")) == ("red-1:lcvp:1", ["disrupted"], lost)


def test_with_no_hq_the_step_falls_on_a_combat_unit():
    assert under_fire("E/2", "F/2").do("coastal A", "roll 4", "lose F/2").lost("F/2") == 1


@limits("5.0", "map")
def test_stacking_and_the_map_hold_on_landing():
    table = under_fire("E/2", "F/2").do("unopposed", "land E/2 at 2614")
    refused = [table.refused(f"land F/2 at {where}") for where in ("2614", "2613", "26", "3215")]
    assert refused == ["5.0", "map", "map", "8.3"]


def radio():
    return Island("communications").do("load HQ-2/2 in red-1 lcvp 1", "given initial 2/2 is yes")


@allows("12.6")
def test_initial_forces_need_no_roll_and_one_roll_serves_a_battalion():
    table = radio().do("load E/2 in red-1 lcvp 1", "load I/2 in red-1 lcvp 2", "given initial 3/2 is no", "roll 1")
    table.do("load HQ-3/2 in red-1 lcvp 2", "load T-1 in red-1 lcvp 2", "given initial T-1 is no")
    assert table.state.stack("red-1:lcvp:2") == ["HQ-3/2", "I/2"]
    assert isinstance(table.waiting, Roll)


@limits("12.6")
def test_a_sound_hq_ashore_takes_one_off_and_a_failed_call_is_not_repeated():
    table = radio().do("end", "unopposed", "land HQ-2/2 at 2614", "end", "day")
    table.do("load I/2 in red-1 lcvp 1", "roll 2", "load E/2 in red-1 lcvp 1", "roll 3")
    assert (table.at("I/2"), table.at("E/2")) == ("red-1:lcvp:1", "reserve")
    assert table.refused("load F/2 in red-1 lcvp 2") == "12.6"


def test_a_disrupted_hq_does_not_help_the_call():
    table = radio().do("end", "coastal A", "roll 3", "land HQ-2/2 at 2614", "end", "day")
    assert table.do("load I/2 in red-1 lcvp 1", "roll 2").at("I/2") == "reserve"


@pytest.mark.parametrize("name", ["e/2", "air", "fort-3215", "two words", "<b>", "x" * 17])
def test_a_unit_needs_a_new_plain_name(name):
    assert Island().refused(f"muster {name} of 1/6 strength 4 steps 4") == "counters"


def test_a_battalion_embarks_in_a_box_and_the_next_that_has_room():
    island = Island().do("load T-1 in red-2 lcvp 2", "embark HQ-2/2, E/2, F/2, G/2 in red-2 amtrac 1")
    assert island.state.stack("red-2:amtrac:1") == ["E/2", "F/2", "HQ-2/2"]
    assert island.at("G/2") == "red-2:amtrac:3"
    assert island.refused("embark I/2, K/2 in red-2 amtrac 1") == "7.13"  # The box named is full.
    assert island.refused("embark I/2, K/2, L/2 in red-1 amtrac 5") == "7.13"  # None lies behind it.
    assert island.refused("embark I/2, K/2, L/2, A/2 in red-1 amtrac 1") == "7.11"  # Seven units, six points.
    assert island.at("I/2") == "reserve"


@pytest.mark.parametrize(("die", "afloat"), [(1, ["E/2", "F/2"]), (2, [])])
def test_a_battalion_that_embarks_together_has_one_communications_roll(die, afloat):
    island = Island("communications")
    assert island.refused("embark E/2, I/2 in red-1 lcvp 1") == "12.6"
    island.do("embark E/2, F/2 in red-1 lcvp 1", "given initial 2/2 is no", f"roll {die}")
    assert island.state.stack("red-1:lcvp:1") == afloat
    assert island.waiting.question == "Assemble the waves."


def test_a_coastal_column_with_braces_is_refused():
    assert Island().do("load E/2 in red-1 lcvp 1", "end").refused("coastal {A}") == "7.33"


def test_a_box_unloads_into_a_hex_and_onto_the_beach_beside_it():
    island = Island().do("embark E/2, F/2, G/2, I/2, HQ-2/2 in red-2 lcvp 1", "end", "unopposed")
    assert island.refused("unload E/2, F/2 at 3213") == "map"
    island.do("unload HQ-2/2, E/2, F/2 at 3014", "unopposed")
    assert [island.at(name) for name in ("E/2", "HQ-2/2", "F/2")] == ["3014", "3014", "2914"]
    assert island.refused("unload G/2, I/2 at 3014") == "5.0"
    island.do("unload G/2, I/2 at 3016")  # No beach lies beside it.
    assert [island.at(name) for name in ("G/2", "I/2")] == ["3016", "red-2:lcvp:2"]

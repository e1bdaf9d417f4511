"""Full intervention, options 1 and 2, and proportional strength."""

import pytest

from domain.waiting import Decision
from tests.domain.games.ocs_korea.table import Korea
from tests.domain.tableside.table import allows, limits


def seven_hexes(*options):
    return Korea(*options).throw(11).play("surprise\nroll 3")


@allows("4.2c surprise")
@pytest.mark.parametrize(("die", "distance"), [(1, 5), (6, 10)])
def test_surprise_infiltrates_one_die_plus_four(die, distance):
    assert Korea().throw(11).play(f"surprise\nroll {die}").last("infiltration")["distance"] == distance


@allows("4.2c massive")
@pytest.mark.parametrize(("faces", "distance"), [("1 1", 10), ("6 6", 20)])
def test_massive_surprise_infiltrates_two_dice_plus_eight(faces, distance):
    table = Korea().throw(12).play(f"massive-surprise\nroll {faces}\ndeploy all to Chosin distance {distance}")
    assert table.last("infiltration")["distance"] == distance


@limits("4.2c surprise", "4.2c massive")
@pytest.mark.parametrize(("total", "lines"), [(11, "surprise\nroll 3"), (12, "massive-surprise\nroll 3 3")])
def test_infiltration_is_rolled_once_and_only_after_the_choice(total, lines):
    table = Korea().throw(total)
    assert isinstance(table.waiting, Decision)
    table.play(f"{lines}\ndeploy HQ-1 to Chosin distance 1\ndeploy all to Kanggye distance 2")
    assert (len(table.rulings("infiltration")), table.state.phase) == (1, "COM operations")


@allows("4.2c deployment")
def test_everything_left_in_the_box_is_deployed():
    table = Korea().limited(10, "Antung").throw(10).play("surprise\nroll 3\ndeploy HQ-3 to Chosin distance 7")
    assert table.at("Chosin") == ["HQ-3", "Inf-3a", "Inf-3b", "Inf-3c"]
    table.play("deploy all to Kanggye distance 0")
    assert [len(table.at(area)) for area in ("Intervention-Box", "Antung", "Kanggye")] == [0, 4, 13]


@limits("4.2c deployment")
def test_no_trace_passes_the_distance_and_nothing_stays_behind():
    table = seven_hexes()
    assert table.refused("deploy all to Chosin distance 8") == "4.2c deployment"
    table.play("deploy HQ-1 to Chosin distance 7")
    assert table.refused("end") == table.refused("deploy HQ-1 to Kanggye distance 1") == "4.2c deployment"
    assert table.refused("correct 1 = deploy HQ-2 to Chosin distance 7") == "4.2c deployment"
    assert table.play("correct 1 = deploy HQ-1 to Chosin distance 6").state.declarations[0].was


def test_a_trace_that_a_correction_shows_to_be_illegal_is_ruled_against():
    table = seven_hexes("blocked-trace").play("deploy all to Chosin distance 6 crossing 0")
    for trace in ("7 crossing 0", "8 crossing 0", "7 crossing 1"):
        table.play(f"correct 1 = deploy all to Chosin distance {trace}")
    assert [one.values["too_far"] for one in table.rulings("corrected trace")] == [False, True, False]
    assert [one.rule for one in table.rulings("blocked trace")] == ["option 1"]


@allows("option 1")
def test_a_clear_trace_is_allowed_and_without_the_option_nobody_asks():
    assert len(seven_hexes("blocked-trace").play("deploy all to Chosin distance 7 crossing 0").at("Chosin")) == 21
    assert "crossing" not in seven_hexes().waiting.prompts[0].form


@limits("option 1")
def test_a_trace_may_not_enter_a_hex_with_an_attack_capable_unit():
    table = seven_hexes("blocked-trace")
    assert table.refused("deploy all to Chosin distance 7 crossing 1") == "option 1"
    assert "crossing BLOCKED" in table.refusal("deploy all to Chosin distance 7").hint


@limits("option 2")
@pytest.mark.parametrize(
    ("total", "lines", "bare"), [(11, "surprise\nroll 3", 3), (12, "massive-surprise\nroll 3 4", 7)]
)
def test_on_29_october_the_infiltration_is_the_bare_dice(total, lines, bare):
    assert Korea("late-infiltration").idle(8).throw(total).play(lines).last("infiltration")["distance"] == bare


@allows("option 2")
@pytest.mark.parametrize(
    ("total", "lines", "far"), [(10, "surprise\nroll 3", 7), (11, "massive-surprise\nroll 3 4", 15)]
)
def test_on_1_november_it_has_its_modifier(total, lines, far):
    assert Korea("late-infiltration").idle(9).throw(total).play(lines).last("infiltration")["distance"] == far


@allows("strength")
@pytest.mark.parametrize(
    ("unit", "rounding", "strength"),
    [
        ("12 steps 2 of 3", "half-up", "8"),
        ("10 steps 1 of 3", "half-up", "3"),
        ("10 steps 2 of 3", "half-down", "7"),
        ("14 steps 3 of 4", "half-up", "11"),
        ("14 steps 3 of 4", "half-down", "10"),
        ("14 steps 4 of 4", "half-up", "14"),
    ],
)
def test_proportional_strength_is_a_whole_number(unit, rounding, strength):
    assert Korea(readings={"rounding": rounding}).play(f"strength {unit}").last("strength")["strength"] == strength


@limits("strength")
def test_only_what_weakens_a_unit_leaves_a_fraction():
    table = Korea().play("strength 10 steps 2 of 3 times 1/4")
    assert table.last("strength")["strength"] == "1 3/4"  # 7 / 4, and not 6 2/3 / 4.
    assert (
        table.refused("strength 10 steps 4 of 3") == table.refused("correct 1 = strength 9 steps 4 of 3") == "strength"
    )
    assert table.play("correct 1 = strength 10 steps 1 of 3 times 1/4").sheet("Proportional strength") == [
        ["10", "1 of 3", "3", "3/4"]
    ]

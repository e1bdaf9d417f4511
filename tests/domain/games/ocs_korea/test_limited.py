"""Protecting the supply sources, and the UN's answer."""

import pytest

from config.errors import DataError
from tests.domain.games.ocs_korea.table import Korea
from tests.domain.tableside.table import allows, limits

BOX = "Intervention-Box"
EVERY_SOURCE = "Antung, Kuantien, Chian, Linchiang, Hoeryong"


@allows("4.2c box")
def test_the_whole_force_starts_in_the_box():
    table = Korea()
    assert len(table.at(BOX)) == len(table.state.pieces) == 5 + 15 + 1


@limits("4.2c box")
@pytest.mark.parametrize("line", ["COM move HQ-1 to Antung", "remove Inf-1a", "place Spy at Intervention Box"])
def test_nothing_enters_or_leaves_the_box_by_hand(line):
    assert Korea().refused(line) == "4.2c box"


@allows("4.2c limited")
@pytest.mark.parametrize("typed", ["Chian, Antung", "chian antung", "Chian and Antung", "Chian,Antung"])
def test_each_source_gets_an_hq_and_three_divisions(typed):
    table = Korea().limited(10, typed)
    assert table.at("Chian") == ["HQ-1", "Inf-1a", "Inf-1b", "Inf-1c"]
    assert table.at("Antung") == ["HQ-2", "Inf-2a", "Inf-2b", "Inf-2c"]
    assert len(table.at(BOX)) == 13


@limits("4.2c limited")
@pytest.mark.parametrize("typed", ["Pyongyang", "Antung, Antung", "Antong"])
def test_only_sources_are_protected(typed):
    assert Korea().throw(10).refused(f"protect {typed}") == "4.2c limited"


@allows("4.2c once")
def test_five_hqs_and_fifteen_divisions_can_come_out():
    assert Korea().limited(10, EVERY_SOURCE).at(BOX) == ["Main-Body"]


@limits("4.2c once")
def test_a_source_is_protected_once_even_if_its_hq_is_lost():
    table = Korea().limited(10, "Antung").throw(9)
    assert table.refused("protect Chian, Antung") == "4.2c once"
    assert table.play("remove HQ-1").refused("protect Antung") == "4.2c once"
    assert "protect Antung" not in [choice.order for choice in table.match.choices("COM")]


@limits("4.2c once")
def test_an_owners_sixth_source_gets_no_hq():
    names = ["Antung", "Hyesan", "Manpo Jin", "D", "E", "F"]
    rows = "".join(f"{name},{124 + index},41\n" for index, name in enumerate(names))
    table = Korea(files={"supply.csv": f"name,lon,lat\n{rows}"}).throw(10)
    assert table.refused(f"protect {', '.join(names)}") == "4.2c once"
    table.play(f"protect {', '.join(names[:5])}")
    assert "HQ-3" in table.at("Manpo Jin")
    assert table.rulings("protection")[0].sources["supply source Hyesan"] == "owner"
    areas = [area.id for area in table.match.presenter.board().areas]
    assert len(areas) == len(set(areas))


@pytest.mark.parametrize("name", ["none", '"A, B"', "{x}"])
def test_an_owners_source_needs_a_name_that_an_order_can_hold(name):
    with pytest.raises(DataError, match="a place's name"):
        Korea(files={"supply.csv": f"name,lon,lat\n{name},125,41\n"})


@limits("4.2c Hoeryong")
def test_hoeryong_cannot_be_protected_while_the_un_holds_it():
    table = Korea().play("occupy Hoeryong").throw(10)
    assert table.state.control == {"Hoeryong": "UN"}
    assert table.refused("protect Antung, Hoeryong") == "4.2c Hoeryong"


@allows("4.2c Hoeryong")
@pytest.mark.parametrize("undone", ["vacate Hoeryong", "correct 1 = void"])
def test_hoeryong_can_be_protected_when_the_un_is_not_there(undone):
    table = Korea().play(f"occupy Hoeryong\n{undone}").limited(10, "Hoeryong")
    assert "HQ-1" in table.at("Hoeryong")
    assert table.state.control == {}
    assert table.refused("occupy Hoeryong") == "4.2c Hoeryong"


def test_a_protection_that_a_correction_overtakes_is_pointed_out():
    table = Korea().play("occupy Hoeryong\nvacate Hoeryong").limited(10, "Hoeryong").play("correct 2 = void")
    assert table.last("overtaken") == {"source": "Hoeryong", "turn": "1 Oct 1950"}


@limits("4.2c pinned")
def test_an_hq_stays_on_its_source_while_its_divisions_move():
    table = Korea().limited(10, "Antung").play("COM move Inf-1a to Chongju")
    assert table.at("Chongju") == ["Inf-1a"]
    assert table.refused("COM move HQ-1 to Chongju") == "4.2c pinned"


@allows("4.2c pinned")
@pytest.mark.parametrize(("total", "lines"), [(10, "surprise\nroll 1"), (11, "massive-surprise\nroll 1 1")])
def test_full_intervention_frees_the_hqs(total, lines):
    table = Korea().limited(10, "Antung").throw(total).play(f"{lines}\nmove HQ-1 to Chongju")
    assert table.at("Chongju") == ["HQ-1"]


@limits("4.2c base rules")
def test_limited_brings_in_one_base_rule():
    table = Korea().idle()
    assert table.in_force == set()
    assert table.limited(10, "Antung").in_force == {"2.7c"}


@allows("4.2c base rules")
def test_full_intervention_brings_in_all_of_them():
    assert Korea().throw(11).play("surprise").in_force == {"2.5", "2.6", "2.7c", "UN shipping change"}


@allows("4.2c cancel")
@pytest.mark.parametrize(("near", "die"), [(1, 1), (3, 2), (3, 3), (5, 5)])
def test_a_die_at_or_under_the_count_cancels(near, die):
    assert Korea().limited(10, EVERY_SOURCE, near, die).modifier == "+0"


@limits("4.2c cancel")
@pytest.mark.parametrize(("near", "die"), [(0, 1), (1, 2), (3, 4), (5, 6)])
def test_a_die_over_the_count_does_not(near, die):
    assert Korea().limited(10, EVERY_SOURCE, near, die).modifier == "+1"


@limits("4.2c cancel")
def test_the_count_is_at_most_the_hqs_on_the_map_with_those_just_deployed():
    table = Korea().limited(10, "Antung, Chian").play("remove HQ-1").throw(9).play("protect Linchiang")
    assert table.refused("near 3") == table.refused("near -1") == "4.2c cancel"
    table.play("UN near 2")
    assert (table.waiting.seat, table.waiting.dice) == ("UN", 1)


def test_a_corrected_count_flows_into_the_modifier_and_the_odds_but_old_rolls_stand():
    table = Korea().limited(10, "Antung, Chian", near=0, die=2).throw(9).play("protect none\nnear 0\nroll 6\nend")
    assert (table.modifier, table.sheet("This turn's odds")[0][2]) == ("+2", "21/36")
    assert table.refused("correct 1 = near 3") == "4.2c cancel"
    table.play("correct 1 = near 2")
    assert (table.modifier, table.sheet("This turn's odds")[0][2]) == ("+1", "26/36")
    assert table.match.summary().tracks == {"Modifier COM": 1}
    assert table.sheet("Intervention rolls")[0] == ["5 Oct 1950", "9 +1", "10", "Limited"]
    assert [(when[:5], purpose) for when, purpose, _ in table.sheet("Rolls made before a correction")] == [
        ("1 Oct", "cancelling a Limited"),
        ("5 Oct", "intervention"),
    ]
    assert table.throw(8).last("intervention")["result"] == "No effect"
    assert table.play("correct 1 = near 1").modifier == "+2"


def test_a_corrected_count_names_the_later_rolls_that_it_would_have_changed():
    table = Korea().limited(10, "Antung", near=0, die=1).idle().limited(9, "none").play("correct 1 = near 1")
    assert table.said("roll overtaken") == [
        "The roll of 8 Oct 1950 gave Limited. On the corrected count it would make 9: No effect."
    ]


def test_rule_2_7c_is_announced_once_by_the_first_limited_even_if_that_protects_nothing():
    table = Korea().throw(10).play("protect none\nend").limited(10, "Antung")
    assert ["2.7c" in said for said in table.said("protection")] == [True, False]


def test_only_a_correction_restores_a_removed_hq_and_it_is_pinned_again():
    table = Korea().limited(10, "Antung").play("remove HQ-1")
    assert "propose correct place HQ-1 at Antung" in table.refusal("place HQ-1 at Antung").hint
    assert table.play("correct place hq-1 at Antung").state.hqs_out == ["HQ-1"]
    assert table.refused("move HQ-1 to Kanggye") == "4.2c pinned"

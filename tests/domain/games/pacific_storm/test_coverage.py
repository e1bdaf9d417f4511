import pytest

from domain.games.pacific_storm import ABOUT
from domain.games.pacific_storm.catalogue import RULES
from tests.domain.tableside.table import marked


@pytest.mark.parametrize("kind", ["allows", "limits"])
def test_every_enforced_rule_of_the_scenario_is_tested_from_both_sides(kind):
    assert {entry.rule for entry in RULES if entry.status == "enforced"} - marked(__file__, kind) == set()


def test_the_catalogue_has_every_house_rule_changed_op_and_victory_condition():
    wanted = [f"H{n}" for n in range(1, 9)] + [f"op-{n}" for n in (2, 4, 5, 7, 8, 9, 11, 21, 24, 29, 30, 31)]
    wanted += [f"win-prc-{letter}" for letter in "abcd"] + [f"win-us-{letter}" for letter in "abcde"]
    assert {*wanted, "event-2-1", "event-2-2", "event-4-4", "draw"} <= {entry.rule for entry in RULES}


def test_every_reading_belongs_to_a_listed_rule():
    assert {reading.rule for reading in ABOUT.readings} <= {entry.rule for entry in ABOUT.rules}

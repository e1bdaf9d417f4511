import pytest

from domain.games import GAMES
from tests.domain.tableside.table import marked

ABOUT = GAMES["coree1950"].about


@pytest.mark.parametrize("kind", ["allows", "limits"])
def test_every_enforced_rule_is_tested_from_both_sides(kind):
    assert marked(__file__, kind) == {entry.rule for entry in ABOUT.rules if entry.status == "enforced"}


def test_every_reading_belongs_to_a_listed_rule():
    assert {reading.rule for reading in ABOUT.readings} <= {entry.rule for entry in ABOUT.rules}

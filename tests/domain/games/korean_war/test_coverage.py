import pytest

from domain.games.korean_war import KOREAN_WAR
from domain.games.korean_war.rules import ledgers
from tests.domain.tableside.table import marked

ABOUT = KOREAN_WAR.about


@pytest.mark.parametrize("kind", ["allows", "limits"])
def test_every_enforced_rule_is_tested_from_both_sides(kind):
    enforced = {entry.rule for entry in ABOUT.rules if entry.status == "enforced"}
    assert enforced <= marked(__file__, kind) <= {entry.rule for entry in ABOUT.rules}


def test_every_reading_belongs_to_a_listed_rule():
    assert {one.rule for one in (*ABOUT.readings, *ABOUT.options)} <= {entry.rule for entry in ABOUT.rules}
    assert {name for names in ledgers.READINGS.values() for name in names} <= {one.id for one in ABOUT.readings}

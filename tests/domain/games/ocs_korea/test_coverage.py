import pytest

from domain.games.ocs_korea import OCS_KOREA
from tests.domain.tableside.table import marked

ABOUT = OCS_KOREA.about


@pytest.mark.parametrize("kind", ["allows", "limits"])
def test_every_enforced_rule_is_tested_from_both_sides(kind):
    assert marked(__file__, kind) == {entry.rule for entry in ABOUT.rules if entry.status == "enforced"}


def test_every_reading_and_option_belongs_to_a_listed_rule():
    assert {one.rule for one in [*ABOUT.readings, *ABOUT.options]} <= {entry.rule for entry in ABOUT.rules}

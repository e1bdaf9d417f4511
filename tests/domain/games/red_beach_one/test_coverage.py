import pytest

from domain.games.red_beach_one import RED_BEACH_ONE
from tests.domain.tableside.table import marked

ABOUT = RED_BEACH_ONE.about
HEADINGS = """
    1.2 2.2 2.4 3.14 3.223 3.24 5.0 7.11 7.13 7.31 7.33 7.34 8.3 8.711 8.712 8.713 8.715 8.73 8.85 8.853 8.86 8.87 8.9
    8.911 8.92 8.93 8.94 8.951 9.2 9.21 9.225 9.3 9.32 9.4 9.421 9.422 9.423 9.53 10.0 11.0 12.1 12.2 12.6 13.22 13.23
    13.4
"""
"""The rule numbers that head an item of the errata."""


def test_every_numbered_item_is_listed():
    assert set(HEADINGS.split()) <= {entry.rule for entry in ABOUT.rules}


@pytest.mark.parametrize("kind", ["allows", "limits"])
def test_every_enforced_item_is_tested_from_both_sides(kind):
    assert marked(__file__, kind) == {entry.rule for entry in ABOUT.rules if entry.status == "enforced"}


def test_every_reading_belongs_to_a_listed_item():
    assert {reading.rule for reading in ABOUT.readings} <= {entry.rule for entry in ABOUT.rules}

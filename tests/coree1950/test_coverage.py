from importlib import import_module
from pathlib import Path

import pytest

from domain.games import GAMES

ABOUT = GAMES["coree1950"].about


def marked(kind):
    modules = (import_module(f"tests.coree1950.{path.stem}") for path in Path(__file__).parent.glob("test_*.py"))
    marks = (mark for module in modules for test in vars(module).values() for mark in getattr(test, "pytestmark", []))
    return {rule for mark in marks if mark.name == kind for rule in mark.args}


@pytest.mark.parametrize("kind", ["allows", "limits"])
def test_every_enforced_rule_is_tested_from_both_sides(kind):
    assert marked(kind) == {entry.rule for entry in ABOUT.rules if entry.status == "enforced"}


def test_every_reading_belongs_to_a_listed_rule():
    assert {reading.rule for reading in ABOUT.readings} <= {entry.rule for entry in ABOUT.rules}

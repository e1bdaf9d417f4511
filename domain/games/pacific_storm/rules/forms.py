"""The parts from which the game's orders are made."""

from collections.abc import Iterable

from domain.games.pacific_storm.actions import Order
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.situation import Situation
from domain.tableside import Form, choice, number
from domain.waiting import Parameter, name_list

DONE = Order(Form("done", "Do no more"))
PASS = Order(Form("pass", "Let it pass"))
SURE = choice("yes", "This ends the game. Are you sure?", ["yes"])
"""It keeps a page from offering the order as a button."""
NEEDING = number("needing", "The highest die that hits", 1, 6, [2, 3, 4])
"""By the players' own copy, before this scenario's modifiers."""


def one_of(units: Iterable[Unit], name: str = "unit", label: str = "The unit") -> Parameter:
    return choice(name, label, [unit.id for unit in units])


def some_of(units: Iterable[Unit]) -> Parameter:
    return name_list("units", "The units", [unit.id for unit in units])


def any_area(now: Situation, *kinds: str) -> Parameter:
    return choice("area", "The area", now.scenario.areas(*kinds) if kinds else now.scenario.in_play)

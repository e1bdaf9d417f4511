"""The optional rules of Pacific Storm 2020."""

from collections.abc import Mapping

from domain.games.pacific_storm.options.catalogue import READINGS, RULES
from domain.games.pacific_storm.options.register import OPTIONS
from domain.games.pacific_storm.scenario import Scenario

__all__ = ["OPTIONS", "READINGS", "RULES", "amend"]


def amend(scenario: Scenario, taken: Mapping[str, str]) -> None:
    """Each option that is taken rewrites the scenario in turn."""

"""The optional rules of Pacific Storm 2020.

An option's units are rows of ``option-units.csv``. Whatever else it changes, it changes in one function, which
rewrites the scenario's data and adds to its hooks.
"""

from collections.abc import Callable, Mapping

from domain.games.pacific_storm.actions import Scenario
from domain.games.pacific_storm.options import (
    drones,
    japan,
    missiles,
    prc_forces,
    reunited_korea,
    russia,
    southeast_asia,
    us_forces,
    vietnam,
)
from domain.games.pacific_storm.options.catalogue import READINGS, RULES
from domain.games.pacific_storm.options.multiple_ops import steps
from domain.games.pacific_storm.options.register import OPTIONS
from domain.games.pacific_storm.options.wordings import USAGES, WORDINGS

__all__ = ["OPTIONS", "READINGS", "RULES", "USAGES", "amend"]

AMENDMENTS: dict[str, Callable[[Scenario], None]] = {
    "arsenal-ship": us_forces.arsenal_ship,
    "fifth-fleet": us_forces.fifth_fleet,
    "ssn-edge": us_forces.ssn_edge,
    "jsdf-buildup": japan.jsdf_buildup,
    "nationalist-japan": japan.nationalist_japan,
    "surprise-attack": prc_forces.surprise_attack,
    "j13": prc_forces.j13,
    "marine-corps": prc_forces.marine_corps,
    "philippine-subversion": southeast_asia.philippine_subversion,
    "nk-missiles": missiles.nk_missiles,
    "east-asian-alliance": vietnam.east_asian_alliance,
    "burma": southeast_asia.burma,
    "indian-brigade": vietnam.indian_brigade,
    "rearmed-russia": russia.rearmed_russia,
    "france": us_forces.france,
    "sskx": prc_forces.sskx,
    "malacca": southeast_asia.malacca,
    "us-drones": drones.us_drones,
    "multiple-ops": steps.multiple_ops,
    "bombing-mainland": vietnam.bombing_mainland,
    "neutral-japan": japan.neutral_japan,
    "nuclear-japan": missiles.nuclear_japan,
    "japanese-bmd": missiles.japanese_bmd,
    "missile-depth": prc_forces.missile_depth,
    "reunited-korea": reunited_korea.reunited_korea,
    "digital-division": us_forces.digital_division,
    "brunei": southeast_asia.brunei,
    "prc-drones": drones.prc_drones,
    "neutral-vietnam": vietnam.neutral_vietnam,
}
"""In the printed order, so that where two move the same unit the later has the last word, as the text has it.
The options that are not here consist of their units alone."""


def amend(scenario: Scenario, taken: Mapping[str, str]) -> None:
    scenario.words |= WORDINGS
    for name, amendment in AMENDMENTS.items():
        if name in taken:
            amendment(scenario)

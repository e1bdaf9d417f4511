"""What the game's codes stand for, and what the errata's unnumbered items are called."""

from domain.games.red_beach_one.catalogue import RULES
from domain.games.red_beach_one.view.board import SIDES
from domain.view.glossary import Glossary

_WON = "every fort destroyed, and resistance at zero"
_AID = [entry.rule for entry in RULES if entry.rule.startswith("aid-")]

GLOSSARY = Glossary(
    sides=SIDES,
    codes={
        "US": "The Marines",
        "JP": "The Japanese",
        "HQ": "Headquarters",
        "Am Trac": "Amphibious tractor, which carries a unit over the reef",
        "LCVP": "Landing craft, vehicle and personnel",
        "CRT": "Combat results table",
        "LOC": "Line of communication",
        "ZOC": "Zone of control",
        "D": "As a combat result, a disruption",
        "R": "As a combat result, a retreat",
    },
    rule_names={
        "map": "the errata for the map",
        "counters": "the errata for the counters",
        "example": "the example of play",
        **{rule: f"the player aid, {rule.removeprefix('aid-').replace('-', ' ')}" for rule in _AID},
    },
    endings={_WON: "{winner} won, with every fort destroyed and resistance at zero."},
)

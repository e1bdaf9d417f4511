"""What the game's codes stand for, and how its results are told."""

from domain.games.coree1950.rules.administrative.air import SHIFTS
from domain.games.coree1950.terms import AIR_LEVELS, TURNS
from domain.games.coree1950.view.board import SIDES
from domain.games.coree1950.view.history import dated
from domain.view.glossary import Glossary

_CODES = {
    "NO": "The northern side: North Korea and China",
    "SU": "The southern side: South Korea and the UN",
    "NK": "North Korean",
    "SK": "South Korean",
    "CH": "Chinese",
    "FEC": "Far East Command: the US units that come from Japan",
    "HQ": "Headquarters, through which units trace their supply",
    "OP": "Operational support: one adds two columns to an attack, or pays for a second attack",
    "VP": "Victory points: a lead of 3 at the end wins",
    "ZoC": "Zone of control: a division's own zone and those next to it, where enemy units must stop",
    "CA": "Counter-attack: the attackers take a loss or retreat, and are fatigued",
    "EC": "Failure: the attackers are fatigued",
    "EN": "Engagement: both principal units are fatigued",
    "RE": "Retreat: the defenders take a loss or retreat, and are fatigued",
    "DE": "Rout: the defenders take a loss, retreat and are fatigued",
}


def air_effect(level: str) -> str:
    return ", ".join(f"{seat} {by:+} in the {region.title()}" for (region, seat), by in SHIFTS[level].items())


def _turn_or_air(code: str) -> str:
    """Some codes, such as S1, name both a turn and a level of air superiority."""
    turn = [f"The turn of {dated(code)}"] if code in TURNS else []
    air = [f"Air superiority that gives {air_effect(code)}"] if code in AIR_LEVELS else []
    return ". Or: ".join([*turn, *air])


GLOSSARY = Glossary(
    sides=SIDES,
    codes=_CODES | {code: _turn_or_air(code) for code in (*TURNS, *AIR_LEVELS)},
    endings={
        "strategic": "{winner} won a strategic victory.",
        "operational": "{winner} won an operational victory.",
    },
)

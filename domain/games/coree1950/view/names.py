"""What a history of the war would call each counter."""

import re

from domain.games.coree1950.data import Data
from domain.prose import nth

ARMIES = {"NK": "NK", "SK": "ROK", "CH": "Chinese", "US": "US", "UN": "UN"}
PROPER = {
    "SK-CAP": "the ROK Capital Division",
    "SK-1Mar": "the ROK Marine Regiment",
    "US-1Mar": "the 1st Marine Division",
    "US-1Cav": "the 1st Cavalry Division",
    "US-1/1Mar": "the 1st Marine Tank Battalion",
    "UN-TU": "the Turkish Brigade",
}
ARMS = {"armour": "Tank", "mechanised": "Armoured", "paras": "Airborne"}


def unit_name(data: Data, piece: str) -> str:
    """Such as ``the NK 4th Division``. A counter with no number keeps its label."""
    unit, label = data.units[piece], piece[3:]
    army = "Commonwealth" if label.endswith("/CW") else ARMIES[unit.nation]
    if piece in PROPER:
        return PROPER[piece]
    if unit.is_intrinsic:
        return "the garrison"
    if unit.is_hq:
        return f"the {army} {label.removeprefix('HQ-')} headquarters"
    number = re.match(r"(?:ON)?(\d+)", label)
    words = ("the", army, nth(int(number[1])) if number else label, ARMS.get(unit.type), unit.size.capitalize())
    return " ".join(filter(None, words))

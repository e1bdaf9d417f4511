"""The game's words: its sides, and the places and kinds of thing that its rules name."""

PRC, US = "PRC", "US"
SEATS = (PRC, US)
SIDE_NAMES = {PRC: "China", US: "the US side"}

SURFACE, SUB, AIR, GROUND = "surface", "sub", "air", "ground"
NAVAL = (SURFACE, SUB)
KINDS = (SURFACE, SUB, AIR, GROUND)

AT_WAR, NEUTRAL, OUT = "at-war", "neutral", "out"

ELIMINATED, WITHDRAWN, WAITING = "eliminated", "withdrawn", "waiting"
"""Where a unit is when it is on no part of the board. Only an eliminated one can be replaced."""

MAINLAND = ("north-china", "central-china", "south-china")
JAPAN = ("honshu", "kyushu", "okinawa")
PHILIPPINES = ("luzon", "visayas", "mindanao", "palawan")
NORTH_KOREA = ("north-korea", "north-korea-west", "north-korea-east")
NEAR_SEAS = ("taiwan-strait", "south-china-sea", "east-china-sea", "yellow-sea")
INDIAN_GATES = ("strait-of-malacca", "sunda-strait", "singapore")
US_BASES, NAVAL_POOL, GROUND_AIR_POOL, PRC_RESERVE = "us-bases", "naval-pool", "ground-air-pool", "prc-reserve"
OTHER_SEAS = "other-seas"
"""Stands for every sea area of the printed map that the text does not name."""
UNTITLED = "As in the base game"


def enemy(seat: str) -> str:
    return US if seat == PRC else PRC

"""The names and places that the rulebook itself fixes."""

NO, SU = "NO", "SU"
SEATS = (NO, SU)
SEAT_OF_NATION = {"NK": NO, "CH": NO, "SK": SU, "US": SU, "UN": SU}

# Where a piece can be when it is in no numbered zone.
NORTH_ZONE, AFLOAT, POOL, ELIMINATED = "north-zone", "afloat", "pool", "eliminated"

PYONGYANG, WONSAN, SEOUL, TAEGU, PUSAN = "28", "40", "57", "86", "96"
CAPITALS = (PYONGYANG, SEOUL)
BORDER_TOWNS = ("1", "8", "11")
FRONTIER = tuple(str(zone) for zone in range(1, 12))  # 1.6
OBJECTIVES = {NO: (SEOUL, TAEGU, PUSAN), SU: (PYONGYANG, WONSAN, *BORDER_TOWNS)}  # 3
SUPPLY_SOURCES = {NO: (PYONGYANG, *BORDER_TOWNS), SU: (PUSAN, SEOUL)}  # 7.2

FULL, REDUCED, CADRE = 0, 1, 2
"""A unit's face, as the number of losses that it shows."""

FEC = ("US-24", "US-25", "US-1Cav", "US-70/1Cav", "US-6/24", "US-89/25")  # 10.1.2
AIRBORNE, US_MARINES, SK_MARINES, HQ_X, NK_105 = "US-187", "US-1Mar", "SK-1Mar", "US-HQ-X", "NK-105"
SECOND_NAMES = {"NK-HQ-I": "NK-HQ-IV", "NK-HQ-III": "NK-HQ-V"}  # 2.2

MONTHS = {
    "J": "July",
    "A": "August",
    "S": "September",
    "O": "October",
    "N": "November",
    "D": "December",
    "Ja": "January",
}
TURNS = ("T0", *(f"{month}{third}" for month in MONTHS for third in (1, 2, 3)))
PLAYER_PHASES = ("reinforcement", "tactical", "combat", "operational")  # 4
AIR_LEVELS = ("N2", "N1", "S1", "S2", "S3")


def enemy_of(seat: str) -> str:
    return SU if seat == NO else NO


def month_of(turn: str) -> str:
    return MONTHS.get(turn[:-1], "June")


def turns_since(earlier: str, turn: str) -> int:
    """Negative if ``turn`` comes first."""
    return TURNS.index(turn) - TURNS.index(earlier)

"""The game's words, and the few figures that the errata print."""

US, JP = "US", "JP"

INFANTRY, TANK, ARTILLERY, HQ = "infantry", "tank", "artillery", "HQ"
REGIMENTS = ("2", "6", "8")
BATTALIONS = tuple(f"{number}/{regiment}" for regiment in REGIMENTS for number in (1, 2, 3))
COMPANIES = {
    f"{number}/{regiment}": [f"{letter}/{regiment}" for letter in letters]
    for regiment in REGIMENTS
    for number, letters in enumerate(("ABC", "EFG", "IKL"), 1)
}
"""Each battalion's rifle companies. The errata name none: this is how a Marine regiment lettered them in 1943."""
JAPANESE_TANKS = ("JT-1", "JT-2")  # 9.53

DAY, NIGHT = "day", "night"
FIRST_DATE = 20  # Of November: 3.14.

RESERVE, RETURNING, ELIMINATED, JAPANESE_POOL = "reserve", "returning", "eliminated", "japanese-pool"

GREEN = "green"
BEACHES = {"red-1": "Red One", "red-2": "Red Two", "red-3": "Red Three", GREEN: "Green Beach"}
AMTRAC, LCVP = "amtrac", "lcvp"
CRAFT_NAMES = {AMTRAC: "Am Trac", LCVP: "LCVP"}
WAVES = 5
BEACH_LIMIT, BOX_LIMIT = 10, 2  # Combat units: 2.4, 7.13.
AMTRACS, MORE_AMTRACS = 6, 12  # 7.11, 12.2

BEACH, SEA, FORT = "beach", "sea", "+fort"
OPEN = (BEACH, "clear", "airfield")  # 8.713, 9.21
LAND = (*OPEN, "cover")
TERRAINS = (*LAND, *(ground + FORT for ground in LAND), SEA)

AIR, DESTROYER, ENGINEER = "air", "destroyer", "engineer"
POINT_STRENGTH = 4  # 8.93, 8.94

LONG_PIER = "2308"
SUPPLY_LINE, EXTENDED_LINE = 5, 9  # The player aid's lines 7 and 3.

TRACK_TOP, STIFFER_RESISTANCE = 500, 550  # 13.22, 12.1


def hq_of(formation: str) -> str:
    return f"HQ-{formation}"


def regiment_of(formation: str) -> str:
    return formation.rpartition("/")[2]


def box(beach: str, craft: str, wave: int) -> str:
    """The id of a box on a wave track, such as ``red-1:amtrac:2``."""
    return f"{beach}:{craft}:{wave}"


def crafts(beach: str) -> tuple[str, ...]:
    return (LCVP,) if beach == GREEN else (LCVP, AMTRAC)


def box_name(place: str) -> str:
    beach, craft, wave = place.split(":")
    return f"{BEACHES[beach]}'s {CRAFT_NAMES[craft]} box {wave}"


BOXES = tuple(box(beach, craft, wave) for beach in BEACHES for wave in range(1, WAVES + 1) for craft in crafts(beach))

ACTIVE, FINISHED, USED, DISRUPTED, ALONE, DESTROYED = "moving", "finished", "used", "disrupted", "alone", "destroyed"
"""The marks that a piece may carry."""

RESISTANCE = "resistance"
LOSSES, FIRST = "japanese-losses", "first"
"""The topics of the declarations that cost resistance, and of those that settle the order of fire."""
AMTRAC_POINTS, AIR_STRIKES, DESTROYERS = "Am Tracs", "air strikes", "destroyers"
ENGINEER_LEVEL, ENGINEERS = "engineer level", "engineers available"


def fort_at(number: str) -> str:
    return f"fort-{number}"


def terrain_key(number: str) -> str:
    return f"terrain of {number}"

"""The numbered hexes, the boxes above them, and the counters in the errata's colours."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product

from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.terms import (
    AMTRAC,
    ARTILLERY,
    BATTALIONS,
    BEACHES,
    CRAFT_NAMES,
    ELIMINATED,
    HQ,
    INFANTRY,
    JAPANESE_POOL,
    JAPANESE_TANKS,
    JP,
    LONG_PIER,
    REGIMENTS,
    RESERVE,
    RETURNING,
    TANK,
    US,
    WAVES,
    box,
    crafts,
    hq_of,
    regiment_of,
)
from domain.prose import nth
from domain.view.board import WEAKENED, Area, Board, Counter, Landmark, Side

JAPANESE, ATTACHED = "#d9a21b", "#4f6b3a"
SIDES = [Side(US, "The Marines", "#1d4f91", "the Marine side"), Side(JP, "The Japanese", JAPANESE, "the Japanese side")]
COLOUR_NAMES = {"2": "blue", "6": "red", "8": "black"}
REGIMENT_COLOURS = {"2": "#1f4fa8", "6": "#b3261e", "8": "#1c1c1c"}
QUADRANTS = {"1": "right", "2": "lower", "3": "left"}
GROUND = {"beach": "#f3e3ae", "clear": "#dfe9bd", "airfield": "#cfcfc8", "cover": "#9dbb83", "sea": "#b4d0d8"}
UNDECLARED = ("not yet declared", "#ece8dc")
SYMBOLS = {INFANTRY: "marines", TANK: "armour", ARTILLERY: "artillery", HQ: "hq"}
BEYOND = "beyond-the-drawing"

FORT = Counter("Fort", JP, JAPANESE, "fort", "")
RUIN = Counter("Ruin", JP, "#b9b2a0", "marker", "")
ASSAULT = Counter("Assault", JP, JAPANESE, "infantry", "")
_FORCES = {
    **{colour: f"{nth(int(regiment))} Marines" for regiment, colour in REGIMENT_COLOURS.items()},
    ATTACHED: "attached Marine units",
    RUIN.colour: "a destroyed fort",
}

_BOX_WIDTH, _BOX_HEIGHT = 2.9, 1.6
_HEADING = 1.0
_HEIGHT = _HEADING + WAVES * _BOX_HEIGHT
_TOP = _HEIGHT + 0.2


@lru_cache(maxsize=8)
def board(columns: int, rows: int, owners_map: tuple[tuple[str, str], ...]) -> Board:
    """The hexes of an owner's map are drawn even if they lie beyond the columns and rows."""
    terrain = dict(owners_map)
    sheet = {hexes.numbered(*place) for place in product(range(1, columns + 1), range(1, rows + 1))}
    return Board(
        sides=SIDES,
        areas=[*(_hex(number, terrain.get(number)) for number in sorted({*sheet, *terrain})), *_boxes()],
        lines=[],
        borders=[],
        counters={hq_of(formation): counter(hq_of(formation), HQ, formation) for formation in (*REGIMENTS, *BATTALIONS)}
        | {name: Counter(name, JP, JAPANESE, "armour", "") for name in JAPANESE_TANKS},
        credit="A numbered grid, not the printed map. Its terrain is what the players or an owner's files declare.",
        area_noun="hex",
        area_plural="hexes",
        marks={"reduced": WEAKENED},
        forces=_FORCES,
    )


def counter(name: str, kind: str, formation: str) -> Counter:
    size = "" if not formation else "I" if kind != HQ else "III" if formation in REGIMENTS else "II"
    colour = REGIMENT_COLOURS.get(regiment_of(formation), ATTACHED)
    return Counter(formation if kind == HQ else name, US, colour, SYMBOLS[kind], size)


def ground(terrain: str | None) -> tuple[str, str]:
    """The name and colour of a declared terrain. A fort on it is a piece."""
    name = (terrain or "").partition("+")[0]
    return (name, GROUND[name]) if name else UNDECLARED


@cache
def _hex(number: str, terrain: str | None) -> Area:
    name, signs = ("Long Pier", [Landmark("supply", "Supply", US)]) if number == LONG_PIER else ("", [])
    return Area(number, name, [hexes.outline(number)], hexes.centre(number), *ground(terrain), signs, number=number)


def _boxes() -> Iterator[Area]:
    """Left to right, as the errata place them: the reserve at the top left, and LCVP beside Am Trac."""
    yield _box(RESERVE, "Floating Reserve", 0.3, _TOP, 6.5, _HEIGHT)
    left = 7.2
    for beach, title in BEACHES.items():
        yield _box(beach, title, left, _TOP, len(crafts(beach)) * _BOX_WIDTH, _HEADING)
        for craft in crafts(beach):
            colour = "#cfe6c9" if len(crafts(beach)) == 1 else "#f0c4bb" if craft == AMTRAC else "#f8e4df"
            for wave in range(1, WAVES + 1):
                name = f"{CRAFT_NAMES[craft]} {wave}"
                top = _TOP - _HEADING - (WAVES - wave) * _BOX_HEIGHT
                yield _box(box(beach, craft, wave), name, left, top, _BOX_WIDTH, _BOX_HEIGHT, colour)
            left += _BOX_WIDTH
        left += 0.4
    yield from _column(
        left,
        [
            (RETURNING, "HQs returning"),
            (ELIMINATED, "Eliminated"),
            (JAPANESE_POOL, "Japanese tanks"),
            (BEYOND, "Beyond the drawing"),
        ],
    )


def _column(left: float, boxes: Iterable[tuple[str, str]]) -> Iterator[Area]:
    height = _HEIGHT / 4
    for index, (place, name) in enumerate(boxes):
        yield _box(place, name, left, _TOP - index * height, 5.8, height)


def _box(place: str, name: str, left: float, top: float, width: float, height: float, colour: str = "#f4f0e4") -> Area:
    corners = [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]
    ring = [(round(left + across, 3), round(top - down, 3)) for across, down in corners]
    centre = round(left + width / 2, 3), round(top - height / 2, 3)
    return Area(place, name, [ring], centre, "off the map", colour, off_map=True)

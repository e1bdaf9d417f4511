"""The map and the counters, ready to be drawn."""

from collections.abc import Callable, Sequence
from math import cos, radians

from domain.games.coree1950.data import Data, Unit
from domain.games.coree1950.terms import AFLOAT, CAPITALS, ELIMINATED, NO, NORTH_ZONE, OBJECTIVES, SU, SUPPLY_SOURCES
from domain.games.coree1950.view.names import unit_name
from domain.view import east_asia
from domain.view.board import WEAKENED, Area, Board, Border, Counter, Landmark, Line, Mark, Point, Side
from domain.view.geometry import shared_edges

SIDES = [
    Side(NO, "North Korea and China", "#b3261e", "the North"),
    Side(SU, "South Korea and the UN", "#1d4f91", "the South"),
]
NATION_COLOURS = {"US": "#1f3f7a", "UN": "#7db8e0", "SK": "#3f7d3a", "NK": "#7a4a24", "CH": "#c0231d"}  # 2.1
NATIONS = {"US": "United States", "UN": "other UN", "SK": "South Korea", "NK": "North Korea", "CH": "China"}
TERRAIN = {1: ("open (1)", "#e6efcb"), 2: ("hills (2)", "#e2d5a6"), 3: ("mountains (3)", "#c2ab83")}
ECHELONS = {"corps": "XXX", "division": "XX", "brigade": "X", "regiment": "III", "battalion": "II"}
BOXES = {  # West, south, east and north, in degrees: sea or China, where the map leaves room.
    NORTH_ZONE: ("North Zone", (125.3, 42.15, 128.7, 43.0)),
    AFLOAT: ("Amphibious box", (124.3, 36.6, 125.9, 37.4)),
    ELIMINATED: ("Eliminated", (124.3, 34.3, 125.9, 36.4)),
}
MARKS = {"reduced": WEAKENED, "cadre": WEAKENED, "fatigued": Mark("#f2b21b"), "isolated": Mark("#16130f")}
SQUEEZE = cos(radians(38))  # A degree of longitude against one of latitude, at the parallel.


def board(data: Data) -> Board:
    areas = {zone: _zone(data, zone) for zone in data.zones}
    borders = [
        Border((a, b), shared_edges(areas[a].outline, areas[b].outline))
        for a in areas
        for b in data.neighbours[a]
        if int(a) < int(b)
    ]
    roads = [[areas[a].centre, areas[b].centre] for a in areas for b in data.roads[a] if int(a) < int(b)]

    def between(divides: Callable[[str], object]) -> list[Sequence[Point]]:
        return [line for edge in borders if divides(edge.areas[0]) != divides(edge.areas[1]) for line in edge.strokes]

    return Board(
        sides=SIDES,
        areas=[*areas.values(), *(_box(place, *box) for place, box in BOXES.items())],
        lines=[
            Line("road", "Road", "#96532e", roads),
            Line("boundary", "38th parallel", "#333333", between(data.region)),
            Line("boundary", "Pusan perimeter", "#7b2fb5", between(data.perimeter.__contains__)),
        ],
        borders=borders,
        counters={name: _counter(name, unit) for name, unit in data.units.items()},
        credit="The bundled map is a reconstruction. Its coastline is from Natural Earth (public domain).",
        area_noun="zone",
        area_plural="zones",
        marks=MARKS,
        names={name: unit_name(data, name) for name in data.units},
        forces={NATION_COLOURS[nation]: name for nation, name in NATIONS.items()},
        land=east_asia.land(_point),
    )


def _point(lon: float, lat: float) -> Point:
    return round((lon - 124) * SQUEEZE, 3), round(lat - 34, 3)


def _zone(data: Data, number: str) -> Area:
    zone = data.zones[number]
    landmarks = [Landmark("capital" if number in CAPITALS else "town", zone.name)]
    landmarks += [Landmark("objective", f"{seat} objective", seat) for seat in (NO, SU) if number in OBJECTIVES[seat]]
    landmarks += [Landmark("supply", f"{seat} supply", seat) for seat in (NO, SU) if number in SUPPLY_SOURCES[seat]]
    outline = [[_point(*corner) for corner in ring] for ring in data.outlines[number]]
    return Area(
        number, zone.name, outline, _point(zone.lon, zone.lat), *TERRAIN[zone.terrain], landmarks, number=number
    )


def _box(place: str, name: str, bounds: tuple[float, float, float, float]) -> Area:
    west, south, east, north = bounds
    corners = [(west, south), (east, south), (east, north), (west, north), (west, south)]
    centre = _point((west + east) / 2, (south + north) / 2)
    return Area(place, name, [[_point(*corner) for corner in corners]], centre, "off the map", "#f4f0e4", off_map=True)


def _counter(name: str, unit: Unit) -> Counter:
    label = "Intr" if unit.is_intrinsic else name[3:].removeprefix("HQ-").removesuffix("arm")
    symbol = "infantry" if unit.is_intrinsic else unit.type
    return Counter(label, unit.seat, NATION_COLOURS[unit.nation], symbol, ECHELONS.get(unit.size, ""))

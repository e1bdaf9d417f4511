"""A schematic western Pacific. Each sea is all the water nearer to its centre than to another's."""

from collections.abc import Sequence

from domain.games.pacific_storm.scenario import Place, Scenario, Unit
from domain.games.pacific_storm.terms import OTHER_SEAS, PRC, US
from domain.scene import Area, Board, Counter, Point, Side

SIDES = (
    Side(PRC, "China and its allies", "#c0392b", "China"),
    Side(US, "The US and its allies", "#2563a8", "the US side"),
)
WATERS: list[Point] = [(93, -11), (153, -11), (153, 49), (93, 49)]
BOX = (6.0, 6.5)
"""Half the width and height of an off-map box."""

# Longitude and latitude by turns. Small islands are drawn large enough to hold their counters.
_COASTS = {
    "north-china": "105 34.6 119 34.6 118 38 121 40.5 124.5 41 124.5 43.5 127 44 127 49 105 49",
    "central-china": "103 27 119.6 27 121.3 30 119 34.6 103 34.6",
    "south-china": "103 21.5 110 21 114.5 21.6 116.5 24.5 119.6 27 103 27",
    "russia": "127 44 130.5 42.5 135 43.3 140 49 127 49",
    "north-korea": "124.5 41 125.3 38.9 128.6 38.9 128.6 41.3 130.5 42.5 127 44 124.5 43.5",
    "south-korea": "125.3 38.9 124.8 35 129.8 35 129.8 37.5 128.6 38.9",
    "korea": "124.5 41 125.3 38.9 124.8 35 129.8 35 129.8 37.5 128.6 41.3 130.5 42.5 127 44 124.5 43.5",
    "honshu": "133 34.4 136 33.3 141.5 34 143 38 142 41.5 139.5 41.5 137.5 38.3 133.5 36.3",
    "kyushu": "129.5 29.6 134.3 29.6 134.8 32.6 132.6 34 129.5 33",
    "taiwan": "120.6 22.2 123.8 22.2 125 26.6 121.2 26.6",
    "luzon": "119.5 14 124 13.7 123.5 18.6 119.8 18.6",
    "vietnam": "103 21.5 107 21.2 105.8 18.5 109.5 15 109 11 104.5 9 103 13",
    "malaya": "99.5 8 103 7.6 104.3 3.4 101 3",
    "sumatra": "95 4.5 97.5 4.5 102.5 0 105.5 -3.5 104.5 -6 101 -4",
    "java": "105.8 -6.8 115 -7.3 115 -9.5 106 -8.8",
    "borneo": "110 1.5 113 2.6 117.5 2.6 118.5 1 116.5 -3.3 110.7 -2.8",
    "celebes": "119.5 -4.8 123 -4.8 124.3 1.3 120 1.3",
}
_ISLANDS = {"okinawa": (2.4, 2.0), "guam": (2.8, 2.4), "north-korea-west": (1.5, 1.3), "north-korea-east": (1.5, 1.3)}
_NATIONS = {
    **{
        PRC: "#e0584b",
        "RU": "#c98a5a",
        "NK": "#b56576",
        US: "#6fa3dc",
        "JP": "#f1f1ec",
        "SK": "#a5d3e6",
        "VN": "#e6c850",
    },
    **{"AU": "#8fc48a", "UK": "#c9b58a", "FR": "#9d9de0", "IN": "#f0a552"},
}
_SYMBOLS = {
    "carrier": "CVN CVX CVG CVL",
    "transport": "AMPH",
    "landing-craft": "ACV EKRANOPLAN",
    "paras": "PARA",
    "marines": "MARINE MARCORPS",
    "mechanised": "MECH FCS DD",
    "armour": "ARMOR",
    "cavalry": "RECON STRYKER",
    "artillery": "ARTY",
    "air-defence": "SAM",
    "missile": "SSM ASM",
    "helicopter": "AA",
    "special-forces": "SPECOPS COMMANDO",
    "drone": "J6 J7 DRONE",
}
_BY_TYPE = {kind: symbol for symbol, kinds in _SYMBOLS.items() for kind in kinds.split()}
_BY_KIND = {"surface": "ship", "sub": "submarine", "air": "aircraft", "ground": "infantry"}


def draw(scenario: Scenario) -> Board:
    places = sorted(scenario.places.values(), key=lambda place: place.kind != "sea")
    seas = [place.centre for place in places if place.kind == "sea"]
    counters = {unit.id: _counter(scenario, unit) for unit in scenario.units.values()}
    credit = "A schematic of the areas that the scenario names. It does not show which areas touch on the printed map."
    return Board(SIDES, [_area(place, seas) for place in places], [], [], counters, credit)


def _area(place: Place, seas: Sequence[Point]) -> Area:
    if place.kind == "sea":
        colour = "#dbe6ec" if place.id == OTHER_SEAS else "#c3dcea"
        terrain = "unnamed seas" if place.id == OTHER_SEAS else "sea"
        return Area(place.id, place.name, [_closed(_nearest(place.centre, seas))], place.centre, terrain, colour)
    if place.kind in ("box", "pool"):
        half = BOX if place.nation == US else (4.5, 3.5)
        return Area(
            place.id,
            place.name,
            [_closed(_oblong(place.centre, half, 0))],
            place.centre,
            "off the map",
            "#ecebe4",
            off_map=True,
        )
    figures = [float(figure) for figure in _COASTS.get(place.id, "").split()]
    ring = list(zip(figures[::2], figures[1::2], strict=True)) or _oblong(
        place.centre, _ISLANDS.get(place.id, (2, 1.7)), 0.6
    )
    terrain, colour = ("land with a base", "#e3d9b8") if place.base else ("land", "#cfdcb9")
    return Area(place.id, place.name, [_closed(ring)], place.centre, terrain, colour)


def _closed(ring: Sequence[Point]) -> list[Point]:
    return [(round(x, 2), round(y, 2)) for x, y in [*ring, *ring[:1]]]


def _oblong(centre: Point, half: tuple[float, float], bevel: float) -> list[Point]:
    (x, y), (w, h) = centre, half
    quarter = [(w, h - bevel), (w - bevel, h)]
    side = quarter + [(-dx, dy) for dx, dy in reversed(quarter)]
    return list(dict.fromkeys((x + dx, y + dy) for dx, dy in side + [(-dx, -dy) for dx, dy in side]))


def _nearest(centre: Point, centres: Sequence[Point]) -> list[Point]:
    """The waters, cut back along the bisector to each other centre."""
    ring = WATERS
    for other in centres:
        leads = [
            (x - other[0]) ** 2 + (y - other[1]) ** 2 - (x - centre[0]) ** 2 - (y - centre[1]) ** 2 for x, y in ring
        ]
        kept = []
        for n, (point, lead) in enumerate(zip(ring, leads, strict=True)):
            before, lead_before = ring[n - 1], leads[n - 1]
            if lead * lead_before < 0:
                share = lead_before / (lead_before - lead)
                kept.append((before[0] + share * (point[0] - before[0]), before[1] + share * (point[1] - before[1])))
            if lead > -1e-6:
                kept.append(point)
        ring = kept if other != centre else ring
    return ring


def _counter(scenario: Scenario, unit: Unit) -> Counter:
    symbol = _BY_TYPE.get(unit.type) or ("bomber" if "long-range" in unit.traits else _BY_KIND[unit.kind])
    size = "" if unit.kind != "ground" else "XXX" if "CORPS" in unit.type else "XX" if unit.steps > 1 else "X"
    label = unit.id.removeprefix(f"{unit.nation}-") if unit.nation in (PRC, US) else unit.id
    return Counter(label, scenario.seat_of(unit), _NATIONS.get(unit.nation, "#b9c7a5"), symbol, size)

"""A schematic Korea, for the players' own pieces. No rule depends on it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import cos, radians
from typing import Any

from domain.games.korean_war.terms import NK, UN
from domain.view import east_asia
from domain.view.board import Area, Board, Border, Landmark, Line, Mark, Point, Side
from domain.view.geometry import TOLERANCE, Outline, shared_edges

SIDES = (
    Side(NK, "North Korea and China", "#b3261e", "North Korea"),
    Side(UN, "South Korea and the UN", "#1d4f91", "the UN"),
)
REGIONS = {"north": ("North Korea", "#e2d5a6"), "south": ("South Korea", "#e6efcb")}
CAPITALS = ("Pyongyang", "Seoul")
BOXES = {
    "Manchuria": (124.3, 42.0, 127.6, 43.0),
    "Japan": (129.7, 34.2, 131.0, 35.0),
    "Afloat": (124.3, 36.4, 125.8, 37.3),
}
"""West, south, east and north, in degrees."""
SQUEEZE = cos(radians(38))  # A degree of longitude against one of latitude, at the parallel.


def board(rows: Mapping[str, Mapping[str, Any]]) -> Board:
    areas = [_area(name, rows[name]) for name in sorted(rows)]
    edges = (Border((a.id, b.id), _shared(a.outline, b.outline)) for a, b in combinations(areas, 2))
    borders = [border for border in edges if border.strokes]
    parallel = [
        stroke
        for border in borders
        if len({rows[name]["region"] for name in border.areas}) > 1
        for stroke in border.strokes
    ]
    return Board(
        sides=SIDES,
        areas=[*areas, *(_box(name, *bounds) for name, bounds in BOXES.items())],
        lines=[Line("boundary", "38th parallel", "#333333", parallel)],
        borders=borders,
        counters={},
        credit="The map is a schematic, not the game's. Its coastline is from Natural Earth (public domain).",
        marks={"isolated": Mark("#16130f")},
        land=east_asia.land(_point),
    )


def _point(lon: float, lat: float) -> Point:
    return round((lon - 124) * SQUEEZE, 3), round(lat - 34, 3)


def _area(name: str, row: Mapping[str, Any]) -> Area:
    outline = tuple(tuple(_point(*corner) for corner in (*ring, ring[0])) for ring in row["outline"])
    town = Landmark("capital" if name in CAPITALS else "town", name)
    return Area(name, name, outline, _point(row["lon"], row["lat"]), *REGIONS[row["region"]], [town])


@lru_cache(maxsize=2048)
def _shared(first: Outline, second: Outline) -> Sequence[Sequence[Point]]:
    """Most pairs lie well apart, which spares comparing every edge with every other."""
    for axis in (0, 1):
        ours, theirs = ([corner[axis] for ring in outline for corner in ring] for outline in (first, second))
        if min(ours) > max(theirs) + TOLERANCE or min(theirs) > max(ours) + TOLERANCE:
            return ()
    return tuple(shared_edges(first, second))


def _box(name: str, west: float, south: float, east: float, north: float) -> Area:
    corners = [(west, south), (east, south), (east, north), (west, north), (west, south)]
    centre = _point((west + east) / 2, (south + north) / 2)
    return Area(name, name, [[_point(*corner) for corner in corners]], centre, "off the map", "#f4f0e4", off_map=True)

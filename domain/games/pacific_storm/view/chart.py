"""A schematic western Pacific. Each sea is all the water nearer to its centre than to another's."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from domain.games.pacific_storm.terms import OTHER_SEAS
from domain.view.board import Area, Border, Point

WATERS: list[Point] = [(93, -11), (153, -11), (153, 49), (93, 49)]
BOX = (6.0, 6.5)
"""Half the width and height of an off-map box."""

# Longitude and latitude by turns. Small islands are drawn large enough to hold their counters.
_COASTS = {
    "north-china": "93 34.6 119 34.6 118 38 121 40.5 124.5 41 124.5 43.5 127 44 127 49 93 49",
    "central-china": "93 27 119.6 27 121.3 30 119 34.6 93 34.6",
    "south-china": "93 21.5 103 21.5 107 21.2 110 21 114.5 21.6 116.5 24.5 119.6 27 93 27",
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


class Site(NamedTuple):
    id: str
    name: str
    kind: str
    centre: Point
    base: bool


@lru_cache(maxsize=16)
def chart(sites: tuple[Site, ...]) -> tuple[list[Area], list[Border]]:
    """The seas come first, for the land to be drawn over. Each border is one area's own edge, and joins no two."""
    centres = [site.centre for site in sites if site.kind == "sea"]
    seas = [_area(site, centres) for site in sites if site.kind == "sea"]
    lands = [_area(site, centres) for site in sites if site.kind != "sea"]
    shores = [land.outline[0] for land in lands]
    borders = [Border((land.id, land.id), land.outline) for land in lands]
    for sea in seas:
        strokes = [stroke for start, end in pairwise(sea.outline[0]) for stroke in _afloat(start, end, shores)]
        borders.append(Border((sea.id, sea.id), strokes))
    return [*seas, *lands], borders


def _afloat(start: Point, end: Point, shores: Sequence[Sequence[Point]]) -> Iterator[list[Point]]:
    """The stretches of a line that cross no land."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    dry: list[tuple[float, float]] = []
    for shore in shores:
        sides = [
            ((u - x) * dy - (v - y) * dx, ((u - x) * dx + (v - y) * dy) / (dx * dx + dy * dy or 1)) for u, v in shore
        ]
        cuts = sorted(p + (q - p) * a / (a - b) for (a, p), (b, q) in pairwise(sides) if (a > 0) != (b > 0))
        dry += zip(cuts[::2], cuts[1::2], strict=True)
    reached = 0.0
    for landfall, departure in [*sorted(dry), (1.0, 1.0)]:
        if reached < min(landfall, 1):
            yield [(round(x + t * dx, 2), round(y + t * dy, 2)) for t in (reached, min(landfall, 1))]
        reached = max(reached, departure)


def _area(place: Site, seas: Sequence[Point]) -> Area:
    if place.kind == "sea":
        colour = "#dbe6ec" if place.id == OTHER_SEAS else "#c3dcea"
        terrain = "unnamed seas" if place.id == OTHER_SEAS else "sea"
        return Area(place.id, place.name, [_closed(_nearest(place.centre, seas))], place.centre, terrain, colour)
    if place.kind in ("box", "pool"):
        return Area(
            place.id,
            place.name,
            [_closed(_oblong(place.centre, BOX, 0))],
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

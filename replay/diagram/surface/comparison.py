"""Before and after pictures of the pieces that differ between two logs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from domain.view.surfaces import Spot, Tabletop
from replay.audit.likeness import differing
from replay.diagram.surface.painter import Painter
from replay.diagram.surface.picture import Ring, surface_diagram
from replay.diagram.surface.window import busiest

MOST_PAIRS = 6
WIDTH = 640
RING = "#ff2fd0"
"""A colour that few maps use."""


@dataclass(frozen=True, slots=True)
class Pair:
    """One part of a surface at two positions, each as an SVG in which the pieces that differ are ringed."""

    surface: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Comparison:
    pairs: list[Pair]
    partial: bool
    """Whether pieces also differ in parts that are not pictured."""


def compared(before: Tabletop, after: Tabletop, pictures: Mapping[str, bytes]) -> Comparison:
    was, now = (
        [one.spots[piece] for piece in differing(one, other)] for one, other in ((before, after), (after, before))
    )
    points = defaultdict[str, list[tuple[int, int]]](list)
    for surface, x, y in sorted((spot.surface, spot.x, spot.y) for spot in (*was, *now)):
        points[surface].append((x, y))
    windows = [
        window
        for surface, own in points.items()
        for window in islice(busiest(after if surface in after.surfaces else before, surface, own), MOST_PAIRS + 1)
    ]
    windows.sort(key=lambda window: -sum(map(window.holds, points[window.surface])))
    painter, pairs = Painter(pictures), []
    for window in windows[:MOST_PAIRS]:
        first, second = (
            surface_diagram(painter, table, window, title, rings=_rings(spots, window.surface), width=WIDTH)
            for title, table, spots in (("Before", before, was), ("After", after, now))
        )
        pairs.append(Pair(window.surface, first, second))
    return Comparison(pairs, len(windows) > MOST_PAIRS)


def _rings(spots: list[Spot], surface: str) -> Iterator[Ring]:
    return (Ring(point, RING) for point in sorted({(spot.x, spot.y) for spot in spots if spot.surface == surface}))

"""Plane geometry for drawing boards."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from domain.view.board import Point

Outline = Sequence[Sequence[Point]]
Edge = tuple[Point, Point]
TOLERANCE = 0.003


def shared_edges(first: Outline, second: Outline) -> list[Sequence[Point]]:
    """Where two outlines run together. Their corners need not coincide, as they do not along a parallel."""
    return list(_overlaps(_edges(first), _edges(second)))


def encloses(outline: Outline, point: Point) -> bool:
    """Whether a point lies inside an outline, by the even-odd rule."""
    x, y = point
    across = (x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in _edges(outline) if (y1 > y) != (y2 > y))
    return sum(x < crossing for crossing in across) % 2 == 1


def _edges(outline: Outline) -> tuple[Edge, ...]:
    return tuple(edge for ring in outline for edge in pairwise(ring))


@lru_cache(maxsize=1024)
def _overlaps(edges: tuple[Edge, ...], others: tuple[Edge, ...]) -> tuple[Sequence[Point], ...]:
    """Remembered, because each new game draws its board and nearly all have the same map."""
    return tuple(overlap for edge in edges for other in others if (overlap := _overlap(edge, other)))


def _overlap(edge: Edge, other: Edge) -> Sequence[Point]:
    ends = sorted({*(end for end in edge if _lies_on(end, other)), *(end for end in other if _lies_on(end, edge))})
    return (ends[0], ends[-1]) if ends and dist(ends[0], ends[-1]) > TOLERANCE else ()


def _lies_on(point: Point, edge: Edge) -> bool:
    (x, y), ((x1, y1), (x2, y2)) = point, edge
    if (x < x1 and x < x2) or (x > x1 and x > x2):
        return False
    off_line = abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1))
    return min(y1, y2) <= y <= max(y1, y2) and off_line <= TOLERANCE * dist(*edge)

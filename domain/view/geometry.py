"""Plane geometry for drawing boards."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from domain.view.board import Point

Outline = Sequence[Sequence[Point]]
TOLERANCE = 0.003


def shared_edges(first: Outline, second: Outline) -> list[Sequence[Point]]:
    """Where two outlines run together. Their corners need not coincide, as they do not along a parallel."""
    others = [edge for ring in second for edge in pairwise(ring)]
    overlaps = (_overlap(edge, other) for ring in first for edge in pairwise(ring) for other in others)
    return [overlap for overlap in overlaps if overlap]


def _overlap(edge: tuple[Point, Point], other: tuple[Point, Point]) -> Sequence[Point]:
    ends = sorted({*(end for end in edge if _lies_on(end, other)), *(end for end in other if _lies_on(end, edge))})
    return (ends[0], ends[-1]) if ends and dist(ends[0], ends[-1]) > TOLERANCE else ()


def _lies_on(point: Point, edge: tuple[Point, Point]) -> bool:
    (x, y), ((x1, y1), (x2, y2)) = point, edge
    if (x < x1 and x < x2) or (x > x1 and x > x2):
        return False
    off_line = abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1))
    return min(y1, y2) <= y <= max(y1, y2) and off_line <= TOLERANCE * dist(*edge)

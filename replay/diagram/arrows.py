"""Draws one arrow through some points of a diagram."""

from collections.abc import Sequence
from math import atan2, degrees, dist
from xml.etree.ElementTree import Element

from domain.view.board import Point
from replay.diagram.svg import INK, PAPER, add, path_through, stroke

ARROWS = {"move": PAPER, "attack": "#ff4b1f", "retreat": "#ffd83d", "advance": "#6fd04a"}


def draw_arrow(layer: Element, kind: str, points: Sequence[Point], counter: float, weight: float = 1) -> None:
    """Draw an arrow that stops short at both ends, so that the counters there can still be read."""
    colour, last = ARROWS.get(kind, kind), dist(*points[-2:])
    tail = towards(points[0], points[1], min(0.6 * counter, 0.3 * dist(*points[:2])))
    x, y = neck = towards(points[-1], points[-2], min(0.5 * counter + 12 * weight, 0.5 * last))
    shaft = path_through([tail, *points[1:-1], neck])
    stroke(layer, shaft, INK, 8.5 * weight)
    place = f"translate({x:.1f} {y:.1f}) rotate({degrees(atan2(points[-1][1] - y, points[-1][0] - x)):.1f})"
    head = f"M0-{10 * weight:g}L{15 * weight:g} 0L0 {10 * weight:g}z"
    add(layer, "path", d=head, transform=place, fill=colour, stroke=INK, stroke_width=1.2)
    stroke(layer, shaft, colour, 6 * weight)


def towards(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

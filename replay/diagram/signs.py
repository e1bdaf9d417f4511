"""Draws a diagram's highlights: washes of colour, lines of supply and arrows."""

from collections.abc import Iterable, Mapping, Sequence
from math import atan2, degrees, dist
from xml.etree.ElementTree import Element

from domain.view.board import Point
from domain.view.captions import Arrow
from domain.view.scene import SupplyLine
from replay.diagram.canvas import Canvas
from replay.diagram.svg import BLOOD, INK, PAPER, add, path_through, stroke

ARROWS = {"move": PAPER, "attack": "#ff4b1f", "retreat": "#ffd83d", "advance": "#6fd04a"}
HOLDS = "#1b7f3b"


def draw_washes(layer: Element, canvas: Canvas, colours: Mapping[str, str]) -> None:
    for area in canvas.shown:
        if colour := colours.get(area.id):
            add(
                layer, "path", d=canvas.outline([area]), fill=colour, fill_opacity=0.35, stroke=colour, stroke_width=2.5
            )


def draw_supply(layer: Element, canvas: Canvas, lines: Iterable[SupplyLine]) -> None:
    """A line that holds is solid. One that is cut is dashed, and crossed out where it enters each area that cuts it."""
    for line in lines:
        if len(points := canvas.route(line.path)) < 2:
            continue
        colour, dashes = (HOLDS, "none") if line.holds else (BLOOD, "7,7")
        stroke(layer, path_through(points), PAPER, 6)
        stroke(layer, path_through(points), colour, 3.5, stroke_dasharray=dashes)
        for step in zip(line.path, line.path[1:], strict=False):
            if step[1] in line.cut_at and len(ends := canvas.route(step)) == 2:
                x, y = _towards(ends[0], ends[1], dist(*ends) / 2)
                cross = f"M{x - 7:.1f} {y - 7:.1f}l14 14m0-14l-14 14"
                stroke(layer, cross, PAPER, 8)
                stroke(layer, cross, BLOOD, 4.5)


def draw_arrows(layer: Element, canvas: Canvas, arrows: Iterable[Arrow]) -> None:
    for arrow in arrows:
        if len(points := canvas.route(arrow.path)) > 1:
            draw_arrow(layer, arrow.kind, points, canvas.counter)


def draw_arrow(layer: Element, kind: str, points: Sequence[Point], counter: float, weight: float = 1) -> None:
    """Draw an arrow that stops short at both ends, so that the counters there can still be read."""
    colour, last = ARROWS.get(kind, kind), dist(*points[-2:])
    tail = _towards(points[0], points[1], min(0.6 * counter, 0.3 * dist(*points[:2])))
    x, y = neck = _towards(points[-1], points[-2], min(0.5 * counter + 12 * weight, 0.5 * last))
    shaft = path_through([tail, *points[1:-1], neck])
    stroke(layer, shaft, INK, 8.5 * weight)
    place = f"translate({x:.1f} {y:.1f}) rotate({degrees(atan2(points[-1][1] - y, points[-1][0] - x)):.1f})"
    head = f"M0-{10 * weight:g}L{15 * weight:g} 0L0 {10 * weight:g}z"
    add(layer, "path", d=head, transform=place, fill=colour, stroke=INK, stroke_width=1.2)
    stroke(layer, shaft, colour, 6 * weight)


def _towards(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

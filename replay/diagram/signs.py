"""Draws a diagram's highlights: washes of colour, lines of supply and arrows."""

from collections.abc import Iterable, Mapping
from math import dist
from xml.etree.ElementTree import Element

from domain.view.captions import Arrow
from domain.view.scene import SupplyLine
from replay.diagram.arrows import draw_arrow, towards
from replay.diagram.canvas import Canvas
from replay.diagram.svg import BLOOD, PAPER, add, path_through, stroke

PENS = {"red": "#d21f12", "blue": "#1d6fe0", "green": "#1b9f4b", "yellow": "#f2c400"}
"""The colours that a note can be drawn in."""
HOLDS = "#1b7f3b"
WASH, FEW = 0.35, 6


def draw_washes(layer: Element, canvas: Canvas, colours: Mapping[str, str]) -> None:
    """Wash each area, and outline it: boldly if there are few, so that they stand out."""
    edge = 2.5 if len(colours) <= FEW else 1
    for area in canvas.shown:
        if colour := colours.get(area.id):
            add(
                layer,
                "path",
                d=canvas.outline([area]),
                fill=colour,
                fill_opacity=WASH,
                stroke=colour,
                stroke_width=edge,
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
                x, y = towards(ends[0], ends[1], dist(*ends) / 2)
                cross = f"M{x - 7:.1f} {y - 7:.1f}l14 14m0-14l-14 14"
                stroke(layer, cross, PAPER, 8)
                stroke(layer, cross, BLOOD, 4.5)


def draw_arrows(layer: Element, canvas: Canvas, arrows: Iterable[Arrow]) -> None:
    for arrow in arrows:
        if len(points := canvas.route(arrow.path)) > 1:
            draw_arrow(layer, arrow.kind, points, canvas.counter, min(canvas.counter / 34, 1))

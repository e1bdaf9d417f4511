"""Draws a diagram's terrain, who holds it, its roads and the front line."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from domain.view.board import Board, Point
from domain.view.scene import Summary
from replay.diagram.canvas import Canvas
from replay.diagram.svg import INK, PAPER, add, path_through, stroke
from replay.views.names import counter_of

SEA, COAST = "#d9eaf0", "#3d4f52"
BEYOND, SHORE = "#f0ede3", "#9fb1b0"
"""The land that is out of play, and its coast."""
STROKES = {"road": (1.4, "none"), "boundary": (2.5, "7,4")}
SHADE = 0.27
"""How strongly a side's colour lies over the ground that it holds."""


def draw_terrain(layer: Element, canvas: Canvas, summary: Summary) -> None:
    """Draw the sea and the land. Where the owner's map shows the ground, its areas get only their edges."""
    if canvas.board.traced:
        for area in canvas.shown:
            fill = area.colour if area.off_map else "none"
            add(layer, "path", d=canvas.outline([area]), fill=fill, stroke=INK, stroke_opacity=0.55)
        return
    if not canvas.board.scan:
        add(layer, "rect", width=canvas.width, height=canvas.height, fill=SEA)
    for ring in canvas.land():
        add(layer, "path", d=f"{path_through(ring)}Z", fill=BEYOND, stroke=SHORE)
    stroke(layer, canvas.outline(canvas.shown), COAST, 2)
    for area in canvas.shown:
        _, colour = summary.terrain.get(area.id, (area.terrain, area.colour))
        add(layer, "path", d=canvas.outline([area]), fill=colour, stroke="#9a8f76", stroke_width=0.8)


def draw_holdings(layer: Element, canvas: Canvas, summary: Summary) -> None:
    held = holders(canvas.board, summary)
    for side in canvas.board.sides:
        if outline := canvas.outline(area for area in canvas.shown if held.get(area.id) == side.seat):
            add(layer, "path", d=outline, fill=side.colour, fill_opacity=SHADE)


def draw_lines(layer: Element, canvas: Canvas) -> None:
    for line in canvas.board.lines:
        width, dashes = STROKES.get(line.kind, STROKES["road"])
        stroke(layer, canvas.trace(line.strokes), line.colour, width, stroke_dasharray=dashes)


def draw_front(layer: Element, canvas: Canvas, control: Mapping[str, str]) -> None:
    front = canvas.trace(front_of(canvas.board, control))
    stroke(layer, front, PAPER, 6, opacity=0.7)
    stroke(layer, front, INK, 3)


def front_of(board: Board, control: Mapping[str, str]) -> list[Sequence[Point]]:
    masters = ((border, {control.get(area) for area in border.areas}) for border in board.borders)
    return [line for border, seats in masters if len(seats - {None}) == 2 for line in border.strokes]


def holders(board: Board, summary: Summary) -> Mapping[str, str]:
    """Who holds each area. In a game that keeps no record of that, it is the side that stands there alone."""
    if summary.control:
        return summary.control
    land, seats = {area.id for area in board.areas if not area.off_map}, defaultdict(set)
    for name, piece in summary.pieces.items():
        seats[piece.at].add(counter_of(board, name, piece).seat)
    return {area: there.pop() for area, there in seats.items() if len(there) == 1 and area in land}

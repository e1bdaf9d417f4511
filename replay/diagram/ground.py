"""Draws a diagram's terrain, roads, front line and place names."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from domain.view.scene import Summary
from replay.diagram.canvas import Canvas
from replay.diagram.svg import INK, PAPER, add, stroke
from replay.views.names import title_of

SEA, COAST, LETTERING, GOLD = "#b4d0d8", "#3d4f52", "#33291c", "#e0a400"
STROKES = {"road": (1.4, "none"), "boundary": (2.5, "7,4")}
SIGNS = {"capital": "M0-8L2-2L8-2L3 2L5 8L0 4L-5 8L-3 2L-8-2L-2-2z", "objective": "M0-7L7 0L0 7L-7 0z"}
LETTER_PIXELS = 7
"""The room that an area needs for each letter, if it is to be named as well as numbered."""


def draw_terrain(layer: Element, canvas: Canvas, summary: Summary) -> None:
    """Draw the sea and the land. Each side's colour goes under the ground, to show as a rim round its land."""
    if canvas.board.traced:
        _trace_areas(layer, canvas, summary.control)
        return
    if not canvas.board.scan:
        add(layer, "rect", width=canvas.width, height=canvas.height, fill=SEA)
    for side in canvas.board.sides:
        held = canvas.outline(area for area in canvas.shown if summary.control.get(area.id) == side.seat)
        stroke(layer, held, side.colour, 9, opacity=0.55)
    stroke(layer, canvas.outline(canvas.shown), COAST, 2)
    for area in canvas.shown:
        _, colour = summary.terrain.get(area.id, (area.terrain, area.colour))
        add(layer, "path", d=canvas.outline([area]), fill=colour, stroke="#9a8f76", stroke_width=0.8)


def _trace_areas(layer: Element, canvas: Canvas, control: Mapping[str, str]) -> None:
    """The owner's map shows the ground, so its areas get only their edges and a faint wash of their owner's colour."""
    colours = {side.seat: side.colour for side in canvas.board.sides}
    for area in canvas.shown:
        fill, opacity = (area.colour, 1.0) if area.off_map else (colours.get(control.get(area.id, ""), "none"), 0.13)
        add(layer, "path", d=canvas.outline([area]), fill=fill, fill_opacity=opacity, stroke=INK, stroke_opacity=0.55)


def draw_lines(layer: Element, canvas: Canvas) -> None:
    for line in canvas.board.lines:
        width, dashes = STROKES.get(line.kind, STROKES["road"])
        stroke(layer, canvas.trace(line.strokes), line.colour, width, stroke_dasharray=dashes)


def draw_front(layer: Element, canvas: Canvas, control: Mapping[str, str]) -> None:
    masters = ((border, {control.get(area) for area in border.areas}) for border in canvas.board.borders)
    front = canvas.trace(line for border, seats in masters if len(seats - {None}) == 2 for line in border.strokes)
    stroke(layer, front, PAPER, 6, opacity=0.7)
    stroke(layer, front, INK, 3)


def draw_names(layer: Element, canvas: Canvas, control: Mapping[str, str], drops: Mapping[str, float]) -> None:
    """Draw each area's name below its counters, whose depth is in ``drops``, and its town in its owner's colour."""
    colours = {side.seat: side.colour for side in canvas.board.sides}
    for area in canvas.shown:
        x, y = canvas.at(area.centre)
        signs = [SIGNS[landmark.kind] for landmark in area.landmarks if landmark.kind in SIGNS]
        if area.id not in drops and area.id in control:
            add(layer, "circle", cx=x, cy=y, r=3, fill=colours.get(control[area.id], INK), stroke=PAPER)
        title = title_of(area)
        named = signs or LETTER_PIXELS * len(title) <= canvas.breadth(area)
        words = title if named else area.number or title
        if not area.name and (canvas.board.traced or canvas.breadth(area) < LETTER_PIXELS * (len(area.id) + 1)):
            continue  # The owner's map prints its own numbers, and on a fine grid they would hide the ground.
        y = canvas.top_of(area) + 13 if area.off_map else y + drops.get(area.id, 3) + 11
        lettering = add(layer, "g", font_size=12 if signs else 10.5, font_weight="bold" if signs else "normal")
        add(lettering, "text", words, x=x, y=y, fill=PAPER, stroke=PAPER, stroke_width=2.5, opacity=0.75)
        add(lettering, "text", words, x=x, y=y, fill=LETTERING)
        for sign in signs[:1]:
            place = f"translate({x - 3.4 * len(words) - 9:.1f} {y - 4:.1f})"
            add(layer, "path", d=sign, transform=place, fill=GOLD, stroke=INK)

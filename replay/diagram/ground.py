"""The layers of the map itself, and of who holds it."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from domain.view.scene import Summary
from replay.diagram.canvas import INK, PAPER, Sheet, add, stroke
from replay.views.names import name_of, number_of

SEA, COAST, LETTERING, GOLD = "#b4d0d8", "#3d4f52", "#33291c", "#e0a400"
STROKES = {"road": (1.4, "none"), "boundary": (2.5, "7,4")}
SIGNS = {"capital": "M0-8L2-2L8-2L3 2L5 8L0 4L-5 8L-3 2L-8-2L-2-2z", "objective": "M0-7L7 0L0 7L-7 0z"}
LETTER_PIXELS = 7
"""The room that an area needs for each letter, if it is to be named as well as numbered."""


def draw_terrain(layer: Element, sheet: Sheet, summary: Summary) -> None:
    """Each side's colour goes under the ground, so that it shows as a rim round its land."""
    add(layer, "rect", width=sheet.width, height=sheet.height, fill=SEA)
    for side in sheet.board.sides:
        held = sheet.outline(area for area in sheet.shown if summary.control.get(area.id) == side.seat)
        stroke(layer, held, side.colour, 9, opacity=0.55)
    stroke(layer, sheet.outline(sheet.shown), COAST, 2)
    for area in sheet.shown:
        _, colour = summary.terrain.get(area.id, (area.terrain, area.colour))
        add(layer, "path", d=sheet.outline([area]), fill=colour, stroke="#9a8f76", stroke_width=0.8)


def draw_lines(layer: Element, sheet: Sheet) -> None:
    for line in sheet.board.lines:
        width, dashes = STROKES.get(line.kind, STROKES["road"])
        stroke(layer, sheet.trace(line.strokes), line.colour, width, stroke_dasharray=dashes)


def draw_front(layer: Element, sheet: Sheet, control: Mapping[str, str]) -> None:
    masters = ((border, {control.get(area) for area in border.areas}) for border in sheet.board.borders)
    front = sheet.trace(line for border, seats in masters if len(seats - {None}) == 2 for line in border.strokes)
    stroke(layer, front, PAPER, 6, opacity=0.7)
    stroke(layer, front, INK, 3)


def draw_names(layer: Element, sheet: Sheet, control: Mapping[str, str], drops: Mapping[str, float]) -> None:
    """``drops`` says how far below an area's centre its counters reach. A town wears its master's colour."""
    colours = {side.seat: side.colour for side in sheet.board.sides}
    for area in sheet.shown:
        x, y = sheet.at(area.centre)
        signs = [SIGNS[landmark.kind] for landmark in area.landmarks if landmark.kind in SIGNS]
        if area.id not in drops and area.id in control:
            add(layer, "circle", cx=x, cy=y, r=3, fill=colours.get(control[area.id], INK), stroke=PAPER)
        title = f"{number_of(area)} {name_of(area)}".strip()
        named = signs or LETTER_PIXELS * len(title) <= sheet.breadth(area)
        words = title if named else number_of(area) or title
        if not name_of(area) and sheet.breadth(area) < LETTER_PIXELS * (len(area.id) + 1):
            continue  # On a fine grid the numbers would hide the ground.
        y = sheet.top_of(area) + 13 if area.off_map else y + drops.get(area.id, 3) + 11
        lettering = add(layer, "g", font_size=12 if signs else 10.5, font_weight="bold" if signs else "normal")
        add(lettering, "text", words, x=x, y=y, fill=PAPER, stroke=PAPER, stroke_width=2.5, opacity=0.75)
        add(lettering, "text", words, x=x, y=y, fill=LETTERING)
        for sign in signs[:1]:
            place = f"translate({x - 3.4 * len(words) - 9:.1f} {y - 4:.1f})"
            add(layer, "path", d=sign, transform=place, fill=GOLD, stroke=INK)

"""Puts a surface's painting and its marks together as one SVG."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from domain.view.captions import Arrow
from domain.view.surfaces import Tabletop
from replay.diagram.arrows import draw_arrow
from replay.diagram.key.rows import LAND, Entry, draw_rows, swatch
from replay.diagram.surface.painter import SHADE, Painter, Shade
from replay.diagram.surface.window import Point, Window, usual_side
from replay.diagram.svg import INK, add

SHARPNESS = 1.5
"""Painted pixels for each of the diagram's."""
QUALITY = 75
ARROW_WEIGHT = 0.55


class Ring(NamedTuple):
    point: Point
    colour: str


def surface_diagram(
    painter: Painter,
    table: Tabletop,
    window: Window,
    title: str,
    *,
    arrows: Iterable[Arrow] = (),
    rings: Iterable[Ring] = (),
    shades: Sequence[Shade] = (),
    key: Sequence[Entry] = (),
    width: int = 800,
) -> str:
    """``key`` explains the arrows and rings. Each of the ``shades`` that is in view is explained before them."""
    height = max(round(window.height * width / window.width), 1)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg")
    add(svg, "title", title)
    draw_painting(svg, painter, table, window, width, shades)
    draw_marks(add(svg, "g", stroke_linejoin="round", stroke_linecap="round"), table, window, width, arrows, rings)
    tints = [(one.meaning, [swatch(LAND, 1), swatch(one.colour, SHADE)]) for one in shades if one.points(table, window)]
    if tints or key:
        layer = add(svg, "g", id="key", font_family="Helvetica, Arial, sans-serif", stroke_linejoin="round")
        height += draw_rows(layer, [*tints, *key], width, height)
    svg.attrib |= {"viewBox": f"0 0 {width} {height}", "width": str(width), "height": str(height)}
    return tostring(svg, encoding="unicode")


def draw_painting(
    layer: Element, painter: Painter, table: Tabletop, window: Window, width: int, shades: Sequence[Shade] = ()
) -> None:
    painting, height = BytesIO(), max(round(window.height * width / window.width), 1)
    painter.paint(table, window, round(width * SHARPNESS), shades).save(painting, "JPEG", quality=QUALITY)
    source = f"data:image/jpeg;base64,{b64encode(painting.getvalue()).decode()}"
    add(layer, "image", width=width, height=height, href=source)


def draw_marks(
    layer: Element, table: Tabletop, window: Window, width: int, arrows: Iterable[Arrow], rings: Iterable[Ring]
) -> None:
    scale = width / window.width
    counter = usual_side(table, window.surface) * scale

    def at(point: Point) -> tuple[float, float]:
        return (point[0] - window.left) * scale, (point[1] - window.top) * scale

    for point, colour in rings:
        x, y = at(point)
        for ink, weight in ((INK, 5.5), (colour, 3.5)):
            add(layer, "circle", cx=x, cy=y, r=max(0.85 * counter, 9), fill="none", stroke=ink, stroke_width=weight)
    for arrow in arrows:
        if len(points := [at(point) for point in arrow.points]) > 1:
            draw_arrow(layer, arrow.kind, points, counter, ARROW_WEIGHT)

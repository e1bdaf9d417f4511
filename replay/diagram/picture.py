"""Puts a diagram's layers together as one SVG."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, tostring

from domain.view.board import Board
from domain.view.captions import Arrow
from domain.view.scene import Summary, SupplyLine
from domain.view.surfaces import Tabletop
from replay.diagram.canvas import Canvas
from replay.diagram.counters import draw_counters
from replay.diagram.ground import draw_front, draw_lines, draw_names, draw_terrain
from replay.diagram.signs import draw_arrows, draw_supply, draw_washes
from replay.diagram.surface import Painter, Ring, Window
from replay.diagram.surface.picture import draw_marks, draw_painting
from replay.diagram.svg import add


@dataclass(frozen=True, slots=True)
class Marks:
    """What a diagram highlights."""

    title: str = ""
    pieces: Collection[str] = ()
    """To be outlined, and taken out of their piles."""
    areas: Mapping[str, str] = field(default_factory=dict)
    """The colour with which to wash each."""
    arrows: Sequence[Arrow] = ()
    """A caption's, or free ones, whose ``kind`` is a colour."""
    supply: Sequence[SupplyLine] = ()
    rings: Sequence[Ring] = ()
    """Points of the owner's map."""


def diagram(
    board: Board,
    summary: Summary,
    marks: Marks | None = None,
    *,
    crop: Collection[str] = (),
    window: Window | None = None,
    painter: Painter | None = None,
    width: int = 720,
    font: str = "Helvetica, Arial, sans-serif",
) -> str:
    """The whole board, or the part round the areas in ``crop``. A scene's summary gives the counters their figures.

    For a board with the owner's map, ``painter`` has its pictures, and ``window`` may say which part is shown.
    """
    marks, canvas = marks or Marks(), Canvas(board, crop, width, window)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", version="1.1", viewBox=f"0 0 {width} {canvas.height}")
    svg.attrib |= {"width": str(width), "height": str(canvas.height)}
    add(svg, "title", marks.title or f"{summary.turn} {summary.phase}")
    page = add(svg, "g", font_family=font, text_anchor="middle", stroke_linejoin="round", stroke_linecap="round")
    table = summary.tabletop or Tabletop({board.scan.name: board.scan} if board.scan else {})
    if board.scan:
        draw_painting(page, painter or Painter({}), table, canvas.window, width)
    draw_terrain(add(page, "g"), canvas, summary)
    draw_washes(add(page, "g"), canvas, marks.areas)
    draw_lines(add(page, "g"), canvas)
    draw_front(add(page, "g"), canvas, summary.control)
    draw_supply(add(page, "g"), canvas, marks.supply)
    # A march can cross the whole map, so it passes under the names and counters on its way.
    draw_arrows(add(page, "g"), canvas, [arrow for arrow in marks.arrows if arrow.kind == "move"])
    names = add(page, "g")
    drops = draw_counters(add(page, "g", font_weight="bold"), canvas, summary.pieces, marks.pieces)
    draw_names(names, canvas, summary.control, drops)
    draw_arrows(add(page, "g"), canvas, [arrow for arrow in marks.arrows if arrow.kind != "move"])
    if board.scan:
        draw_marks(add(page, "g"), table, canvas.window, width, marks.arrows, marks.rings)
    return tostring(svg, encoding="unicode")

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
from replay.diagram.ground import draw_front, draw_holdings, draw_lines, draw_terrain
from replay.diagram.key.board import draw_key
from replay.diagram.names import draw_names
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
    page: bool = False,
) -> str:
    """The whole board, or the part round the areas in ``crop``. A scene's summary gives the counters their figures.

    For a board with the owner's map, ``painter`` has its pictures, and ``window`` may say which part is shown.
    A diagram for a report's ``page`` has a key, fits the page, and has no type that would print under 6 points.
    """
    marks, canvas = marks or Marks(), Canvas(board, crop, width, window, page)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", version="1.1")
    add(svg, "title", marks.title or f"{summary.turn} {summary.phase}")
    layers = add(svg, "g", font_family=font, text_anchor="middle", stroke_linejoin="round", stroke_linecap="round")
    table = summary.tabletop or Tabletop({board.scan.name: board.scan} if board.scan else {})
    if board.scan:
        draw_painting(layers, painter or Painter({}), table, canvas.window, width)
    draw_terrain(add(layers, "g"), canvas, summary)
    draw_holdings(add(layers, "g", id="held"), canvas, summary)
    draw_washes(add(layers, "g"), canvas, marks.areas)
    draw_lines(add(layers, "g"), canvas)
    draw_front(add(layers, "g"), canvas, summary.control)
    draw_supply(add(layers, "g"), canvas, marks.supply)
    draw_arrows(add(layers, "g"), canvas, sorted(marks.arrows, key=lambda arrow: arrow.kind != "move"))
    stacks = draw_counters(add(layers, "g", id="counters", font_weight="bold"), canvas, summary.pieces, marks.pieces)
    if board.scan:
        draw_marks(add(layers, "g"), table, canvas.window, width, marks.arrows, marks.rings)
    draw_names(add(layers, "g", id="names"), canvas, stacks, marks.arrows)
    height = canvas.height
    if page:
        height += draw_key(add(layers, "g", id="key"), canvas, summary, marks.areas, marks.arrows, stacks.values())
    svg.attrib |= {"viewBox": f"0 0 {width} {height}", "width": str(width), "height": str(height)}
    return tostring(svg, encoding="unicode")

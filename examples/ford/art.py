"""Draws the example's map: twelve columns of eight hexes, with a river, a road, woods and two villages."""

from collections.abc import Iterable
from math import cos, radians, sin, sqrt
from xml.etree.ElementTree import Element, tostring

from domain.view.board import Point
from replay.aar.writers.images import drawn
from replay.diagram.svg import INK, add, path_through, shape, stroke

COLUMNS, ROWS, RADIUS, MARGIN = 12, 8, 56, 30
ACROSS, DOWN = 1.5 * RADIUS, sqrt(3) * RADIUS
CLEAR, WOOD, HILL, WATER, ROAD = "#ebe3c3", "#b4c795", "#d9bf8f", "#6fa8cf", "#8a6a44"
WOODS = ("0202", "0302", "0303", "0407", "0507", "0508", "0901", "0902", "1001", "1007", "1107")
HILLS = ("0205", "0803", "0903", "0906", "1103")
RIVER = ("0701", "0601", "0602", "0703", "0704", "0705", "0605", "0606", "0707", "0708")
ROAD_HEXES = ("0104", "0204", "0304", "0404", "0504", "0604", "0704", "0804", "0905", "1004", "1105", "1204")
VILLAGES = {"0304": "Aldwick", "1004": "Thorn"}
FORD = "0704"


def centre(name: str) -> Point:
    """Where a hex such as ``0704`` lies. The even columns are half a hex lower."""
    column, row = int(name[:2]) - 1, int(name[2:]) - 1
    return MARGIN + RADIUS + column * ACROSS, MARGIN + (row + 0.5 + column % 2 / 2) * DOWN


def draw_map() -> bytes:
    width, height = 2 * MARGIN + (COLUMNS - 1) * ACROSS + 2 * RADIUS, round(2 * MARGIN + (ROWS + 0.5) * DOWN)
    svg = shape("svg", xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    page = add(svg, "g", text_anchor="middle", stroke_linejoin="round", stroke_linecap="round")
    names = [f"{column:02}{row:02}" for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]
    for name in names:
        colour = WOOD if name in WOODS else HILL if name in HILLS else CLEAR
        add(page, "path", d=path_through(_corners(name)) + "z", fill=colour, stroke="#8d8468", stroke_width=1.5)
    stroke(page, path_through(map(centre, RIVER)), WATER, 16)
    stroke(page, path_through(map(centre, ROAD_HEXES)), ROAD, 5, stroke_dasharray="12 9")
    for name in names:
        _decorate(page, name)
    return drawn(tostring(svg, encoding="unicode"), 1, "#4d5540")


def _corners(name: str) -> Iterable[Point]:
    x, y = centre(name)
    return ((x + RADIUS * cos(turn), y + RADIUS * sin(turn)) for turn in map(radians, range(0, 360, 60)))


def _decorate(page: Element, name: str) -> None:
    x, y = centre(name)
    add(page, "text", name, x=x, y=y - 35, font_size=13, fill="#5f5843")
    if name in WOODS:
        for right, below in ((-20, 4), (4, -8), (22, 12), (-2, 22)):
            add(page, "circle", cx=x + right, cy=y + below, r=12, fill="#6f9157", stroke="#4f6f3c")
    if name in HILLS:
        stroke(page, f"M{x - 32} {y + 18}q20-44 40 0m-10-14q14-22 34 14", ROAD, 3)
    if name in VILLAGES:
        for right, below in ((-24, -16), (2, -20), (-12, 8), (12, 4)):
            add(page, "rect", x=x + right, y=y + below, width=17, height=12, fill="#9c4a36", stroke=INK)
    if label := "The Ford" if name == FORD else VILLAGES.get(name):
        add(page, "text", label, x=x, y=y + 44, font_size=15, fill=INK, font_weight="bold")

"""A chart as plain SVG. Each series has its own dashes and markers, so that it can be read without colour."""

from dataclasses import dataclass
from itertools import cycle
from math import ceil, floor, log10
from xml.etree.ElementTree import Element, tostring

from domain.view.board import Point
from replay.diagram.svg import INK, add, path_through, stroke
from replay.document import Chart, Series

WIDTH, HEIGHT = 720, 270
LEFT, RIGHT, TOP, BOTTOM = 52, 684, 46, 238
LETTER = 7.5
"""About how wide a character of a label is."""
GRID, FAINT = "#e2dccd", "#6d624d"
MOST_MARKERS = 30


@dataclass(frozen=True, slots=True)
class Pen:
    dashes: str
    outline: str
    """Of the marker, as a path from its centre."""
    symbol: str
    """Plotly's name for that marker."""


PENS = (
    Pen("", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z", "circle"),
    Pen("8,5", "m-4-4h8v8h-8z", "square"),
    Pen("2,4", "m0-5l5 9h-10z", "triangle-up"),
    Pen("10,4,2,4", "m0-5l5 5l-5 5l-5-5z", "diamond"),
)


def penned(chart: Chart) -> list[tuple[Series, Pen]]:
    return list(zip(chart.series, cycle(PENS)))


def label_stride(chart: Chart) -> int:
    """How many points apart the labels must be, so as not to overlap."""
    widest = max(map(len, chart.labels), default=0) * LETTER + 12
    return max(1, ceil(len(chart.labels) * widest / (RIGHT - LEFT)))


class Axes:
    def __init__(self, chart: Chart) -> None:
        values = [0.0, *(value for series in chart.series for value in series.values)]
        values += [sign * reach for series in chart.series for reach in series.band for sign in (1, -1)]
        low, high = min(values), max(*values, min(values) + 1)
        unit = 10.0 ** floor(log10((high - low) / 6))
        step = next(unit * times for times in (1, 2, 5, 10) if (high - low) / (unit * times) <= 6.001)
        if all(value == int(value) for value in values):
            step = max(step, 1)
        self.ticks = [step * count for count in range(floor(low / step), ceil(high / step) + 1)]
        self._gaps = max(len(chart.labels) - 1, 1)

    def at(self, index: int, value: float) -> Point:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return LEFT + (RIGHT - LEFT) * index / self._gaps, BOTTOM - (BOTTOM - TOP) * share


def chart_svg(chart: Chart) -> str:
    key, axes = _key_places(chart), Axes(chart)
    height = round(max((y for _, y in key), default=HEIGHT) + 16)
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", version="1.1", viewBox=f"0 0 {WIDTH} {height}")
    svg.attrib |= {"width": str(WIDTH), "height": str(height)}
    add(svg, "rect", width=WIDTH, height=height, fill="#ffffff")
    page = add(svg, "g", font_family="Helvetica, Arial, sans-serif", font_size=13, stroke_linejoin="round")
    add(page, "text", chart.title, x=LEFT, y=26, font_size=17, font_weight="bold", fill=INK)
    _draw_axes(page, chart, axes)
    for series in chart.series:
        _draw_band(page, series, axes)
    for (series, pen), (x, y) in zip(penned(chart), key, strict=True):
        points = [axes.at(index, value) for index, value in enumerate(series.values)]
        _draw_line(page, series.colour, pen, points, points[:: ceil(len(points) / MOST_MARKERS) or 1])
        _draw_line(page, series.colour, pen, [(x, y), (x + 40, y)], [(x + 20, y)])
        add(page, "text", series.label, x=x + 47, y=y + 4.5, fill=INK)
    return tostring(svg, encoding="unicode")


def _key_places(chart: Chart) -> list[Point]:
    places: list[Point] = []
    x, y = float(LEFT), HEIGHT + 10.0
    for series in chart.series:
        needed = 66 + LETTER * len(series.label)
        if x > LEFT and x + needed > WIDTH:
            x, y = LEFT, y + 20
        places.append((x, y))
        x += needed
    return places


def _draw_axes(page: Element, chart: Chart, axes: Axes) -> None:
    for tick in axes.ticks:
        _, y = axes.at(0, tick)
        stroke(page, path_through([(LEFT, y), (RIGHT, y)]), GRID if tick else FAINT, 1)
        add(page, "text", f"{tick:g}", x=LEFT - 10, y=y + 4.5, text_anchor="end", fill=FAINT)
    for index in range(0, len(chart.labels), label_stride(chart)):
        add(page, "text", chart.labels[index], x=axes.at(index, 0)[0], y=BOTTOM + 21, text_anchor="middle", fill=FAINT)


def _draw_band(page: Element, series: Series, axes: Axes) -> None:
    if series.band:
        upper, lower = ([axes.at(index, sign * reach) for index, reach in enumerate(series.band)] for sign in (1, -1))
        add(page, "path", d=f"{path_through(upper + lower[::-1])}Z", fill=series.colour, fill_opacity=0.12)


def _draw_line(page: Element, colour: str, pen: Pen, points: list[Point], marked: list[Point]) -> None:
    if points:
        stroke(page, path_through(points), colour, 2.2, stroke_dasharray=pen.dashes or "none")
        add(page, "path", d="".join(path_through([point]) + pen.outline for point in marked), fill=colour)

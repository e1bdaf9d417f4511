"""Lays out a key, and draws the samples that any map's key may use."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from replay.diagram.arrows import draw_arrow
from replay.diagram.lettering import width_of
from replay.diagram.svg import INK, PAPER, add, shape

TYPE, ROW, SAMPLE, EDGE = 10.5, 19, 26, 8
LAND = "#e6e2bc"
MOST_ROWS = 4

Entry = tuple[str, Sequence[Element]]
"""Some words, and the sample that they explain, drawn round the origin."""


def draw_rows(layer: Element, entries: Iterable[Entry], width: int, top: int) -> int:
    """Draw the entries below ``top``, and return the height that they take."""
    paper = add(layer, "rect", y=top, width=width, fill=PAPER)
    x, row = float(EDGE), 0
    for words, sample in entries:
        needed = SAMPLE + 4 + width_of(words, TYPE)
        if x > EDGE and x + needed > width - EDGE:
            if row + 1 == MOST_ROWS:
                break
            x, row = EDGE, row + 1
        y = top + 4 + ROW * (row + 0.5)
        add(layer, "g", transform=f"translate({x + SAMPLE / 2:.1f} {y:.1f})").extend(sample)
        add(layer, "text", words, x=x + SAMPLE + 4, y=y + 3.7, font_size=TYPE, text_anchor="start", fill=INK)
        x += needed + 10
    height = ROW * (row + 1) + 8
    paper.set("height", str(height + 2))  # It overruns, so that no sliver of the map shows below it.
    return height


def swatch(colour: str, opacity: float) -> Element:
    return shape(
        "rect", x=-10, y=-6, width=20, height=12, fill=colour, fill_opacity=opacity, stroke=INK, stroke_width=0.6
    )


def arrow_sample(kind: str) -> Element:
    draw_arrow(sample := Element("g"), kind, [(-11, 0), (11, 0)], 0, 0.55)
    return sample


def ring_sample(colour: str) -> Element:
    return shape("circle", r=6, fill="none", stroke=colour, stroke_width=2.5)

"""The key under a report's map. It explains only what that map shows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from domain.prose import capitalised
from domain.view.captions import Arrow
from domain.view.scene import Summary
from replay.diagram.arrows import ARROWS, draw_arrow
from replay.diagram.canvas import Canvas
from replay.diagram.counter_art import disc
from replay.diagram.ground import SHADE, STROKES, front_of, holders
from replay.diagram.lettering import width_of
from replay.diagram.names import GOLD, SIGNS, sign_of
from replay.diagram.signs import WASH
from replay.diagram.svg import INK, PAPER, add, shape, stroke

TYPE, ROW, SAMPLE, EDGE = 10.5, 19, 26, 8
LAND = "#e6e2bc"
MOST_ROWS, MOST_TERRAINS = 4, 6

Entry = tuple[str, Sequence[Element]]
"""Some words, and the sample that they explain, drawn round the origin."""


def draw_key(
    layer: Element, canvas: Canvas, summary: Summary, washes: Mapping[str, str], arrows: Sequence[Arrow], piled: bool
) -> int:
    """Draw the key below the map, and return its height. ``piled`` is whether any stack has a tally."""
    paper = add(layer, "rect", y=canvas.height, width=canvas.width, fill=PAPER)
    x, row = float(EDGE), 0
    for words, sample in (*_sides(canvas, summary, washes, piled), *_arrows(canvas, arrows), *_ground(canvas, summary)):
        width = SAMPLE + 4 + width_of(words, TYPE)
        if x + width > canvas.width - EDGE:
            if row + 1 == MOST_ROWS:
                break
            x, row = EDGE, row + 1
        y = canvas.height + 4 + ROW * (row + 0.5)
        add(layer, "g", transform=f"translate({x + SAMPLE / 2:.1f} {y:.1f})").extend(sample)
        add(layer, "text", words, x=x + SAMPLE + 4, y=y + 3.7, font_size=TYPE, text_anchor="start", fill=INK)
        x += width + 10
    height = ROW * (row + 1) + 8
    paper.set("height", str(height + 2))  # It overruns, so that no sliver of the map shows below it.
    return height


def _sides(canvas: Canvas, summary: Summary, washes: Mapping[str, str], piled: bool) -> Iterator[Entry]:
    board, held = canvas.board, holders(canvas.board, summary)
    for side in board.sides:
        own, name = [area.id for area in canvas.shown if held.get(area.id) == side.seat], side.short or side.name
        if own:
            yield (
                f"{'Held' if summary.control else 'Occupied'} by {name}",
                [_swatch(LAND, 1), _swatch(side.colour, SHADE)],
            )
        if any(washes.get(area) == side.colour for area in own):
            yield "Newly taken", [_swatch(LAND, 1), _swatch(side.colour, SHADE + WASH * (1 - SHADE))]
    if front_of(board, summary.control):
        yield "Front", [shape("path", d="M-11 0h22", stroke=INK, stroke_width=3)]
    if piled:
        yield "More in the stack", disc("+1", 0, 0, 8.2, PAPER)


def _arrows(canvas: Canvas, arrows: Sequence[Arrow]) -> Iterator[Entry]:
    meanings = {side.colour: f"Attack by {side.short or side.name}" for side in canvas.board.sides}
    meanings |= {kind: capitalised(kind) for kind in ARROWS}
    for kind in dict.fromkeys(arrow.kind for arrow in arrows if arrow.kind in meanings):
        draw_arrow(sample := Element("g"), kind, [(-11, 0), (11, 0)], 0, 0.55)
        yield meanings[kind], [sample]


def _ground(canvas: Canvas, summary: Summary) -> Iterator[Entry]:
    for sign in sorted({sign_of(area) for area in canvas.shown if canvas.has(area.centre)} - {""}):
        yield capitalised(sign), [shape("path", d=SIGNS[sign], fill=GOLD, stroke=INK)]
    for line in canvas.board.lines:
        if line.label and any(canvas.has(point) for points in line.strokes for point in points):
            width, dashes = STROKES.get(line.kind, STROKES["road"])
            stroke(sample := Element("g"), "M-11 0h22", line.colour, width, stroke_dasharray=dashes)
            yield capitalised(line.label), [sample]
    land = [area for area in canvas.shown if not area.off_map and not canvas.board.traced]
    terrains = Counter(summary.terrain.get(area.id, (area.terrain, area.colour)) for area in land if area.terrain)
    for (name, colour), _ in terrains.most_common(MOST_TERRAINS) if len(terrains) > 1 else ():
        yield capitalised(name), [_swatch(colour, 1)]


def _swatch(colour: str, opacity: float) -> Element:
    return shape(
        "rect", x=-10, y=-6, width=20, height=12, fill=colour, fill_opacity=opacity, stroke=INK, stroke_width=0.6
    )

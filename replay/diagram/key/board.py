"""What the key of a board's map says."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from domain.prose import capitalised
from domain.view.captions import Arrow
from domain.view.scene import Summary
from replay.diagram.arrows import ARROWS
from replay.diagram.canvas import Canvas
from replay.diagram.counter_art import disc, mark_sign
from replay.diagram.counters import Stack
from replay.diagram.ground import SHADE, STROKES, front_of, holders
from replay.diagram.key.rows import LAND, Entry, arrow_sample, draw_rows, swatch
from replay.diagram.names import GOLD, SIGNS, sign_of
from replay.diagram.signs import WASH
from replay.diagram.svg import INK, PAPER, shape, stroke

MOST_TERRAINS = 6


def draw_key(
    layer: Element,
    canvas: Canvas,
    summary: Summary,
    washes: Mapping[str, str],
    arrows: Sequence[Arrow],
    stacks: Collection[Stack],
) -> int:
    """Draw the key below the map, and return its height."""
    entries = (
        *_sides(canvas, summary, washes),
        *_counters(canvas, stacks),
        *_arrows(canvas, arrows),
        *_ground(canvas, summary),
    )
    return draw_rows(layer, entries, canvas.width, canvas.height)


def _sides(canvas: Canvas, summary: Summary, washes: Mapping[str, str]) -> Iterator[Entry]:
    board, held = canvas.board, holders(canvas.board, summary)
    for side in board.sides:
        own, name = [area.id for area in canvas.shown if held.get(area.id) == side.seat], side.short or side.name
        if own:
            yield (
                f"{'Held' if summary.control else 'Occupied'} by {name}",
                [swatch(LAND, 1), swatch(side.colour, SHADE)],
            )
        if any(washes.get(area) == side.colour for area in own):
            yield "Newly taken", [swatch(LAND, 1), swatch(side.colour, SHADE + WASH * (1 - SHADE))]
    if front_of(board, summary.control):
        yield "Front", [shape("path", d="M-11 0h22", stroke=INK, stroke_width=3)]


def _counters(canvas: Canvas, stacks: Collection[Stack]) -> Iterator[Entry]:
    if any(stack.hidden for stack in stacks):
        yield "More in the stack", disc("+1", 0, 0, 8.2, PAPER)
    for mark in sorted({mark for stack in stacks for mark in stack.marks}):
        (sample := shape("g", transform="scale(0.16) translate(-50 -50)")).extend(mark_sign(canvas.board, mark))
        yield capitalised(mark), [sample]


def _arrows(canvas: Canvas, arrows: Sequence[Arrow]) -> Iterator[Entry]:
    meanings = {side.colour: f"Attack by {side.short or side.name}" for side in canvas.board.sides}
    meanings |= {kind: capitalised(kind) for kind in ARROWS}
    for kind in dict.fromkeys(arrow.kind for arrow in arrows if arrow.kind in meanings):
        yield meanings[kind], [arrow_sample(kind)]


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
        yield capitalised(name), [swatch(colour, 1)]

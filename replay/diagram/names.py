"""Letters a diagram's places, each where it is clear of counters, arrows and other names. The least are left out."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import dist
from xml.etree.ElementTree import Element

from domain.view.board import Area, Point
from domain.view.captions import Arrow
from replay.diagram.arrows import towards
from replay.diagram.canvas import Canvas
from replay.diagram.counters import Stack
from replay.diagram.lettering import Box, width_of
from replay.diagram.svg import INK, PAPER, add, path_through, stroke
from replay.views.names import title_of

LETTERING, GOLD = "#33291c", "#e0a400"
SIGNS = {"capital": "M0-8L2-2L8-2L3 2L5 8L0 4L-5 8L-3 2L-8-2L-2-2z", "objective": "M0-7L7 0L0 7L-7 0z"}
SIGN_WIDTH, SHAFT = 17, 9
GAPS = (0.1, 7, 14, 22)
"""How far a name may stand from its place. Only one that is needed goes beyond the first."""


def sign_of(area: Area) -> str:
    return next((landmark.kind for landmark in area.landmarks if landmark.kind in SIGNS), "")


def draw_names(layer: Element, canvas: Canvas, stacks: Mapping[str, Stack], arrows: Sequence[Arrow]) -> None:
    """Draw the names in order of need: the arrows' targets, the landmarks, the boxes, and where counters stand."""
    targets = {arrow.path[-1] for arrow in arrows if arrow.path}
    shafts = [box for arrow in arrows for box in _along(canvas.route(arrow.path))]
    taken = [stack.box for stack in stacks.values()]

    def need(area: Area) -> tuple[bool, ...]:
        return area.id in targets, bool(sign_of(area)), area.off_map, area.id in stacks

    for area in sorted((area for area in canvas.shown if canvas.has(area.centre)), key=need, reverse=True):
        sign, stack, needed = sign_of(area), stacks.get(area.id), any(need(area)[:2])
        size = 12 if sign else 10.5
        wordings, room = _wordings(canvas, area, stack, area.id in targets), SIGN_WIDTH * bool(sign)
        spot = stack.box if stack else Box.round(*canvas.at(area.centre), 5, 5)
        choices = [
            (words, box)
            for gap in (GAPS if needed else GAPS[:1])
            for words in wordings
            for box in _places(canvas, area, spot, width_of(words, size, bool(sign)) + room, gap, needed)
            if box.within(canvas.width, canvas.height)
        ]
        # A name stands in its own area if it can. Only one that is tied to its counters or by a line may stand outside.
        chosen = _first_clear((one for one in choices if canvas.is_in(area, one[1].centre)), [*taken, *shafts])
        if not chosen and (needed or stack):
            chosen = _first_clear(choices, [*taken, *shafts])
        # A name that is needed and cannot miss the arrows is lettered over them.
        if chosen := chosen or (_first_clear(choices, taken) if needed else None):
            words, box = chosen
            taken.append(box)
            if needed and not area.off_map:
                _draw_leader(layer, spot, box)
            _draw_name(layer, words, box, size, sign, spot.centre)


def _wordings(canvas: Canvas, area: Area, stack: Stack | None, aimed_at: bool) -> Collection[str]:
    """What an area may be lettered with, the fullest first."""
    if area.name:
        wordings = dict.fromkeys([title_of(area), area.name])
        if aimed_at or sign_of(area) or area.off_map:
            return wordings
        fitting = [words for words in wordings if width_of(words, 10.5) <= 1.15 * canvas.breadth(area)]
        return fitting or ([area.name] if stack else [area.number] if area.number else [])
    # The owner's map prints its own numbers, and on a fine grid they would hide the ground.
    numbered = not canvas.board.traced and width_of(area.label, 10.5) + 8 <= canvas.breadth(area)
    unnamed = [stack.unnamed] if stack and stack.unnamed else []
    return [area.label] if aimed_at or sign_of(area) else unnamed + [area.label] * numbered


def _places(canvas: Canvas, area: Area, spot: Box, width: float, gap: float, beside: bool) -> Iterator[Box]:
    """Where a name may stand, ``gap`` away from a spot, the best first: under, over, and perhaps ``beside`` it."""
    (x, y), width, height = spot.centre, width + 3, 14.5
    if area.off_map:
        yield Box.round(canvas.at(area.centre)[0], canvas.top_of(area) + 8.5, width, height)
    below, above = spot.bottom + gap + height / 2, spot.top - gap - height / 2
    right, left = spot.right + gap + width / 2, spot.left - gap - width / 2
    points = [(x + shift * width, level) for shift in (0, 0.3, -0.3) for level in (below, above)]
    if beside:
        points += [(side, level) for level in (y, below, above) for side in (right, left)]
    yield from (Box.round(*point, width, height) for point in points)


def _first_clear(choices: Iterable[tuple[str, Box]], taken: Sequence[Box]) -> tuple[str, Box] | None:
    return next((choice for choice in choices if not any(map(choice[1].meets, taken))), None)


def _along(points: Sequence[Point]) -> Iterator[Box]:
    """Small boxes that cover a line."""
    for start, end in pairwise(points):
        for length in range(0, round(dist(start, end)), SHAFT):
            yield Box.round(*towards(start, end, length), SHAFT, SHAFT)


def _draw_leader(layer: Element, spot: Box, name: Box) -> None:
    """Tie a name to its place, if it had to stand off."""
    end = name.nearest(spot.centre)
    if dist(start := spot.nearest(end), end) > 3:
        stroke(layer, path_through([start, end]), PAPER, 3, opacity=0.75)
        stroke(layer, path_through([start, end]), INK, 1)


def _draw_name(layer: Element, words: str, box: Box, size: float, sign: str, town: Point) -> None:
    """Draw a name, with its sign at the end that is nearer the town."""
    x, y = box.centre
    way = -1 if box.right < town[0] else 1
    lettering = add(layer, "g", font_size=size, font_weight="bold" if sign else "normal")
    place = {"x": x + way * SIGN_WIDTH / 2 * bool(sign), "y": y + 0.35 * size}
    add(lettering, "text", words, fill=PAPER, stroke=PAPER, stroke_width=2.5, opacity=0.75, **place)
    add(lettering, "text", words, fill=LETTERING, **place)
    if sign:
        end = x - way * (x - box.left - 9)
        add(layer, "path", d=SIGNS[sign], transform=f"translate({end:.1f} {y:.1f})", fill=GOLD, stroke=INK)

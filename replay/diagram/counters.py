"""Lays out a diagram's counters: side by side where there is room, and otherwise as a pile with a tally."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from math import ceil, hypot, sqrt
from typing import NamedTuple
from xml.etree.ElementTree import Element

from domain.view.board import Area, Board
from domain.view.scene import Piece
from replay.diagram.canvas import BOX_TITLE, Canvas
from replay.diagram.counter_art import card, disc, legible, pile_order, printing
from replay.diagram.lettering import LEAST_TYPE, Box
from replay.diagram.svg import PAPER, add
from replay.views.names import counter_of

TALLY = 8.2
"""The radius of the disc that counts the rest of a pile."""
NUDGES = sorted(product([step / 6 for step in range(-4, 5)], repeat=2), key=lambda nudge: hypot(*nudge))
"""In counters, the smallest first."""


class Stack(NamedTuple):
    box: Box
    unnamed: str
    """The top counter's name, if the counter is too small to bear it."""
    hidden: int
    marks: frozenset[str]
    """Those of the counters that are drawn."""


def draw_counters(
    layer: Element, canvas: Canvas, pieces: Mapping[str, Piece], lit: Collection[str]
) -> dict[str, Stack]:
    """Draw the pieces, with the ``lit`` ones out of their piles. Returns each area's stack as it was drawn."""
    stacks = defaultdict(list)
    shown = {area.id for area in canvas.shown if canvas.has(area.centre)}
    for name, piece in sorted(pieces.items(), key=lambda item: pile_order(*item)):
        if piece.at in shown:
            stacks[piece.at].append(name)
    drawn: dict[str, Stack] = {}
    for area, names in sorted(stacks.items(), key=lambda item: any(name in lit for name in item[1])):
        stack, taken = {name: pieces[name] for name in names}, [one.box for one in drawn.values()]
        drawn[area] = _draw_stack(layer, canvas, canvas.areas[area], stack, lit, taken)
    return drawn


def _draw_stack(
    layer: Element, canvas: Canvas, area: Area, stack: Mapping[str, Piece], lit: Collection[str], taken: Sequence[Box]
) -> Stack:
    board, spread = canvas.board, list(stack)
    side, columns = canvas.grid(area, len(stack))
    if not columns:
        spread = [name for name in stack if name in lit] or _tops(board, stack)
        columns = ceil(sqrt(len(spread)))
    hidden, (x, y) = len(stack) - len(spread), canvas.at(area.centre)
    across, down = side * columns, side * ceil(len(spread) / columns)
    reach = across + (2 * TALLY - 1) * bool(hidden)
    y += BOX_TITLE / 2 * area.off_map
    box = _settled(canvas, Box.round(x + (reach - across) / 2, y, reach, down), taken)
    left, top = box.left, box.top
    unnamed = ""
    for index, name in enumerate(spread):
        row, column = divmod(index, columns)
        place = f"translate({left + side * column:.1f} {top + side * row:.1f}) scale({side / 100:.3f})"
        group, piece, counter = add(layer, "g", transform=place), stack[name], counter_of(board, name, stack[name])
        add(group, "title", ", ".join([name, *piece.marks]))
        group.extend(card(board, counter.seat, counter.colour, lit=name in lit))
        least = 100 * LEAST_TYPE / side
        group.extend(legible(board, counter, piece, least) if canvas.page else printing(board, counter, piece))
        if not index and all(text.text != counter.label for text in group.iter("text")):
            unnamed = counter.label
    if hidden:
        layer.extend(disc(f"+{hidden}", box.right - TALLY, box.bottom - TALLY, TALLY, PAPER))
    return Stack(box, unnamed, hidden, frozenset(mark for name in spread for mark in stack[name].marks))


def _settled(canvas: Canvas, wanted: Box, taken: Sequence[Box]) -> Box:
    """Where a stack lies: moved in from an edge that would slice it, and a little aside if it would cover another."""
    width, height, (x, y) = wanted.right - wanted.left, wanted.bottom - wanted.top, wanted.centre
    places = [
        Box.round(
            max(min(x + across * canvas.counter, canvas.width - width / 2), width / 2),
            max(min(y + down * canvas.counter, canvas.height - height / 2), height / 2),
            width,
            height,
        )
        for across, down in NUDGES
    ]
    return next((box for box in places if not any(map(box.meets, taken))), places[0])


def _tops(board: Board, stack: Mapping[str, Piece]) -> list[str]:
    """The first counter of each side in a stack."""
    tops: dict[str, str] = {}
    for name, piece in stack.items():
        tops.setdefault(counter_of(board, name, piece).seat, name)
    return list(tops.values())

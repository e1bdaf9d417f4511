"""Lays out a diagram's counters: side by side where there is room, and otherwise as a pile with a tally."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import ceil, sqrt
from xml.etree.ElementTree import Element

from domain.view.board import Board
from domain.view.scene import Piece
from replay.diagram.canvas import BOX_TITLE, Canvas
from replay.diagram.counter_art import card, disc, pile_order, printing
from replay.diagram.svg import PAPER, add
from replay.views.names import counter_of


def draw_counters(
    layer: Element, canvas: Canvas, pieces: Mapping[str, Piece], lit: Collection[str]
) -> dict[str, float]:
    """Draw the pieces, with the ``lit`` ones out of their piles. Returns how far they reach below each centre."""
    stacks, shown, drops = defaultdict(list), {area.id for area in canvas.shown}, {}
    for name, piece in sorted(pieces.items(), key=lambda item: pile_order(*item)):
        if piece.at in shown:
            stacks[piece.at].append(name)
    for area, stack in sorted(stacks.items(), key=lambda item: any(name in lit for name in item[1])):
        side, columns = canvas.grid(canvas.areas[area], len(stack))
        spread = stack
        if not columns:
            spread = [name for name in stack if name in lit] or _tops(canvas.board, stack, pieces)
            columns = ceil(sqrt(len(spread)))
        drops[area] = side * ceil(len(spread) / columns) / 2
        x, y = canvas.at(canvas.areas[area].centre)
        y += BOX_TITLE / 2 * canvas.areas[area].off_map
        left, top = x - side * columns / 2, y - drops[area]
        for index, name in enumerate(spread):
            row, column = divmod(index, columns)
            place = f"translate({left + side * column:.1f} {top + side * row:.1f}) scale({side / 100:.3f})"
            group = add(layer, "g", transform=place)
            add(group, "title", ", ".join([name, *pieces[name].marks]))
            counter = counter_of(canvas.board, name, pieces[name])
            group.extend(card(canvas.board, counter.seat, counter.colour, lit=name in lit))
            group.extend(printing(canvas.board, counter, pieces[name]))
        if hidden := len(stack) - len(spread):
            layer.extend(disc(f"+{hidden}", left + side * columns + 5, y + drops[area] - 7, 8, PAPER))
    return drops


def _tops(board: Board, stack: Sequence[str], pieces: Mapping[str, Piece]) -> list[str]:
    """The first counter of each side in a stack."""
    tops: dict[str, str] = {}
    for name in stack:
        tops.setdefault(counter_of(board, name, pieces[name]).seat, name)
    return list(tops.values())

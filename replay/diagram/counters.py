"""The counters. A stack is spread out where the story is or there is room, and is a pile with a tally elsewhere."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import ceil, sqrt
from xml.etree.ElementTree import Element

from domain.view.board import Counter
from domain.view.scene import Piece
from replay.diagram.canvas import BOX_TITLE, INK, LIT, PAPER, Sheet, add, ink_on, stroke
from replay.diagram.symbols import BOXED, SILHOUETTES
from replay.views.names import counter_of

BADGES = {"fatigued": "#f2b21b", "isolated": "#16130f"}
WEAKENED = {"reduced", "cadre"}


def draw_counters(layer: Element, sheet: Sheet, pieces: Mapping[str, Piece], lit: Collection[str]) -> dict[str, float]:
    """Gives, for each area with counters, how far below its centre they reach."""
    stacks, shown, drops = defaultdict(list), {area.id for area in sheet.shown}, {}
    for name, piece in pieces.items():
        if piece.at in shown:
            stacks[piece.at].append(name)
    for area, stack in sorted(stacks.items(), key=lambda item: any(name in lit for name in item[1])):
        side, columns = sheet.grid(sheet.areas[area], len(stack))
        spread = stack
        if not columns:
            spread = [name for name in stack if name in lit] or _tops(sheet, stack, pieces)
            columns = ceil(sqrt(len(spread)))
        drops[area] = side * ceil(len(spread) / columns) / 2
        x, y = sheet.at(sheet.areas[area].centre)
        y += BOX_TITLE / 2 * sheet.areas[area].off_map
        left, top = x - side * columns / 2, y - drops[area]
        for index, name in enumerate(spread):
            row, column = divmod(index, columns)
            place = f"translate({left + side * column:.1f} {top + side * row:.1f}) scale({side / 100:.3f})"
            card = add(layer, "g", transform=place)
            add(card, "title", ", ".join([name, *pieces[name].marks]))
            counter = counter_of(sheet.board, name, pieces[name])
            _card(card, counter, square=counter.seat == sheet.board.sides[0].seat, lit=name in lit)
            _figures(card, counter, pieces[name])
        if hidden := len(stack) - len(spread):
            _disc(layer, f"+{hidden}", left + side * columns + 5, y + drops[area] - 7, 8, PAPER)
    return drops


def _tops(sheet: Sheet, stack: Sequence[str], pieces: Mapping[str, Piece]) -> list[str]:
    """One counter for each side that is there."""
    tops: dict[str, str] = {}
    for name in sorted(stack, key=lambda name: -len(pieces[name].face)):
        tops.setdefault(counter_of(sheet.board, name, pieces[name]).seat, name)
    return list(tops.values())


def _card(card: Element, counter: Counter, square: bool, lit: bool) -> None:
    """The first side's corners are square and the others' round, so that sides differ by more than colour."""
    edge, width = (LIT, 7) if lit else (INK, 3)
    corner, colour = 1 if square else 18, counter.colour
    add(card, "rect", x=6, y=7, width=94, height=94, rx=corner, opacity=0.4)
    add(card, "rect", x=3, y=3, width=94, height=94, rx=corner, fill=colour, stroke=edge, stroke_width=width)
    add(
        card, "text", counter.label, x=50, y=27, font_size=min(24, 135 / (len(counter.label) or 1)), fill=ink_on(colour)
    )
    if counter.symbol in SILHOUETTES:
        add(card, "path", d=SILHOUETTES[counter.symbol], fill=ink_on(colour))
        return
    add(card, "rect", x=25, y=31, width=50, height=27, fill=PAPER, stroke=INK, stroke_width=3)
    if counter.symbol in BOXED:
        stroke(card, BOXED[counter.symbol], INK, 3.5)
    else:
        add(card, "text", (counter.symbol or counter.label)[:3].upper(), x=50, y=53, font_size=23, fill=INK)


def _figures(card: Element, counter: Counter, piece: Piece) -> None:
    weakened = WEAKENED.intersection(piece.marks)
    if weakened:
        add(card, "rect", x=8, y=62, width=84, height=31, rx=12, fill=PAPER)
    size = min(34, 160 / (len(piece.face) or 1))
    add(card, "text", piece.face, x=50, y=90, font_size=size, fill=INK if weakened else ink_on(counter.colour))
    for index, mark in enumerate(mark for mark in piece.marks if mark not in WEAKENED):
        _disc(card, mark[:1].upper(), 86 - 72 * (index % 2), 45 - 26 * (index // 2), 14, BADGES.get(mark, PAPER))


def _disc(parent: Element, words: str, x: float, y: float, radius: float, colour: str) -> None:
    add(parent, "circle", cx=x, cy=y, r=radius, fill=colour, stroke=ink_on(colour), stroke_width=radius / 8)
    size = radius * (1.5 if len(words) == 1 else 1.15)
    add(parent, "text", words, x=x, y=y + 0.35 * size, font_size=size, fill=ink_on(colour))

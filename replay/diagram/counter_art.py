"""How a counter looks, as SVG shapes in a square of 100 units, and where it lies in a pile.

The reports draw these shapes and the viewer is sent them, so a counter is the same in both.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from domain.view.board import Board, Counter
from domain.view.scene import Piece
from replay.diagram.lettering import width_of
from replay.diagram.svg import INK, LIT, PAPER, ink_on, shape
from replay.diagram.symbols import BOXED, SILHOUETTES

NEUTRAL = "#7c7668"
"""The colour of a sample counter in the legend."""


def pile_order(name: str, piece: Piece) -> tuple[float, str]:
    """A sort key that puts the strongest piece first. Ties go by name, since a scene's pieces are in no fixed order."""
    return -piece.strength, name


def is_weakened(board: Board, piece: Piece) -> bool:
    return any(_weakens(board, mark) for mark in piece.marks)


def card(board: Board, seat: str, colour: str, *, lit: bool = False) -> list[Element]:
    """A blank counter. The first side's is square and the others' round, so that sides differ by more than colour."""
    return blank(colour, square=any(side.seat == seat for side in board.sides[:1]), lit=lit)


def blank(colour: str, *, square: bool, lit: bool = False) -> list[Element]:
    return _blank(colour, 1 if square else 24, lit)


def printing(board: Board, counter: Counter, piece: Piece, *, small: bool = False) -> list[Element]:
    """What is printed on the card. A ``small`` counter leaves out its name, to print the rest larger."""
    lift = f"translate(0 {-6 if small else -2})"
    shapes = [
        *_names(counter, bool(piece.face), small),
        *_symbol(counter, lift),
        *_figures(board, counter, piece, small),
    ]
    return [one for one in shapes if one.tag != "text" or one.text]


def legible(board: Board, counter: Counter, piece: Piece, least: float) -> list[Element]:
    """The printing for paper, with no type smaller than ``least``. What would not fit at that size is left off."""
    ink, banded = ink_on(counter.colour), bool(piece.face) and is_weakened(board, piece)
    marks = [mark for mark in piece.marks if not (banded and _weakens(board, mark))]
    roomy = bool(piece.face) and least <= 26
    shapes = [
        *_symbol(counter, f"translate(0 {-2 if roomy else -12})"),
        *([_band(61 if roomy else 54)] if banded else []),
    ]
    lines = [(piece.face or counter.label, 88, 34 if roomy else 42, INK if banded else ink)]
    for words, y, most, colour in lines + [(counter.label, 25, least, ink)] * roomy:
        if words and (size := min(max(most, least), 92 / width_of(words, 1, bold=True))) >= least:
            shapes.append(_text(words, 49.5, y, size, colour))
        elif words and width_of(words, least) <= 98:
            shapes.append(_text(words, 49.5, y, least, colour, font_weight="normal"))
    for mark, x in zip(marks, (98 - least / 1.5, 2 + least / 1.5), strict=False):
        shapes += _badge(board, mark, x, 44 if roomy else 2 + least / 1.5, least / 1.49)
    return [one for one in shapes if one.tag != "text" or float(one.attrib["font-size"]) >= least - 0.01]


def mark_sign(board: Board, mark: str) -> list[Element]:
    """A mark by itself, for the legend."""
    return [*_blank(NEUTRAL, 2), _band(62)] if _weakens(board, mark) else _badge(board, mark, 50, 50, 44)


def disc(words: str, x: float, y: float, radius: float, colour: str) -> list[Element]:
    """A letter or a short number in a circle."""
    size, ink = radius * (1.5 if len(words) == 1 else 1.15), ink_on(colour)
    circle = shape("circle", cx=x, cy=y, r=radius, fill=colour, stroke=ink, stroke_width=radius / 7)
    return [circle, _text(words, x, y + 0.35 * size, size, ink)]


def _blank(colour: str, corner: float, lit: bool = False) -> list[Element]:
    edge, width = (LIT, 8) if lit else (INK, 3)
    shadow = shape("rect", x=8, y=9, width=91, height=91, rx=corner, opacity=0.4)
    return [
        shadow,
        shape("rect", x=4, y=4, width=91, height=91, rx=corner, fill=colour, stroke=edge, stroke_width=width),
    ]


def _names(counter: Counter, has_figures: bool, small: bool) -> Iterator[Element]:
    """The echelon and the name. The name stands in place of missing figures, or on top, or else up the left edge."""
    ink, letters = ink_on(counter.colour), len(counter.label) or 1
    yield _text(counter.size, 50, 20, 17, ink) if small else _text(counter.size, 50, 23, 19, ink)
    if not has_figures:
        yield _text(counter.label, 49.5, 85, min(28, 145 / letters), ink)
    elif not small and not counter.size:
        yield _text(counter.label, 49.5, 23, min(20, 135 / letters), ink)
    elif not small:
        yield _text(counter.label, 19, 38, min(20, 80 / letters), ink, transform="rotate(-90 20 37)")


def _symbol(counter: Counter, transform: str) -> Iterator[Element]:
    """A silhouette, or a NATO box. An unknown symbol is a box with its first letters."""
    if counter.symbol in SILHOUETTES:
        yield shape("path", d=SILHOUETTES[counter.symbol], fill=ink_on(counter.colour), transform=transform)
        return
    yield shape("rect", x=25, y=31, width=50, height=27, fill=PAPER, stroke=INK, stroke_width=3, transform=transform)
    if counter.symbol in BOXED:
        yield shape("path", d=BOXED[counter.symbol], fill="none", stroke=INK, stroke_width=3.5, transform=transform)
    else:
        yield _text((counter.symbol or counter.label)[:3].upper(), 50, 52, 21, INK, transform=transform)


def _figures(board: Board, counter: Counter, piece: Piece, small: bool) -> Iterator[Element]:
    """The figures, on a pale band if the piece is weakened, and a badge for each other mark."""
    banded, letters = bool(piece.face) and is_weakened(board, piece), len(piece.face) or 1
    if banded:
        yield _band(56 if small else 61)
    size = min(46, 168 / letters) if small else min(36, 150 / letters)
    yield _text(piece.face, 49.5, 90, size, INK if banded else ink_on(counter.colour))
    for index, mark in enumerate(mark for mark in piece.marks if not (banded and _weakens(board, mark))):
        column, row = divmod(index, 2)
        yield from _badge(board, mark, 83 - 66 * column, 43 - 26 * row, 16 if small else 13)


def _weakens(board: Board, mark: str) -> bool:
    return mark in board.marks and board.marks[mark].weakened


def _band(top: float) -> Element:
    return shape("rect", x=7, y=top, width=85, height=93 - top, rx=12, fill=PAPER)


def _badge(board: Board, mark: str, x: float, y: float, radius: float) -> list[Element]:
    colour = board.marks[mark].colour if mark in board.marks else ""
    return disc(mark[:1].upper(), x, y, radius, colour or PAPER)


def _text(words: str, x: float, y: float, size: float, colour: str, **more: str) -> Element:
    return shape("text", words, x=x, y=y, font_size=size, fill=colour, **more)

"""The faces of counters and cards, drawn from their descriptions or cut down from their pictures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from textwrap import wrap
from xml.etree.ElementTree import Element, tostring

from PIL import Image, ImageColor

from domain.errors import UnusableInput, did_you_mean
from domain.prose import listed
from domain.spelling import spelt_as
from domain.table.opening import colours_of
from domain.view.board import Board, Counter, Mark
from domain.view.scene import Piece
from replay.aar.writers.images import drawn
from replay.diagram import counter_art
from replay.diagram.svg import INK, PAPER, add, ink_on, shape
from replay.diagram.symbols import BOXED, SILHOUETTES
from replay.pictures.raster import TILE, Raster, encode
from replay.pictures.sent import MOST_SHRUNK_PIXELS, opened, small_and_upright
from workers.kits.design import CounterDesign, Files, about_field, file_named

SYMBOLS = (*BOXED, *SILHOUETTES)
ECHELONS = ("•", "••", "•••", "I", "II", "III", "X", "XX", "XXX", "XXXX", "XXXXX")
COUNTER_PIXELS = 160
"""The side of a counter's stored picture, which stays sharp when a map is enlarged."""
CARD = (200, 280)
"""A card's size, where a counter is 100 square."""
SHEET_SIDE = 10
"""Faces are drawn this many across and down at once, since each drawing loads the fonts anew."""

_BACK = "back"
_BOARD = Board(sides=[], areas=[], lines=[], borders=[], counters={}, marks={_BACK: Mark(weakened=True)})


@dataclass(frozen=True)
class Look:
    """All that one face's art depends on, so that faces which look alike are made once."""

    card: bool
    file: str = ""
    counter: Counter | None = None
    text: str = ""
    back: bool = False
    square: bool = True


def side_of(design: CounterDesign, sides: Sequence[str]) -> str:
    side = spelt_as(design.side, sides) if design.side else ""
    if side is None:
        raise UnusableInput(f"There is no side '{design.side}'. Choose one of the game's, or leave it empty.")
    return side


def hex_colour(colour: str) -> str | None:
    """A colour such as ``#b52``, ``b8452f`` or ``light blue`` as ``#rrggbb``, if it is one."""
    plain = colour.replace(" ", "")
    for spelling in (plain, f"#{plain}"):
        try:
            return "#" + bytes(ImageColor.getrgb(spelling)[:3]).hex()
        except ValueError:
            continue
    return None


def art_of(
    designs: Sequence[CounterDesign], sides: Sequence[str], decks: Iterable[str], files: Files, field: str
) -> list[list[Raster]]:
    """Each counter's faces. One that begins in a deck is a card. ``field`` is the request's name for the list."""
    looks, cards = [], {deck.casefold() for deck in decks}
    for index, one in enumerate(designs):
        with about_field(f"{field}.{index}", f"The counter '{one.name}'"):
            looks.append(_looks(one, sides, files, card=one.at.casefold() in cards))
    rasters = _rasters([look for own in looks for look in own], files)
    return [[rasters[look] for look in own] for own in looks]


def _looks(design: CounterDesign, sides: Sequence[str], files: Files, *, card: bool) -> list[Look]:
    """Its front, and its back if it has one."""
    side = side_of(design, sides)
    usual = colours_of(sides).get(side, PAPER if card else counter_art.NEUTRAL)
    if not (colour := hex_colour(design.colour or usual)):
        raise UnusableInput(f"'{design.colour}' is no colour. Give a name such as olive, or a code such as #808000.")
    if design.symbol and design.symbol not in SYMBOLS:
        hint = did_you_mean(design.symbol, SYMBOLS) or f"There are {listed(SYMBOLS)}."
        raise UnusableInput(f"There is no symbol '{design.symbol}'. {hint}")
    for name in filter(None, (design.front_picture, design.back_picture)):
        file_named(files, name)
    counter = Counter(design.name, side, colour, design.symbol, design.size)
    faces = [(design.front_picture, design.front, False), (design.back_picture, design.back, True)]
    return [
        Look(card, file) if file else Look(card, "", counter, text, back, side not in sides[1:])
        for file, text, back in faces
        if file or text or not back
    ]


def _rasters(looks: Sequence[Look], files: Files) -> dict[Look, Raster]:
    distinct = dict.fromkeys(looks)
    made = {look: encode(_cut_down(look, files)) for look in distinct if look.file}
    for card in (False, True):
        alike = [look for look in distinct if not look.file and look.card == card]
        for start in range(0, len(alike), SHEET_SIDE**2):
            sheet = alike[start : start + SHEET_SIDE**2]
            made |= zip(sheet, map(encode, _drawn(sheet, CARD if card else (100, 100))), strict=True)
    return made


def _cut_down(look: Look, files: Files) -> Image.Image:
    with opened(files[look.file], look.file, MOST_SHRUNK_PIXELS) as picture:
        return small_and_upright(picture, look.file, TILE if look.card else COUNTER_PIXELS)


def _drawn(looks: Sequence[Look], size: tuple[int, int]) -> Iterator[Image.Image]:
    """The looks, drawn side by side on one sheet and then cut apart."""
    corners = [divmod(index, SHEET_SIDE) for index in range(len(looks))]
    rows, columns = corners[-1][0] + 1, min(len(looks), SHEET_SIDE)
    svg = shape("svg", xmlns="http://www.w3.org/2000/svg", width=columns * size[0], height=rows * size[1])
    for look, (row, column) in zip(looks, corners, strict=True):
        cell = add(svg, "svg", x=column * size[0], y=row * size[1], width=size[0], height=size[1])
        add(cell, "g", text_anchor="middle", font_weight="bold", stroke_linejoin="round").extend(_shapes(look))
    sheet = Image.open(BytesIO(drawn(tostring(svg, encoding="unicode"), COUNTER_PIXELS / 100)))
    wide, tall = sheet.width // columns, sheet.height // rows
    return (sheet.crop((column * wide, row * tall, (column + 1) * wide, (row + 1) * tall)) for row, column in corners)


def _shapes(look: Look) -> list[Element]:
    counter = look.counter
    assert counter, "a look has a file or a counter"
    if not look.card:
        piece = Piece("", [_BACK] * look.back, look.text)
        return [*counter_art.blank(counter.colour, square=look.square), *counter_art.printing(_BOARD, counter, piece)]
    (width, height), ink = CARD, ink_on(counter.colour)
    lines = [(line, 24) for line in wrap(counter.label, 13)] + [(line, 18) for line in wrap(look.text, 18)]
    top = height / 2 - 14 * len(lines) + 22
    return [
        shape("rect", x=2, y=2, width=width - 4, height=height - 4, rx=12, fill=counter.colour, stroke=INK),
        *(
            shape("text", line, x=width / 2, y=top + 28 * row, font_size=size, fill=ink)
            for row, (line, size) in enumerate(lines)
        ),
    ]

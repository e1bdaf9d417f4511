"""A run of positions as a looping GIF. It is painted directly, since rasterising a diagram for each frame is slow."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from domain.view.board import Board, Point
from domain.view.scene import Summary
from domain.view.surfaces import Tabletop
from replay.diagram.canvas import Canvas
from replay.diagram.ground import BEYOND, SEA, SHORE, front_of, holders
from replay.diagram.lettering import Box, font_of, width_of
from replay.diagram.names import sign_of
from replay.diagram.surface import Painter, Shade, Window, whole, window_on
from replay.diagram.svg import INK, PAPER
from replay.views.names import counter_of

WIDTH, BAND, LINE, TYPE = 640, 34, 26, 13
SMOOTH = 2
"""Shapes are painted this many times too large and then reduced, which softens their edges."""
MOST_FRAMES, MOST_BYTES, MOST_TRACKS = 24, 8_000_000, 16
BUSY = 40
"""How many spots pieces must have come to, for the loop to close in on them."""
STEP, PAUSE = 700, 2500
"""How long a frame is shown, and the last one, in milliseconds."""


class Frame(NamedTuple):
    title: str
    summary: Summary


def can_show(board: Board, frames: Sequence[Frame]) -> bool:
    return bool(board.areas or _main_surface(frames) or frames[-1].summary.tracks)


def animated(
    board: Board, painter: Painter, frames: Sequence[Frame], shades: Sequence[Shade] = (), most: int = MOST_FRAMES
) -> bytes:
    """A GIF of the first and last frames, and of as many between them as keep it short and small."""
    count = min(len(frames), most)
    chosen = [frames[round(step * (len(frames) - 1) / max(count - 1, 1))] for step in range(count)]
    paint = _painting(board, painter, chosen, shades)
    sheets = [_titled(paint(one.summary), one.title, step / count) for step, one in enumerate(chosen, 1)]
    # With one palette for all, a frame stores only the pixels that changed.
    sample = Image.new("RGB", (WIDTH, 2 * sheets[0].height))
    sample.paste(sheets[count // 2])
    sample.paste(sheets[-1], (0, sheets[0].height))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (sheet.quantize(palette=palette, dither=Image.Dither.NONE) for sheet in sheets)
    first.save(
        gif := BytesIO(), "GIF", save_all=True, append_images=rest, loop=0, duration=[*[STEP] * len(rest), PAUSE]
    )
    return gif.getvalue() if gif.tell() < MOST_BYTES else animated(board, painter, frames, shades, count // 2)


def _painting(
    board: Board, painter: Painter, frames: Sequence[Frame], shades: Sequence[Shade]
) -> Callable[[Summary], Image.Image]:
    if board.areas:
        return _BoardPainter(board, painter, frames).paint
    if surface := _main_surface(frames):
        window = _action([frame.summary.tabletop or Tabletop({}) for frame in frames], surface)
        return lambda summary: _keyed(painter.paint(summary.tabletop or Tabletop({}), window, WIDTH, shades), shades)
    names = list(frames[-1].summary.tracks)[:MOST_TRACKS]
    return lambda summary: _tracks(names, summary)


def _main_surface(frames: Sequence[Frame]) -> str:
    """The surface on which pieces stood in the most different spots, or else the first."""
    tables = [frame.summary.tabletop for frame in frames if frame.summary.tabletop]
    spots = dict.fromkeys((spot.surface, spot.x, spot.y) for table in tables for spot in table.spots.values())
    used = Counter(surface for surface, _, _ in spots)
    return max(tables[-1].surfaces if tables else (), key=lambda name: used[name], default="")


def _action(tables: Sequence[Tabletop], surface: str) -> Window:
    """The part of a surface to which pieces came, strays aside, or all of it if few came anywhere."""
    start, *later = ({(one.x, one.y) for one in table.spots.values() if one.surface == surface} for table in tables)
    came = {point for points in later for point in points} - start
    if len(came) < BUSY:
        return whole(tables[-1], surface)
    xs, ys = map(sorted, zip(*came, strict=True))
    stray = len(came) // 20
    return window_on(tables[-1], surface, [(xs[stray], ys[stray]), (xs[-1 - stray], ys[-1 - stray])], margin=3)


def _tracks(names: Sequence[str], summary: Summary) -> Image.Image:
    sheet = Image.new("RGB", (WIDTH, LINE * (len(names) + 1)), PAPER)
    for row, name in enumerate(names, 1):
        words = f"{name}: {summary.tracks.get(name, 0)}"
        ImageDraw.Draw(sheet).text((12, LINE * row), words, INK, font_of(16), anchor="lm")
    return sheet


def _keyed(picture: Image.Image, shades: Sequence[Shade]) -> Image.Image:
    """The picture over its key, which has two shades to a line."""
    rows = [shades[first : first + 2] for first in range(0, len(shades), 2)]
    sheet = Image.new("RGB", (WIDTH, picture.height + LINE * len(rows)))
    sheet.paste(picture)
    for number, row in enumerate(rows):
        _key_line(ImageDraw.Draw(sheet), picture.height + LINE * number, ((one.meaning, one.colour) for one in row))
    return sheet


def _key_line(pen: ImageDraw.ImageDraw, top: int, entries: Iterable[tuple[str, str]]) -> None:
    pen.rectangle((0, top, WIDTH, top + LINE), PAPER)
    x, y = 12.0, top + LINE / 2
    for words, colour in entries:
        pen.rectangle((x, y - 6, x + 12, y + 6), colour)
        pen.text((x + 18, y), words, INK, font_of(TYPE), "lm")
        x += 40 + width_of(words, TYPE)


def _titled(picture: Image.Image, title: str, share: float) -> Image.Image:
    """The picture under its title, and a bar that shows how far the loop has run."""
    sheet = Image.new("RGB", (WIDTH, BAND + picture.height), INK)
    sheet.paste(picture, (0, BAND))
    pen = ImageDraw.Draw(sheet)
    pen.text((12, BAND / 2 - 1), " ".join(title.split()), PAPER, font_of(17, bold=True), anchor="lm")
    pen.rectangle((0, BAND - 4, WIDTH * share, BAND - 1), "#e0a400")
    return sheet


class _BoardPainter:
    """Paints a board plainly enough to be taken in at a glance: who holds what, the front, and a block for a stack."""

    def __init__(self, board: Board, painter: Painter, frames: Sequence[Frame]) -> None:
        stood_in = {piece.at for frame in frames for piece in frame.summary.pieces.values()}
        crop = [area.id for area in board.areas if area.id in stood_in and not area.off_map and not board.scan]
        self._canvas, self._painter = Canvas(board, crop, WIDTH, page=True), painter
        self._colours = {side.seat: side.colour for side in board.sides}

    def paint(self, summary: Summary) -> Image.Image:
        canvas, held = self._canvas, holders(self._canvas.board, summary)
        sheet = Image.new("RGB", (SMOOTH * WIDTH, SMOOTH * (canvas.height + LINE)), SEA)
        if scan := canvas.board.scan:
            table = summary.tabletop or Tabletop({scan.name: scan})
            sheet.paste(self._painter.paint(table, canvas.window, sheet.width))
        pen = ImageDraw.Draw(sheet, "RGBA")
        for coast in canvas.land():
            pen.polygon([(SMOOTH * x, SMOOTH * y) for x, y in coast], BEYOND, SHORE)
        for area in canvas.shown:
            for ring in map(self._points, area.outline):
                if area.off_map or not canvas.board.traced:
                    pen.polygon(ring, summary.terrain.get(area.id, ("", area.colour))[1], "#9a8f76")
                if colour := self._colours.get(held.get(area.id, "")):
                    pen.polygon(ring, (*ImageColor.getrgb(colour)[:3], 100))
        for line in front_of(canvas.board, summary.control):
            pen.line(self._points(line), INK, 3 * SMOOTH, "curve")
        self._stacks(pen, summary)
        sheet = sheet.reduce(SMOOTH)
        self._letter(ImageDraw.Draw(sheet))
        return sheet

    def _points(self, line: Sequence[Point]) -> list[Point]:
        return [(SMOOTH * x, SMOOTH * y) for x, y in map(self._canvas.at, line)]

    def _stacks(self, pen: ImageDraw.ImageDraw, summary: Summary) -> None:
        canvas, side = self._canvas, SMOOTH * 0.5 * self._canvas.counter
        seats = {(one.at, counter_of(canvas.board, name, one).seat) for name, one in summary.pieces.items()}
        for area in canvas.shown:
            here = [colour for seat, colour in self._colours.items() if (area.id, seat) in seats]
            [(x, y)] = self._points([area.centre])
            for index, colour in enumerate(here):
                left = x + side * (index - len(here) / 2)
                pen.rectangle((left, y - side / 2, left + side, y + side / 2), colour, PAPER, SMOOTH)

    def _letter(self, pen: ImageDraw.ImageDraw) -> None:
        """Name the places that matter most, as far as there is room, and write the key."""
        canvas, taken = self._canvas, list[Box]()
        named = [area for area in canvas.shown if area.name]
        for area in [area for area in named if area.off_map or sign_of(area)] or named:
            x, y = canvas.at(area.centre)
            box = Box.round(x, y + canvas.counter / 4 + 10, width_of(area.name, TYPE), TYPE + 2)
            if box.within(WIDTH, canvas.height) and not any(map(box.meets, taken)):
                taken.append(box)
                pen.text(box.centre, area.name, INK, font_of(TYPE), "mm", stroke_width=2, stroke_fill=PAPER)
        _key_line(pen, canvas.height, ((side.name, side.colour) for side in canvas.board.sides))

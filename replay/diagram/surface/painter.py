"""Paints a window's boards and counters, as the viewer does."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from io import BytesIO
from math import cos, radians, sin
from textwrap import wrap
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

from domain.view import surfaces
from domain.view.surfaces import Face, Layer, Spot, Surface, Tabletop
from replay.commentary.cache import SizedCache
from replay.diagram.lettering import FONTS
from replay.diagram.surface.window import BLANK, Window, side_of, usual_side
from replay.diagram.svg import INK, PAPER
from replay.pictures.reading import Picture, scaled

FONT = FONTS / "DejaVuSans.ttf"
TABLE = "#d9d2c0"
LARGEST_PART = 2048
"""In painted pixels. A larger part of a piece is painted like a board: only where it shows, and unturned."""
PARTS_KEPT = 64 * 2**20
"""In bytes."""
LEAST_TYPE, LONGEST_LABEL = 4, 200
BLANK_TYPE, BOX_TYPE = 8, 20
SHADE, HALO = 0.5, (1.05, 0.75)
"""A shade's opacity, and its radii in counters. All the outer discs are laid first, so neighbours share the ground."""


class Shade(NamedTuple):
    """Some pieces round which the ground is tinted, and what the key calls them."""

    meaning: str
    colour: str
    pieces: frozenset[str]

    def points(self, table: Tabletop, window: Window) -> set[tuple[int, int]]:
        """Where its pieces stand in a window. One that its edge would cut is not painted, and so not shaded."""
        surface = table.surfaces.get(window.surface) or Surface(window.surface, 0, 0)
        return {
            (spot.x, spot.y)
            for piece in self.pieces
            if (spot := table.spots.get(piece)) and spot.surface == surface.name and window.holds((spot.x, spot.y))
            if not window.slices(surface, centre_of(surface, spot), side_of(table.faces[piece]))
        }


class Painter:
    """Paints with a game's ``pictures``. A piece whose pictures are missing is a blank counter with its name."""

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        self._pictures = pictures
        # No cache refers to the painter, so that their megabytes are freed as soon as it is dropped.
        self._board = lru_cache(maxsize=8)(partial(_open, pictures))
        self._parts: SizedCache[tuple[surfaces.Image, float, float], Image.Image] = SizedCache(PARTS_KEPT)
        self._last_ground: dict[tuple[tuple[Layer, ...], Window, int], Image.Image] = {}

    def paint(self, table: Tabletop, window: Window, width: int, shades: Sequence[Shade] = ()) -> Image.Image:
        surface = table.surfaces.get(window.surface) or Surface(window.surface, 0, 0)
        sheet = self._ground(tuple(surface.layers), window, width).copy()
        if shades:
            _paint_shades(sheet, table, window, shades)
        here = [(spot, table.faces[piece]) for piece, spot in table.spots.items() if spot.surface == surface.name]
        for spot, face in sorted(here, key=lambda pair: (pair[0].order, pair[0].height)):
            centre, side = centre_of(surface, spot), side_of(face)
            if window.holds(centre, side) and not window.slices(surface, centre, side):
                self._paint_face(sheet, window, face, centre)
        return sheet

    def _part(self, image: surfaces.Image, angle: float, scale: float) -> Image.Image:
        if (part := self._parts.get((image, angle, scale))) is None:
            part = _draw_part(self._pictures, image, angle, scale)
            self._parts.put((image, angle, scale), part, 4 * part.width * part.height)
        return part

    def _ground(self, layers: tuple[Layer, ...], window: Window, width: int) -> Image.Image:
        if kept := self._last_ground.get((layers, window, width)):
            return kept
        sheet = Image.new("RGB", (width, max(round(window.height * width / window.width), 1)), TABLE)
        for layer in layers:
            self._paint_layer(sheet, window, layer)
        self._last_ground = {(layers, window, width): sheet}
        return sheet

    def _paint_layer(self, sheet: Image.Image, window: Window, layer: Layer) -> None:
        scale = sheet.width / window.width
        x, y = (layer.x - window.left) * scale, (layer.y - window.top) * scale
        width, height = layer.width * scale, layer.height * scale
        left, top = max(round(x), 0), max(round(y), 0)
        right, bottom = min(round(x + width), sheet.width), min(round(y + height), sheet.height)
        if right <= left or bottom <= top:
            return
        if layer.picture not in self._pictures:
            sheet.paste(_colour(layer.colour, PAPER), (left, top, right, bottom))
            if layer.label and max(width, BOX_TYPE * scale) <= LARGEST_PART:
                heading = self._part(surfaces.Image(layer.width, BOX_TYPE, text=layer.label), 0, scale)
                sheet.paste(heading, (round(x), round(y)), heading)
            return
        picture = self._board(layer.picture)
        across, down = [(left - x) / width, (right - x) / width], [(top - y) / height, (bottom - y) / height]
        if layer.upside_down:
            across, down = [1 - across[1], 1 - across[0]], [1 - down[1], 1 - down[0]]
        wide, tall = picture.tiling.width, picture.tiling.height
        box = across[0] * wide, down[0] * tall, across[1] * wide, down[1] * tall
        part = picture.crop(box, (right - left, bottom - top)).rotate(180 * layer.upside_down)
        sheet.paste(part, (left, top), part)

    def _paint_face(self, sheet: Image.Image, window: Window, face: Face, centre: tuple[int, int]) -> None:
        scale, turn = sheet.width / window.width, radians(face.angle)
        images = [image for image in face.images if not image.picture or image.picture in self._pictures]
        pictured = any(image.picture for image in images) or (images and len(images) == len(face.images))
        for image in images if pictured else _blank(face.name):
            x = centre[0] + image.x * cos(turn) - image.y * sin(turn)
            y = centre[1] + image.x * sin(turn) + image.y * cos(turn)
            if max(image.width, image.height) * scale <= LARGEST_PART:
                part = self._part(image, face.angle + image.angle, scale)
                corner = (x - window.left) * scale - part.width / 2, (y - window.top) * scale - part.height / 2
                sheet.paste(part, (round(corner[0]), round(corner[1])), part)
            elif image.picture:
                left, top = round(x - image.width / 2), round(y - image.height / 2)
                self._paint_layer(sheet, window, Layer(left, top, image.width, image.height, image.picture))


def _open(pictures: Mapping[str, bytes], name: str) -> Picture:
    return Picture(BytesIO(pictures[name]))


def _draw_part(pictures: Mapping[str, bytes], image: surfaces.Image, angle: float, scale: float) -> Image.Image:
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    part = scaled(pictures[image.picture], size) if image.picture else _label(image, size)
    return part.rotate(-angle, Image.Resampling.BICUBIC, expand=True)


def _paint_shades(sheet: Image.Image, table: Tabletop, window: Window, shades: Sequence[Shade]) -> None:
    tint, scale = Image.new("RGBA", sheet.size), sheet.width / window.width
    pen, counter = ImageDraw.Draw(tint), usual_side(table, window.surface) * scale
    stood = [((*_colour(one.colour, INK)[:3], round(255 * SHADE)), one.points(table, window)) for one in shades]
    for radius in HALO:
        for colour, points in stood:
            for x, y in points:
                pen.circle(((x - window.left) * scale, (y - window.top) * scale), radius * counter, colour)
    sheet.paste(tint, mask=tint)


def centre_of(surface: Surface, spot: Spot) -> tuple[int, int]:
    """Where a piece is drawn, given its height in its stack."""
    height = 0 if spot.in_deck else spot.height
    return spot.x + height * surface.stack_step[0], spot.y + height * surface.stack_step[1]


def _blank(name: str) -> list[surfaces.Image]:
    lines = wrap(name, 9)[:4]
    card = [surfaces.Image(BLANK, BLANK, background=INK), surfaces.Image(BLANK - 2, BLANK - 2, background=PAPER)]
    rows = enumerate(lines, 1)
    return card + [surfaces.Image(BLANK - 4, BLANK_TYPE, y=10 * n - 5 * len(lines) - 5, text=line) for n, line in rows]


def _label(image: surfaces.Image, size: tuple[int, int]) -> Image.Image:
    label = Image.new("RGBA", size, _colour(image.background, "#0000"))
    if (text := " ".join(image.text[:LONGEST_LABEL].split())) and size[1] >= LEAST_TYPE:
        font = ImageFont.truetype(FONT, 0.9 * size[1])
        if (length := font.getlength(text)) > size[0]:
            font = ImageFont.truetype(FONT, max(font.size * size[0] / length, 1))
        ImageDraw.Draw(label).text((size[0] / 2, size[1] / 2), text, _colour(image.colour, INK), font, anchor="mm")
    return label


def _colour(name: str, otherwise: str) -> tuple[int, ...]:
    with suppress(ValueError):
        return ImageColor.getrgb(name)
    return ImageColor.getrgb(otherwise)

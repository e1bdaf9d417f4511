"""Reads a picture as a user sends it, and straightens a photograph by its four corners."""

from collections.abc import Sequence
from contextlib import suppress
from math import atan2, dist
from typing import IO

from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from domain.errors import UnusableInput
from replay.pictures.raster import MOST_PIXELS, check_size, in_colour

Corner = tuple[float, float]

LEAST_SIDE = 32
"""The shortest side of a straightened picture, in pixels."""


def upright(file: IO[bytes], name: str, most_pixels: int = MOST_PIXELS) -> Image.Image:
    """A PNG, JPEG or WebP, turned as its camera was held. Its size is checked before any pixel is decoded."""
    try:
        picture = _header(file)
        if picture.width * picture.height > most_pixels:
            raise UnusableInput(
                f"{name} is {picture.width:,} by {picture.height:,} pixels, and may have {most_pixels:,} in all. "
                "Scale it down."
            )
        check_size(*picture.size)
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
    except (UnusableInput, MemoryError):
        raise
    except Exception as fault:
        # A damaged file can make Pillow raise nearly anything.
        raise UnusableInput(f"{name} is not a whole PNG, JPEG or WebP. Save it as one of those.") from fault
    return picture if picture.mode in ("RGB", "RGBA") else in_colour(picture)


def straightened(picture: Image.Image, corners: Sequence[Corner]) -> Image.Image:
    """The part within four corners, given in any order, as a rectangle."""
    if not all(0 <= x <= picture.width and 0 <= y <= picture.height for x, y in corners):
        raise UnusableInput(f"A corner is off the picture, which is {picture.width} by {picture.height} pixels.")
    ring = _clockwise(corners)
    top, right, bottom, left = (dist(ring[side], ring[(side + 1) % 4]) for side in range(4))
    if min(top, right, bottom, left) < LEAST_SIDE or not _is_convex(ring):
        raise UnusableInput("Those four corners do not frame a map. Put one on each of its corners.")
    size = round((top + bottom) / 2), round((left + right) / 2)
    check_size(*size)
    return picture.transform(size, Image.Transform.PERSPECTIVE, _perspective(ring, *size), Image.Resampling.BICUBIC)


def _header(file: IO[bytes]) -> Image.Image:
    """``Image.open`` would apply Pillow's own limit on pixels, which is below a map's."""
    for reader in (PngImageFile, JpegImageFile, WebPImageFile):
        with suppress(SyntaxError):
            file.seek(0)
            return reader(file)
    raise ValueError("it is in another format")


def _clockwise(corners: Sequence[Corner]) -> list[Corner]:
    """The corners from the top left."""
    x, y = (sum(values) / 4 for values in zip(*corners, strict=True))
    ring = sorted(corners, key=lambda corner: atan2(corner[1] - y, corner[0] - x))
    first = ring.index(min(ring, key=sum))
    return ring[first:] + ring[:first]


def _is_convex(ring: Sequence[Corner]) -> bool:
    turns = ((ring[at - 2], ring[at - 1], ring[at]) for at in range(4))
    return all((b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0]) for a, b, c in turns)


def _perspective(ring: Sequence[Corner], width: int, height: int) -> tuple[float, ...]:
    """Pillow's eight coefficients, which take a pixel of the rectangle to its place among the corners."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = ring
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    g = (skew_x * (y3 - y2) - skew_y * (x3 - x2)) / determinant
    h = (skew_y * (x1 - x2) - skew_x * (y1 - y2)) / determinant
    return (
        *((x1 - x0 + g * x1) / width, (x3 - x0 + h * x3) / height, x0),
        *((y1 - y0 + g * y1) / width, (y3 - y0 + h * y3) / height, y0),
        *(g / width, h / height),
    )

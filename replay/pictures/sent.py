"""Reads a picture as a user sends it, and straightens a photograph by its four corners."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from math import atan2, dist
from typing import IO

from PIL import Image
from PIL.Image import Transpose

from domain.errors import UnusableInput
from replay.pictures.headers import check_pixels, header_of, orientation_of
from replay.pictures.raster import MOST_PIXELS, TILE, check_size, colour_mode, in_colour

Corner = tuple[float, float]

MOST_SHRUNK_PIXELS = 52_000_000
"""In a picture that is only kept small. It is enough for a telephone's 50-megapixel camera."""
LEAST_SIDE = 32
"""The shortest side of a straightened picture, in pixels."""
TURNS = {
    2: Transpose.FLIP_LEFT_RIGHT,
    3: Transpose.ROTATE_180,
    4: Transpose.FLIP_TOP_BOTTOM,
    5: Transpose.TRANSPOSE,
    6: Transpose.ROTATE_270,
    7: Transpose.TRANSVERSE,
    8: Transpose.ROTATE_90,
}
"""What sets a picture upright, by its EXIF orientation."""


@contextmanager
def opened(file: IO[bytes], name: str, most_pixels: int) -> Iterator[Image.Image]:
    """A PNG, JPEG or WebP of a size that may be decoded. Any fault in doing so is raised as ``UnusableInput``."""
    try:
        picture = header_of(file)
        check_pixels(picture, name, most_pixels)
        yield picture
    except (UnusableInput, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise UnusableInput(f"{name} has more pixels than a WebP may. Scale it down.") from None
    except Exception as fault:
        # A damaged file can make Pillow raise nearly anything.
        raise UnusableInput(f"{name} is not a whole PNG, JPEG or WebP. Save it as one of those.") from fault


def upright(file: IO[bytes], name: str) -> Image.Image:
    """A map's picture, turned as its camera was held. It keeps its mode, which may take less memory than colour."""
    with opened(file, name, MOST_PIXELS) as picture:
        picture.load()
        return _turned(picture, orientation_of(picture))


def small_and_upright(picture: Image.Image, longest: int) -> Image.Image:
    """A picture that was just ``opened``, upright and ``shrunk``. A JPEG is not even decoded at its full size."""
    picture.draft(None, (longest, longest))
    picture.load()
    return _turned(shrunk(picture, longest), orientation_of(picture))


def shrunk(picture: Image.Image, longest: int) -> Image.Image:
    """The picture in colour, with no side over ``longest``. It is converted in parts, so that no full copy is made."""
    width, height = picture.size
    factor = max(max(width, height) // max(longest, 2 * TILE), 1)
    reduced = Image.new(colour_mode(picture), (-(-width // factor), -(-height // factor)))
    step = factor * (TILE // factor)
    for left, top in product(range(0, width, step), range(0, height, step)):
        part = in_colour(picture.crop((left, top, min(left + step, width), min(top + step, height))))
        reduced.paste(part.reduce(factor), (left // factor, top // factor))
    scale = min(longest / max(width, height), 1)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    return reduced.resize(size, Image.Resampling.LANCZOS, (0, 0, width / factor, height / factor))


def _turned(picture: Image.Image, orientation: int) -> Image.Image:
    return picture.transpose(TURNS[orientation]) if orientation in TURNS else picture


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
    picture = picture if picture.mode in ("RGB", "RGBA") else in_colour(picture)
    return picture.transform(size, Image.Transform.PERSPECTIVE, _perspective(ring, *size), Image.Resampling.BICUBIC)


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

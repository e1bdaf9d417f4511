"""Reads a picture as a user sends it, and straightens a photograph by its four corners."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import atan2, ceil, dist, floor
from typing import IO

from PIL import Image
from PIL.Image import Transpose

from domain.errors import UnusableInput
from replay.pictures.headers import check_pixels, decoded, header_of, orientation_of
from replay.pictures.memory import SMALL
from replay.pictures.raster import (
    MOST_PIXELS,
    TILE,
    Box,
    Piecemeal,
    Pixels,
    assembled,
    check_size,
    colour_mode,
    in_colour,
)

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
LARGEST_PART = 4 * TILE**2
"""The most pixels of a photograph that are straightened at once."""
REACH = 3
"""How many pixels away resampling looks."""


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


def upright(file: IO[bytes], name: str) -> Pixels:
    """A map's picture, turned as its camera was held. It keeps its mode, which may take less memory than colour."""
    with opened(file, name, MOST_PIXELS) as picture:
        orientation = orientation_of(decoded(picture, name))
    if orientation not in TURNS:
        return picture
    is_sideways = orientation >= 5
    width, height = picture.size

    def crop(box: Box) -> Image.Image:
        left, top, right, bottom = (box[1], box[0], box[3], box[2]) if is_sideways else box
        if orientation in (2, 3, 7, 8):
            left, right = width - right, width - left
        if orientation in (3, 4, 6, 7):
            top, bottom = height - bottom, height - top
        return picture.crop((left, top, right, bottom)).transpose(TURNS[orientation])

    size = (height, width) if is_sideways else (width, height)
    return Piecemeal(*size, picture.has_transparency_data, crop)


def small_and_upright(picture: Image.Image, name: str, longest: int) -> Image.Image:
    """A picture that was just ``opened``, upright and ``shrunk``. A JPEG is not even decoded at its full size."""
    picture.draft(None, (longest, longest))
    small, orientation = shrunk(decoded(picture, name, SMALL), longest), orientation_of(picture)
    return small.transpose(TURNS[orientation]) if orientation in TURNS else small


def shrunk(picture: Pixels, longest: int) -> Image.Image:
    """The picture in colour, with no side over ``longest``. It is made in parts, to need no full-size copy."""
    width, height = picture.size
    scale = min(longest / max(width, height), 1)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    across, down = width / size[0], height / size[1]
    factor = max(max(width, height) // max(longest, 2 * TILE), 1)

    def part(box: Box) -> Image.Image:
        corners = (box[0] * across, box[1] * down), (min(box[2] * across, width), min(box[3] * down, height))
        left, top, right, bottom = _around(corners, REACH / scale + factor, picture)
        left, top = left - left % factor, top - top % factor
        reduced = in_colour(picture.crop((left, top, right, bottom))).reduce(factor)
        (x0, y0), (x1, y1) = (((x - left) / factor, (y - top) / factor) for x, y in corners)
        return reduced.resize((box[2] - box[0], box[3] - box[1]), Image.Resampling.LANCZOS, (x0, y0, x1, y1))

    return assembled(size, colour_mode(picture), part, ceil(2 * TILE * scale))


def _around(points: Sequence[Corner], margin: float, picture: Pixels) -> Box:
    """The part of a picture that holds the points, with a margin."""
    xs, ys = zip(*points, strict=True)
    left, top = (max(floor(min(values) - margin), 0) for values in (xs, ys))
    return left, top, min(ceil(max(xs) + margin), picture.width), min(ceil(max(ys) + margin), picture.height)


def straightened(picture: Pixels, corners: Sequence[Corner]) -> Pixels:
    """The part within four corners, given in any order, as a rectangle."""
    if not all(0 <= x <= picture.width and 0 <= y <= picture.height for x, y in corners):
        raise UnusableInput(f"A corner is off the picture, which is {picture.width} by {picture.height} pixels.")
    ring = _clockwise(corners)
    top, right, bottom, left = (dist(ring[side], ring[(side + 1) % 4]) for side in range(4))
    if min(top, right, bottom, left) < LEAST_SIDE or not _is_convex(ring):
        raise UnusableInput("Those four corners do not frame a map. Put one on each of its corners.")
    size = round((top + bottom) / 2), round((left + right) / 2)
    check_size(*size)
    return Piecemeal(*size, picture.has_transparency_data, partial(_straight_part, picture, _perspective(ring, *size)))


def _straight_part(picture: Pixels, perspective: Sequence[float], box: Box) -> Image.Image:
    left, top, right, bottom = box
    size = right - left, bottom - top
    a, b, c, d, e, f, g, h = perspective
    outermost = [(x, y, g * x + h * y + 1) for x in (left + 0.5, right - 0.5) for y in (top + 0.5, bottom - 0.5)]
    source = _around([((a * x + b * y + c) / w, (d * x + e * y + f) / w) for x, y, w in outermost], REACH, picture)
    x, y = source[:2]
    if (source[2] - x) * (source[3] - y) > LARGEST_PART:

        def quarter(part: Box) -> Image.Image:
            return _straight_part(picture, perspective, (left + part[0], top + part[1], left + part[2], top + part[3]))

        return assembled(size, colour_mode(picture), quarter, ceil(max(size) / 2))
    # The same perspective, from the corner of the box to that of its source.
    c, f, w = a * left + b * top + c, d * left + e * top + f, g * left + h * top + 1
    moved = [value / w for value in (a - x * g, b - x * h, c - x * w, d - y * g, e - y * h, f - y * w, g, h)]
    return in_colour(picture.crop(source)).transform(size, Image.Transform.PERSPECTIVE, moved, Image.Resampling.BICUBIC)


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

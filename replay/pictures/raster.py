"""A picture's stored file, and making one.

A picture that fits in one tile is a WebP. A larger one is a zip of WebP tiles, at full size (level 0) and at each half
size down to the one that fits in a tile. So it is cut once, and no reader ever decodes more of it than it shows.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from itertools import product
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from PIL import Image

from domain.errors import UnusableInput

TILE = 512
"""A tile's side, in pixels. Those at the right and bottom edges are smaller."""
MOST_PIXELS = 250_000_000
LONGEST_SIDE = 100_000
MEDIA_TYPE = "image/webp"
SIZE_MEMBER = "size"
"""The member of the zip that gives the whole picture's size, such as ``5340x5024``."""
LARGEST_LOSSLESS = 160 * 160
"""In pixels. Lossy WebP halves the resolution of colour, which blurs the small print on a counter."""
QUALITY = 85

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class Tile(NamedTuple):
    level: int
    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{self.level}/{self.column}/{self.row}"


@dataclass(frozen=True, slots=True)
class Tiling:
    """How a picture of this size is cut."""

    width: int
    height: int

    @property
    def overview(self) -> Tile:
        """The tile that shows the whole picture."""
        return Tile(((max(self.width, self.height) - 1) // TILE).bit_length(), 0, 0)

    def size(self, level: int) -> tuple[int, int]:
        return -(-self.width >> level), -(-self.height >> level)

    def tiles(self, level: int) -> Iterator[Tile]:
        columns, rows = (range(-(-side // TILE)) for side in self.size(level))
        return (Tile(level, column, row) for row, column in product(rows, columns))

    def box(self, tile: Tile) -> Box:
        """Where a tile lies, in its level's pixels."""
        width, height = self.size(tile.level)
        left, top = tile.column * TILE, tile.row * TILE
        return left, top, min(left + TILE, width), min(top + TILE, height)


@dataclass(frozen=True, slots=True)
class Raster:
    name: str
    """The SHA-256 of ``content``."""
    content: bytes
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Piecemeal:
    """An image whose parts are made as they are asked for, so that a map is turned or straightened with no copy."""

    width: int
    height: int
    has_transparency_data: bool
    crop: Callable[[Box], Image.Image]

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


Pixels = Image.Image | Piecemeal


def encode(image: Pixels) -> Raster:
    """An image as it is stored. Only its pixels are kept."""
    check_size(image.width, image.height)
    if max(image.size) > TILE:
        content = _tiled(image)
    else:
        whole = in_colour(image.crop((0, 0, *image.size)))
        content = webp(whole, lossless=image.width * image.height <= LARGEST_LOSSLESS)
    return Raster(sha256(content).hexdigest(), content, image.width, image.height)


def check_size(width: int, height: int) -> None:
    if not (0 < width * height <= MOST_PIXELS and max(width, height) <= LONGEST_SIDE):
        raise UnusableInput(
            f"A picture is {width:,} by {height:,} pixels. It may have from 1 to {MOST_PIXELS:,} in all, "
            f"and {LONGEST_SIDE:,} along a side."
        )


def assembled(size: tuple[int, int], mode: str, part: Callable[[Box], Image.Image], side: int = TILE) -> Image.Image:
    """An image that is put together from its square parts."""
    image = Image.new(mode, size)
    for top, left in product(range(0, image.height, side), range(0, image.width, side)):
        image.paste(part((left, top, min(left + side, image.width), min(top + side, image.height))), (left, top))
    return image


def _tiled(image: Pixels) -> bytes:
    tiling, file = Tiling(*image.size), BytesIO()
    encoded: dict[Tile, bytes] = {}
    _encode_tile(image, tiling.overview, encoded)
    with ZipFile(file, "w") as tiles:
        # A bare ZipInfo has no date, so the same image gives the same file.
        tiles.writestr(ZipInfo(SIZE_MEMBER), f"{tiling.width}x{tiling.height}")
        for level in range(tiling.overview.level + 1):
            for tile in tiling.tiles(level):
                tiles.writestr(ZipInfo(tile.name), encoded.pop(tile))
    return file.getvalue()


def _encode_tile(image: Pixels, tile: Tile, encoded: dict[Tile, bytes]) -> Image.Image:
    """Encode a tile and all under it, and give its pixels. Going depth first, it never holds a whole level."""

    def quarter(part: Box) -> Image.Image:
        under = Tile(tile.level - 1, 2 * tile.column + bool(part[0]), 2 * tile.row + bool(part[1]))
        return _encode_tile(image, under, encoded).reduce(2)

    left, top, right, bottom = box = Tiling(*image.size).box(tile)
    size = right - left, bottom - top
    pixels = assembled(size, colour_mode(image), quarter, TILE // 2) if tile.level else in_colour(image.crop(box))
    encoded[tile] = webp(pixels)
    return pixels


def colour_mode(image: Pixels) -> str:
    return "RGBA" if image.has_transparency_data else "RGB"


def in_colour(image: Image.Image) -> Image.Image:
    # Converting 16-bit grey would clip nearly every shade to white.
    return (image.point(lambda shade: shade / 256) if image.mode == "I;16" else image).convert(colour_mode(image))


def webp(image: Image.Image, *, lossless: bool = False) -> bytes:
    # Art of few colours is smaller when it is kept exactly.
    lossless = lossless or image.getcolors(256) is not None
    file = BytesIO()
    image.save(file, "WEBP", lossless=lossless, quality=25 if lossless else QUALITY, method=1)
    return file.getvalue()

"""A picture's stored file, and making one.

A picture that fits in one tile is a WebP. A larger one is a zip of WebP tiles, at full size (level 0) and at each half
size down to the one that fits in a tile. So it is cut once, and no reader ever decodes more of it than it shows.
"""

from collections.abc import Iterator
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


def encode(image: Image.Image) -> Raster:
    """An image as it is stored. Only its pixels are kept."""
    check_size(image.width, image.height)
    if max(image.size) > TILE:
        content = _tiled(image)
    else:
        content = webp(in_colour(image), lossless=image.width * image.height <= LARGEST_LOSSLESS)
    return Raster(sha256(content).hexdigest(), content, image.width, image.height)


def check_size(width: int, height: int) -> None:
    if not (0 < width * height <= MOST_PIXELS and max(width, height) <= LONGEST_SIDE):
        raise UnusableInput(
            f"A picture is {width:,} by {height:,} pixels. It may have from 1 to {MOST_PIXELS:,} in all, "
            f"and {LONGEST_SIDE:,} along a side."
        )


def _tiled(image: Image.Image) -> bytes:
    """The zip of tiles. Each is converted and halved by itself, so that no second copy of the image is made."""
    tiling, file = Tiling(*image.size), BytesIO()
    with ZipFile(file, "w") as tiles:
        # A bare ZipInfo has no date, so the same image gives the same file.
        tiles.writestr(ZipInfo(SIZE_MEMBER), f"{tiling.width}x{tiling.height}")
        for level in range(tiling.overview.level + 1):
            halved = Image.new(colour_mode(image), tiling.size(level + 1))
            for tile in tiling.tiles(level):
                part = in_colour(image.crop(tiling.box(tile)))
                tiles.writestr(ZipInfo(tile.name), webp(part))
                halved.paste(part.reduce(2), (tile.column * TILE // 2, tile.row * TILE // 2))
            image = halved
    return file.getvalue()


def colour_mode(image: Image.Image) -> str:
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

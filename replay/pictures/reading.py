"""Reads a picture's stored file: a tile, or any part of it at any scale."""

from io import BytesIO
from math import ceil, floor, log2
from typing import IO
from zipfile import ZipFile

from PIL import Image

from replay.pictures.raster import SIZE_MEMBER, TILE, Tile, Tiling


class Picture:
    """An open picture. Only the tiles that are asked for are read from its file."""

    def __init__(self, file: IO[bytes]) -> None:
        self.zip = ZipFile(file) if file.read(2) == b"PK" else None
        if self.zip:
            with self.zip.open(SIZE_MEMBER) as size:
                self.tiling = Tiling(*map(int, size.read(20).split(b"x")))
        else:
            file.seek(0)
            self._only_tile = file.read()
            self.tiling = Tiling(*opened(self._only_tile).size)

    def tile(self, tile: Tile) -> bytes:
        """A tile's WebP. Raises ``KeyError`` if the picture has no such tile."""
        return self.zip.read(tile.name) if self.zip else {Tile(0, 0, 0): self._only_tile}[tile]

    def crop(self, box: tuple[float, float, float, float], size: tuple[int, int]) -> Image.Image:
        """The part in ``box`` (left, top, right, bottom) as an RGBA image of ``size``. It is clear beyond the edges."""
        least, most = sorted([(box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1]])
        shrinking = max(least, most / 2)  # Or a squeezed picture could be decoded whole.
        level = min(floor(log2(max(shrinking, 1))), self.tiling.overview.level)
        left, top, right, bottom = (edge / 2**level for edge in box)
        x, y = floor(left), floor(top)
        part = Image.new("RGBA", (ceil(right) - x, ceil(bottom) - y))
        for tile in self.tiling.tiles(level):
            corner = tile.column * TILE - x, tile.row * TILE - y
            if -TILE < corner[0] < part.width and -TILE < corner[1] < part.height:
                part.paste(opened(self.tile(tile)), corner)
        return part.resize(size, Image.Resampling.LANCZOS, (left - x, top - y, right - x, bottom - y))


def opened(tile: bytes) -> Image.Image:
    return Image.open(BytesIO(tile), formats=["WEBP"])


def scaled(content: bytes, size: tuple[int, int]) -> Image.Image:
    """A whole stored picture as an RGBA image of ``size``."""
    picture = Picture(BytesIO(content))
    return picture.crop((0, 0, picture.tiling.width, picture.tiling.height), size)

"""Checks that a picture from outside is a file such as ``encode`` writes. The log has its hash, so it stays as is."""

from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_STORED

from domain.errors import UnusableInput
from replay.pictures.raster import SIZE_MEMBER, TILE, Tile, check_size
from replay.pictures.reading import Picture, opened

LARGEST_TILE = 5 * TILE**2
"""In bytes: more than its bare pixels would take."""


def check_picture(name: str, content: bytes, most_pixels: int) -> int:
    """Decode every tile, unless there are more than ``most_pixels``, and give the number of pixels."""
    if sha256(content).hexdigest() != name:
        raise UnusableInput("It does not have the SHA-256 that names it, so it was changed.")
    try:
        picture = Picture(BytesIO(content))
        tiling = picture.tiling
        check_size(tiling.width, tiling.height)
        if tiling.width * tiling.height > most_pixels:
            raise UnusableInput("With it, the pictures have more pixels than one game's may.")
        tiles = [tile for level in range(tiling.overview.level + 1) for tile in tiling.tiles(level)]
        _check_members(picture, tiles)
        for tile in tiles:
            _check_tile(picture.tile(tile), tiling.box(tile))
    except UnusableInput:
        raise
    except Exception as fault:
        # A damaged file can make Pillow or zipfile raise nearly anything.
        raise UnusableInput("It is not a picture as staffride stores one.") from fault
    return tiling.width * tiling.height


def _check_members(picture: Picture, tiles: list[Tile]) -> None:
    if picture.zip:
        members = picture.zip.infolist()
        if [member.filename for member in members] != [SIZE_MEMBER, *(tile.name for tile in tiles)]:
            raise ValueError("it holds other files than its tiles")
        if any(member.compress_type != ZIP_STORED for member in members):
            raise ValueError("a tile is compressed again")


def _check_tile(content: bytes, box: tuple[int, int, int, int]) -> None:
    left, top, right, bottom = box
    declared_length = int.from_bytes(content[4:8], "little") + 8
    with opened(content) as tile:
        if len(content) > min(declared_length, LARGEST_TILE) or tile.size != (right - left, bottom - top):
            raise ValueError("a tile has the wrong size")
        if getattr(tile, "is_animated", False) or tile.info.keys() & {"exif", "icc_profile", "xmp"}:
            raise ValueError("a tile holds more than pixels")
        tile.load()

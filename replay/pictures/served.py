"""Pictures as a page gets them: from the server in batches, or inside the one-file replay."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from typing import Any

from msgspec.json import encode

from replay.log.entry import Entry
from replay.log.files import open_file, pictures_of
from replay.log.store import Files
from replay.pictures.raster import Tiling
from replay.pictures.reading import Picture

DIGITS = 16
"""A request may name a picture by this many of its first digits."""
BATCH_BYTES = 8 * 2**20
EMBEDDED_BYTES = 24 * 2**20
"""The one-file replay leaves out fine tiles until its art takes no more than this, in base64."""

_HASH = re.compile(rb'"([0-9a-f]{64})"')


def named_by(entries: Iterable[Entry], pictures: Iterable[str]) -> list[str]:
    """Those of the pictures whose names these events hold, sorted."""
    return named_in((entry.data for entry in entries), pictures)


def named_in(values: Iterable[object], pictures: Iterable[str]) -> list[str]:
    if not (names := set(pictures)):
        return []
    return sorted(names & {found.decode() for value in values for found in _HASH.findall(encode(value))})


def batch(files: Files, game: str, beginnings: Sequence[str]) -> dict[str, Any]:
    """The overviews of a game's pictures whose names begin so. ``more`` says that some are left for another batch."""
    wanted = {beginning[:DIGITS] for beginning in beginnings}
    names = [name for name in pictures_of(files, game) if name[:DIGITS] in wanted]
    overviews, size = {}, 0
    for name in names:
        overviews[name] = _overview(Picture(open_file(files, name)))
        size += len(overviews[name]["content"])
        if size > BATCH_BYTES:
            break
    return {"pictures": overviews, "more": len(overviews) < len(names)}


def embedded(pictures: Mapping[str, bytes], names: Iterable[str], most_bytes: int = EMBEDDED_BYTES) -> dict[str, Any]:
    """Every overview, and as many levels of tiles as there is room for. ``finest`` is a picture's finest level."""
    found: dict[str, dict[str, Any]] = {}
    levels: list[tuple[tuple[int, int], str, int, int]] = []
    for name in names:
        picture = Picture(BytesIO(pictures[name]))
        found[name] = _overview(picture) | {"finest": picture.tiling.overview.level, "tiles": {}}
        for level in range(picture.tiling.overview.level):
            size = sum(len(picture.tile(tile)) for tile in picture.tiling.tiles(level)) * 4 // 3
            levels.append((_priority(picture.tiling, level), name, level, size))
    room = most_bytes - sum(len(one["content"]) for one in found.values())
    for _, name, level, size in sorted(levels):
        if size <= room and level == found[name]["finest"] - 1:
            room -= size
            picture = Picture(BytesIO(pictures[name]))
            found[name]["tiles"] |= {tile.name: _base64(picture.tile(tile)) for tile in picture.tiling.tiles(level)}
            found[name]["finest"] = level
    return found


def _priority(tiling: Tiling, level: int) -> tuple[int, int]:
    """Coarse levels come first, and among equals the largest picture, which is likely the map that is played on."""
    return -level, -tiling.width * tiling.height


def _overview(picture: Picture) -> dict[str, Any]:
    tiling = picture.tiling
    content = _base64(picture.tile(tiling.overview))
    return {"width": tiling.width, "height": tiling.height, "level": tiling.overview.level, "content": content}


def _base64(content: bytes) -> str:
    return b64encode(content).decode()

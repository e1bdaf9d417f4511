"""A record with the files that go beside it: an open table's map, and the photographs among its notes."""

from base64 import b64decode
from io import BytesIO

from PIL import Image

from domain.game import TypesSetup
from domain.owners_map import kit_of
from domain.view.surfaces import Surface, Tabletop
from replay.diagram.surface.painter import Painter
from replay.diagram.surface.window import Window
from replay.export.record.notes import RecordNotes, photographs
from replay.export.record.text import write_record
from replay.log.archive import Archive
from replay.log.codec import edition_of
from replay.pictures.memory import make_room
from replay.pictures.raster import TILE, Box, assembled, check_size, webp
from replay.projection.fold import walk

LONGEST_WEBP = 16_383
"""The format's own limit on a side, in pixels."""
LARGEST_WEBP, ENCODING_BYTES = 64_000_000, 24
"""A larger map is written as a PNG, since the encoder of WebP may take this many bytes for each pixel."""


def record_with_files(archive: Archive) -> tuple[str, dict[str, bytes]]:
    """The record's text, and each file that it names."""
    remarks = RecordNotes.of(archive)
    files = {name: b64decode(remark.data["content"]) for name, remark in photographs(remarks.held).items()}
    if not (surface := _map_of(archive)):
        return write_record(archive, remarks=remarks), files
    name, content = _map_file(surface, archive)
    return write_record(archive, name, remarks), {name: content, **files}


def _map_of(archive: Archive) -> Surface | None:
    edition = edition_of(archive.entries[0])
    if edition.game.about.has.table_side and (kit := kit_of(edition.setup.data)):
        return kit.surfaces[0]
    if not (edition.playable and isinstance(edition.rules, TypesSetup) and edition.rules.typed_setup().has_map):
        return None
    tables = (match.summary().tabletop for _, _, match in walk(archive.entries))
    return next((surface for table in tables if table for surface in table.surfaces.values()), None)


def _map_file(surface: Surface, archive: Archive) -> tuple[str, bytes]:
    painter, table = Painter(archive.pictures), Tabletop({surface.name: surface})

    def part(box: Box) -> Image.Image:
        left, top, right, bottom = box
        return painter.paint(table, Window(surface.name, left, top, right - left, bottom - top), right - left)

    size, pixels = (surface.width, surface.height), surface.width * surface.height
    check_size(*size)
    is_webp = max(size) <= LONGEST_WEBP and pixels <= LARGEST_WEBP
    make_room("The map", pixels * (ENCODING_BYTES if is_webp else 4))
    picture = assembled(size, "RGB", part, 2 * TILE)
    if is_webp:
        return "map.webp", webp(picture)
    picture.save(file := BytesIO(), "PNG", compress_level=1)
    return "map.png", file.getvalue()

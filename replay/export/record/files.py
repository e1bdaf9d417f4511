"""A record with the files that go beside it: an open table's map, and the photographs among its notes."""

from base64 import b64decode
from io import BytesIO

from domain.game import TypesSetup
from domain.owners_map import kit_of
from domain.view.surfaces import Surface, Tabletop
from replay.diagram.surface.painter import Painter
from replay.diagram.surface.window import Window
from replay.export.record.notes import RecordNotes, photographs
from replay.export.record.text import write_record
from replay.log.archive import Archive
from replay.log.codec import edition_of
from replay.pictures.raster import webp
from replay.projection.fold import walk

LONGEST_WEBP = 16_383
"""The format's own limit on a side, in pixels."""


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
    whole = Window(surface.name, 0, 0, surface.width, surface.height)
    picture = Painter(archive.pictures).paint(Tabletop({surface.name: surface}), whole, surface.width)
    if max(picture.size) <= LONGEST_WEBP:
        return "map.webp", webp(picture)
    picture.save(file := BytesIO(), "PNG", compress_level=1)
    return "map.png", file.getvalue()

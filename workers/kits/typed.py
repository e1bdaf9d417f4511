"""What a typed record's headers and files give: an open table's kit, and the photographs among its notes."""

from base64 import b64encode
from typing import Any

from domain.errors import UnusableInput
from domain.record import Headers, Note, RecordError
from domain.table.kit import Kit
from domain.table.typed_kit import MAP
from domain.view.places import Layout
from replay.commentary.pictures import MOST_SENT_BYTES, reencoded
from replay.pictures.sent import upright
from workers.importers.beside import Beside, open_beside
from workers.kits.maps import Pictures, surface_of

SetUp = tuple[Kit, Pictures]


def kit_of(headers: Headers, beside: Beside) -> SetUp:
    """Raises ``RecordError``."""
    pictures: Pictures = {}
    surfaces = []
    if headers.map:
        try:
            with open_beside(beside, headers.map) as file:
                surfaces.append(surface_of(MAP, upright(file, headers.map), Layout(), pictures))
        except UnusableInput as fault:
            raise RecordError(headers.map_line, str(fault)) from None
    return Kit(headers.name, headers.sides, surfaces), pictures


def photograph_of(note: Note, beside: Beside) -> dict[str, Any]:
    """A picture's part of its note's data. Raises ``UnusableInput``."""
    with open_beside(beside, note.file) as file:
        content, media_type = reencoded(file.read(MOST_SENT_BYTES + 1))
    return {"content": b64encode(content).decode(), "media_type": media_type}

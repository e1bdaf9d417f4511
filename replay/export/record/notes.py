"""The commentary as a record's notes."""

import re

from domain.record import Note
from domain.record.tags import KINDS, drawing_words, view_words
from replay.commentary.current import Remark, current, has_ended
from replay.export.record.outline import Outline
from replay.log.archive import Archive

_BATTLE = re.compile(r"(?<=^battle-)[0-9]{1,9}$")
"""The one id of a report's paragraph that holds a position."""


def remarks_in(archive: Archive) -> list[Remark]:
    """The remarks that a record can hold. Private ones go only into a record that says whose view it is."""
    remarks = [remark for remark in current(archive.commentary) if remark.kind in KINDS]
    if archive.view or not any(remark.private for remark in remarks) or has_ended(archive.entries):
        return remarks
    return [remark for remark in remarks if not remark.private]


def notes_by_step(archive: Archive, remarks: list[Remark], outline: Outline) -> list[list[Note]]:
    notes: list[list[Note]] = [[] for _ in outline.steps]
    for remark in remarks:
        if remark.kind in ("title", "introduction"):
            step, after = 0, 0
        elif remark.kind in ("conclusion", "paragraph"):
            step, after = outline.playable - 1, 0
        else:
            step, after = outline.place(remark.at)
        paragraph = _BATTLE.sub(lambda at: str(outline.position(int(at[0]))), remark.data.get("id", ""))
        private_to = remark.author if remark.private and archive.view else ""
        notes[step].append(Note(_words(remark), remark.data.get("mark", ""), remark.kind, after, paragraph, private_to))
    return notes


def _words(remark: Remark) -> str:
    match remark.kind:
        case "drawing":
            return drawing_words(remark.data)
        case "view":
            return view_words(remark.data)
        case "bookmark" | "turn":
            return str(remark.data["label"])
    return str(remark.data["text"])

"""The commentary as a record's notes."""

from dataclasses import dataclass

from domain.record import Note
from domain.record.tags import KINDS, drawing_words, view_words
from replay.aar.paragraph_ids import renumbered
from replay.commentary.current import Remark, current, has_ended
from replay.export.record.outline import Outline
from replay.log.archive import Archive
from replay.log.codec import edition_of


@dataclass(frozen=True)
class RecordNotes:
    """What a record holds of a game's commentary."""

    every: list[Remark]
    held: list[Remark]
    """Those that become its notes. Private ones go only into a record that says whose view it is."""

    @classmethod
    def of(cls, archive: Archive) -> "RecordNotes":
        # A refereed game's record is always one file.
        kinds = KINDS if edition_of(archive.entries[0]).game.about.has.surfaces else set(KINDS) - {"picture"}
        every = current(archive.commentary)
        held = [remark for remark in every if remark.kind in kinds]
        if archive.view or not any(remark.private for remark in held) or has_ended(archive.entries):
            return cls(every, held)
        return cls(every, [remark for remark in held if not remark.private])

    @property
    def annotator(self) -> str:
        """The ``Annotator:`` header. It signs every note, so there is none if they are by several people."""
        names = {remark.name for remark in [one for one in self.held if not one.private] or self.every}
        return names.pop() if len(names) == 1 else ""

    @property
    def date(self) -> str:
        return next((one.data["text"] for one in reversed(self.every) if one.kind == "date" and not one.private), "")


def notes_by_step(archive: Archive, remarks: list[Remark], outline: Outline) -> list[list[Note]]:
    notes: list[list[Note]] = [[] for _ in outline.steps]
    files = {remark.number: name for name, remark in photographs(remarks).items()}
    for remark in remarks:
        if remark.kind in ("title", "introduction", "plan"):
            step, after = 0, 0
        elif remark.kind in ("conclusion", "paragraph", "postmortem"):
            step, after = outline.playable - 1, 0
        else:
            step, after = outline.place(remark.at)
        paragraph = renumbered(remark.data.get("id", ""), outline.position)
        private_to = remark.author if remark.private and archive.view else ""
        mark, file = remark.data.get("mark", ""), files.get(remark.number, "")
        notes[step].append(Note(_words(remark), mark, remark.kind, after, paragraph, private_to, file=file))
    return notes


def photographs(remarks: list[Remark]) -> dict[str, Remark]:
    """The pictures among the remarks, by the names of their files."""
    pictures = enumerate((remark for remark in remarks if remark.kind == "picture"), 1)
    return {f"picture-{n}.{'png' if one.data['media_type'] == 'image/png' else 'jpg'}": one for n, one in pictures}


def _words(remark: Remark) -> str:
    match remark.kind:
        case "drawing":
            return drawing_words(remark.data)
        case "view":
            return view_words(remark.data)
        case "picture":
            return str(remark.data["caption"])
        case "bookmark" | "turn":
            return str(remark.data["label"])
    return str(remark.data["text"])

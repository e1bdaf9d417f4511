"""A draft that the server publishes. It may show a signed note only as its writer now has it."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from domain.errors import UnusableInput
from domain.record.model import quoted
from replay.aar.draft.reading import Reference, parts_of
from replay.aar.draft.setting import Draft
from replay.aar.options import ReportOptions
from replay.aar.writers.draft import write
from replay.document import Aside, Block, Document


def check_signed_notes(draft: Draft) -> None:
    """Raise ``UnusableInput`` if a signed note is not one of the game's public notes, word for word."""
    written = _signed_notes(draft)
    for part in draft.parts:
        if isinstance(part, Aside) and _words(part) not in written:
            raise UnusableInput(
                f"The draft's note by {quoted(part.author)} that ends {quoted(_words(part)[-40:])} is no public note "
                "of this game. A signed note is published only as its writer has it. Put it back, or take off the "
                "name. To change your own, make the same change to it in the Notes tab."
            )


def without_retracted(draft: Draft) -> Draft:
    """The draft without the signed notes that were since edited or withdrawn, or the figures that are gone."""
    written = _signed_notes(draft)

    def stands(part: Block | Reference) -> bool:
        if isinstance(part, Reference):
            return part.name in draft.figures
        return not isinstance(part, Aside) or _words(part) in written

    return replace(draft, parts=list(filter(stands, draft.parts)))


def _signed_notes(draft: Draft) -> set[str]:
    """The report's notes, as they are read back from a draft that nobody has edited."""
    notes = Document("", "", [block for block in draft.generated.blocks if isinstance(block, Aside)])
    [text] = write(notes, draft.archive, ReportOptions()).values()
    return {_words(part) for part in parts_of(text.decode()) if isinstance(part, Aside)}


def _words(note: Aside) -> str:
    """A note's name, words and links in one line, since an editor may wrap its lines again."""
    return " ".join(" ".join(_strings(msgspec.to_builtins(note))).split())


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)

"""What a game's record lacks, in sentences for whoever asked for it."""

from collections.abc import Iterator

from config.games import differences
from domain.owners_map import kit_of
from domain.prose import counted
from domain.record.model import NOTES_AUTHOR
from domain.seating.disputes.facts import Challenged, Concluded, Proposed, Rewound
from domain.seating.standing_orders import StandingChanged
from replay.commentary.current import SINGLE
from replay.export.record.notes import RecordNotes, photographs
from replay.export.record.outline import Outline
from replay.log.archive import Archive
from replay.log.codec import edition_of


def left_out(archive: Archive) -> list[str]:
    """Sentences that say what the record lacks. They count only what is in ``archive``, so betray nothing hidden."""
    remarks = RecordNotes.of(archive)
    outline = Outline.of(archive.entries, remarks.held)
    sentences = []
    if unplayed := len(outline.steps) - outline.playable:
        sentences.append(
            f"The record reads back only as far as position {outline.steps[outline.playable - 1][-1].position} of "
            f"{len(archive.entries)}, since what follows rests on a secret throw that this copy does not hold. "
            f"It gives the other {counted(unplayed, 'line')} of play, and any notes on them, as remarks."
        )
    if lacking := list(_lacking(archive, remarks, outline)):
        sentences.append(f"Left out of the record, and kept in the archive: {'; '.join(lacking)}.")
    kept = {0, *outline.positions}
    if moved := sum(remark.at not in kept for remark in remarks.held if remark.kind not in SINGLE):
        sentences.append(f"Moved to the event before, since the record lacks its own: {counted(moved, 'note')}.")
    return sentences


def _lacking(archive: Archive, remarks: RecordNotes, outline: Outline) -> Iterator[str]:
    log, kept = archive.entries, set(outline.positions)
    unwritten = [entry.type for entry in log if entry.position not in kept]
    for noun, count in {
        "picture": sum(remark.kind == "picture" for remark in remarks.every) - len(photographs(remarks.held)),
        "dispute": unwritten.count(Challenged.name),
        "proposal": unwritten.count(Proposed.name),
        "taken-back line": unwritten.count(Rewound.name),
    }.items():
        if count:
            yield counted(count, noun)
    edition = edition_of(log[0])
    setup, has_rules = edition.setup, edition.game.about.has.rules
    for what, present in {
        "that silence ended the game": Concluded.name in unwritten,
        "standing orders": StandingChanged.name in unwritten,
        "the consent to waive a rule": any(entry.waived for entry in log),
        "the owner's values": has_rules and differences(setup.game, setup.data),
        "the owner's map": has_rules and not edition.game.about.has.table_side and kit_of(setup.data),
        "who wrote each note": not remarks.annotator
        and any(remark.author != NOTES_AUTHOR and not remark.private for remark in remarks.held),
        "times": any(entry.time for entry in log),
        "dice proofs": any(entry.data.get("link") for entry in log),
    }.items():
        if present:
            yield what

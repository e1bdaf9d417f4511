"""The checks that a soak makes on a finished game's log."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from domain.match import Edition, Match
from replay.audit import audit
from replay.export.record import write_record
from replay.log.archive_file import read_archive, write_archive
from replay.log.codec import edition_of
from replay.log.entry import Entry
from replay.log.verify import BrokenLog
from replay.projection.fold import WholeLog, freeze, match_at, thaw, walk
from replay.projection.untrusted import check
from workers.importers.record import transcribe
from workers.soak.witness import Breach, Played, fingerprint

REBUILDS = 12
"""How many positions are rebuilt from nothing. To do them all would take the square of a game's length."""
SNAPSHOT_EVERY = 10


def walking_gives_the_live_state(played: Played) -> None:
    for entry, _, match in walk(played.archive.entries):
        _compare(played, entry.position, match, "walking")


def rebuilding_gives_the_live_state(played: Played) -> None:
    log = played.archive.entries
    for position in [1, *Random(played.archive.id).sample(range(1, len(log)), min(REBUILDS, len(log) - 1)), len(log)]:
        _compare(played, position, match_at(WholeLog(log), position), "rebuilding")


def snapshots_give_the_live_state_both_ways(played: Played) -> None:
    log = played.archive.entries
    history = _Snapshots(log, edition_of(log[0]))
    positions = range(1, len(log) + 1)
    for position in positions:
        match = match_at(history, position)
        _compare(played, position, match, "stepping forwards by snapshots")
        if position % SNAPSHOT_EVERY == 0:
            history.kept[position] = freeze(match)
    for position in reversed(positions):
        _compare(played, position, match_at(history, position), "stepping backwards by snapshots")


def the_log_verifies(played: Played) -> None:
    try:
        check(played.archive.entries)
    except BrokenLog as broken:
        raise Breach(broken.position, f"the log does not verify: {broken}") from None


def the_audit_agrees(played: Played) -> None:
    report = audit(played.archive.entries)
    if report.error or report.differences:
        raise Breach(len(played.live), f"the audit disagrees: {report.error or report.differences[0]}")


def the_archive_reads_back(played: Played) -> None:
    raw = write_archive(played.archive)
    if write_archive(read_archive(raw)) != raw:
        raise Breach(len(played.live), "the archive does not read back to the same bytes")


def the_record_reads_back(played: Played) -> None:
    log, text = played.archive.entries, write_record(played.archive)
    transcript = transcribe(text.encode())
    if transcript.error or transcript.archive is None:
        raise Breach(len(log), f"the exported record is refused: {transcript.error}")
    if _last_state(transcript.archive.entries) != _last_state(log):
        raise Breach(len(log), "the exported record gives another state")
    if write_record(transcript.archive) != text:
        raise Breach(len(log), "the exported record does not read back to the same text")


def _compare(played: Played, position: int, match: Match, how: str) -> None:
    if fingerprint(match) != played.live[position - 1]:
        raise Breach(position, f"{how} does not give the state that the live game had")


def _last_state(log: Sequence[Entry]) -> object:
    return match_at(WholeLog(log), len(log)).state


@dataclass
class _Snapshots:
    log: Sequence[Entry]
    pinned: Edition
    kept: dict[int, bytes] = field(default_factory=dict)

    def edition(self) -> Edition:
        return self.pinned

    def entries(self, after: int, upto: int) -> Sequence[Entry]:
        return self.log[after:upto]

    slim_entries = entries

    def resume(self, upto: int) -> Match | None:
        at = next((at for at in range(upto, 0, -1) if at in self.kept), None)
        if at is None:
            return None
        if match := thaw(self.pinned, self.kept[at]):
            return match
        raise Breach(at, "the snapshot cannot be read")

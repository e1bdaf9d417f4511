"""A game from a file's bytes, whichever kind of file it is."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from domain.record import RecordError
from replay.log.archive import Archive
from replay.log.archive_file import is_archive, read_archive
from replay.log.entry import resalted
from replay.projection import WholeLog, match_at
from workers.transcribe import transcribe

ALLOW_HINT = (
    "The game is imported up to that line. If the order was played so, write the line as "
    "'both allow SEAT ORDER' and import the record again."
)


@dataclass(frozen=True)
class Source:
    """A game as far as it could be read. ``typed`` if it came from a record, which is refereed as it is read."""

    archive: Archive | None
    error: RecordError | None = None
    typed: bool = False

    def whole(self) -> Archive:
        if self.error:
            raise self.error
        assert self.archive, "only an error leaves a source without a game"
        return self.archive

    def as_far_as_legal(self) -> Archive:
        """A game from a real table is kept up to its illegal order. A line that cannot be read is to be mended."""
        return self.archive if self.archive and self.error and self.error.illegal else self.whole()


def read_source(raw: bytes, overlay: Mapping[str, bytes] | None = None) -> Source:
    if is_archive(raw):
        return Source(read_archive(raw))
    transcript = transcribe(raw, overlay)
    return Source(transcript.archive and _guarded(transcript.archive), transcript.error, typed=True)


def _guarded(typed: Archive) -> Archive:
    """A record's salts follow from its text, so its seals could be guessed. That matters until the game is over."""
    log = typed.entries
    if not any(entry.seal for entry in log) or match_at(WholeLog(log), len(log)).summary().result:
        return typed
    return Archive.of(resalted(log, lambda: secrets.token_hex(16)), typed.commentary)

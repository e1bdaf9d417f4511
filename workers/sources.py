"""A game from a file's bytes, whichever kind of file it is."""

from collections.abc import Mapping
from dataclasses import dataclass

from domain.record import RecordError
from replay.log.archive import Archive
from replay.log.archive_file import is_archive, read_archive
from workers.transcribe import transcribe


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


def read_source(raw: bytes, overlay: Mapping[str, bytes] | None = None) -> Source:
    if is_archive(raw):
        return Source(read_archive(raw))
    transcript = transcribe(raw, overlay)
    return Source(transcript.archive, transcript.error, typed=True)

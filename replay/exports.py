"""The forms in which a game can be taken away."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.errors import UnusableInput, did_you_mean
from replay.log.archive import Archive
from replay.log.archive_file import write_archive
from replay.record_export import write_record
from replay.replayable import blaming, check_replayable
from replay.viewer.offline import offline_page


@dataclass(frozen=True, slots=True)
class Export:
    content: bytes
    media_type: str
    filename: str


@dataclass(frozen=True, slots=True)
class Format:
    write: Callable[[Archive], bytes]
    media_type: str
    suffix: str


def _text(write: Callable[[Archive], str], form: str) -> Callable[[Archive], bytes]:
    def written(archive: Archive) -> bytes:
        try:
            return write(archive).encode()
        except Exception:
            check_replayable(archive.entries)  # It names the position, if an event is to blame.
            with blaming(len(archive.entries), f"the game up to here cannot be written as a {form}"):
                raise

    return written


FORMATS = {
    "archive": Format(write_archive, "application/x-ndjson", "jsonl"),
    "record": Format(_text(write_record, "record"), "text/plain; charset=utf-8", "txt"),
    "replay": Format(_text(offline_page, "replay"), "text/html; charset=utf-8", "html"),
}


def export(archive: Archive, format: str) -> Export:
    if format not in FORMATS:
        hint = did_you_mean(format, FORMATS) or f"Choose {', '.join(FORMATS)}."
        raise UnusableInput(f"There is no export format '{format}'. {hint}")
    chosen = FORMATS[format]
    return Export(chosen.write(archive), chosen.media_type, f"{archive.id}.{chosen.suffix}")

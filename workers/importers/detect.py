"""Tells a bundle, an archive and a record apart, and reads a game from any of them."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import IO

from config.readers.text import OPENING
from domain.errors import UnusableInput
from domain.record import RecordError
from replay.commentary.current import from_file
from replay.export.bundle import is_bundle, read_bundle
from replay.log.archive import Archive
from replay.log.archive_file import is_archive, read_archive
from replay.log.archive_limits import check_size, limits_for
from replay.log.entry import resalted
from replay.projection.fold import WholeLog, match_at
from workers.importers.beside import Beside, nothing
from workers.importers.record import LARGEST_RECORD, transcribe

LARGEST_BUNDLE = 500_000_000

NO_ORDERS = "The record has no orders, so this is the game at its start. Orders go under a line '[play]'."
STOPS_SHORT = (
    "This is not the whole game. The record stops at line {line}, before a secret throw that its writer did not hold, "
    "and gives the rest only as remarks. The game's archive holds all of the play."
)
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
    has_no_orders: bool = False
    sealed_line: int = 0
    stored: bool = False

    @property
    def remarks(self) -> list[str]:
        if self.sealed_line:
            return [STOPS_SHORT.format(line=self.sealed_line)]
        return [NO_ORDERS] if self.has_no_orders else []

    def whole(self) -> Archive:
        if self.error:
            raise self.error
        assert self.archive, "only an error leaves a source without a game"
        return self.archive

    def as_far_as_legal(self) -> Archive:
        """The game up to an illegal order, which a real table may have played. An unreadable line still raises."""
        return self.archive if self.archive and self.error and self.error.illegal else self.whole()


def read_source(
    raw: bytes, overlay: Mapping[str, bytes] | None = None, beside: Beside = nothing, any_length: bool = False
) -> Source:
    if is_archive(raw):
        check_size(raw)
        return Source(from_file(read_archive(raw)))
    transcript = transcribe(raw, overlay, beside, any_length=any_length)
    archive = transcript.archive and from_file(_with_random_salts(transcript.archive))
    return Source(
        archive,
        transcript.error,
        typed=True,
        has_no_orders=transcript.has_no_orders,
        sealed_line=transcript.sealed_line,
    )


def read_file(
    file: IO[bytes], overlay: Mapping[str, bytes] | None = None, beside: Beside = nothing, any_length: bool = False
) -> Source:
    """The game in a seekable file. A bundle's pictures are read from it later, so it must stay open."""
    if is_bundle(file):
        if file.seek(0, os.SEEK_END) > LARGEST_BUNDLE:
            raise UnusableInput(f"A bundle may have {LARGEST_BUNDLE:,} bytes, and this file has more.")
        return Source(from_file(read_bundle(file)))
    opening = file.read(OPENING)
    file.seek(0)
    # One byte too many is enough to refuse it.
    return read_source(file.read(largest_file(opening) + 1), overlay, beside, any_length)


def largest_file(opening: bytes) -> int:
    """How many bytes a file that begins so may have."""
    if opening.startswith(b"PK"):
        return LARGEST_BUNDLE
    return limits_for(opening).size if is_archive(opening) else LARGEST_RECORD


def _with_random_salts(typed: Archive) -> Archive:
    """Give an unfinished game's secrets random salts. A record's follow from its text, and could be guessed."""
    log = typed.entries
    if not any(entry.seal for entry in log) or match_at(WholeLog(log), len(log)).summary().result:
        return typed
    return replace(Archive.of(resalted(log, lambda: secrets.token_hex(16)), typed.commentary), pictures=typed.pictures)

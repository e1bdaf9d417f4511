"""A backup's file: JSON Lines, with a header, a line for each game, and a checksum of all before it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import IO

import msgspec
from msgspec.json import decode, encode

from domain.errors import UnusableInput
from replay.log.archive import Comment
from replay.log.entry import Entry
from replay.log.store import Listing, Receipt

FORMAT = "staffride-backup"
VERSION = 1
LONGEST_HEADER = 1000
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class SavedGame(msgspec.Struct, frozen=True, kw_only=True, tag="game", tag_field="line"):
    """All that a store holds of one game, but for its snapshots."""

    listing: Listing
    entries: list[Entry]
    commentary: list[Comment]
    receipts: list[Receipt]
    private: dict[str, str]


class _Header(msgspec.Struct):
    format: str
    version: int


class _End(msgspec.Struct, tag="end", tag_field="line"):
    sha256: str
    """Of the lines before this one, each with a line feed."""


def write_backup(file: IO[bytes], games: Iterable[SavedGame]) -> int:
    """Returns the number of games."""
    header = encode(_Header(FORMAT, VERSION)) + b"\n"
    file.write(header)
    checksum, count = sha256(header), 0
    for game in games:
        line = encode(game) + b"\n"
        file.write(line)
        checksum.update(line)
        count += 1
    file.write(encode(_End(checksum.hexdigest())) + b"\n")
    return count


def is_backup(file: IO[bytes]) -> bool:
    return _header_in(_first_line(file)) is not None


def read_backup(file: IO[bytes]) -> Iterator[SavedGame]:
    """Reads the file twice: ``UnusableInput`` is raised at once for damage anywhere, before any game is given."""
    for _ in _games(file):
        pass
    file.seek(0)
    return _games(file)


def _games(file: IO[bytes]) -> Iterator[SavedGame]:
    first = _first_line(file)
    _check_header(first)
    checksum = sha256(first + b"\n")
    for number, raw in enumerate(file, 2):
        if not (line := raw.strip()):
            continue
        try:
            found = decode(line, type=SavedGame | _End)
        except UNREADABLE:
            how = "cannot be read" if raw.endswith(b"\n") else "is cut short"
            raise _damaged(f"line {number} {how}") from None
        if isinstance(found, SavedGame):
            checksum.update(line + b"\n")
            yield found
        elif found.sha256 != checksum.hexdigest():
            raise _damaged("its checksum does not match, so something in it was changed")
        elif any(rest.strip() for rest in file):
            raise _damaged(f"something follows its checksum on line {number}")
        else:
            return
    raise _damaged("it is cut short, before its checksum")


def _first_line(file: IO[bytes]) -> bytes:
    return file.readline(LONGEST_HEADER).decode("utf-8-sig", errors="replace").strip().encode()


def _header_in(line: bytes) -> _Header | None:
    try:
        header = decode(line, type=_Header)
    except UNREADABLE:
        return None
    return header if header.format == FORMAT else None


def _check_header(line: bytes) -> None:
    header = _header_in(line)
    if header is None:
        raise UnusableInput(
            "This is not a backup as 'staffride backup' writes it, in UTF-8. Unpack one that was compressed. "
            "For one game's archive or record, use 'staffride import'."
        )
    if header.version > VERSION:
        raise UnusableInput(
            f"The backup has format version {header.version}, and this release reads up to version {VERSION}. "
            "Try a newer staffride."
        )


def _damaged(how: str) -> UnusableInput:
    return UnusableInput(f"The backup is damaged: {how}. Nothing was restored. Try another copy.")

"""A backup's file: JSON Lines, with a header, the games and their files, and a checksum of all before it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from typing import IO, Any

import msgspec
from msgspec.json import decode, encode

from domain.errors import UnusableInput
from replay.log.archive import Comment
from replay.log.entry import Entry
from replay.log.lazy import LazyFiles
from replay.log.store import Listing, Receipt

FORMAT = "staffride-backup"
VERSION = 2
PART_BYTES = 2**20
LONGEST_HEADER = 1000
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class _Game(msgspec.Struct, frozen=True, kw_only=True):
    listing: Listing
    entries: list[Entry]
    commentary: list[Comment]
    receipts: list[Receipt]
    private: dict[str, str]

    def log(self) -> dict[str, Any]:
        """These fields, which are all but the game's files."""
        return {name: getattr(self, name) for name in _Game.__struct_fields__}


class SavedGame(_Game, frozen=True, kw_only=True):
    """All that a store holds of one game, but for its snapshots. Its notes embed their pictures."""

    pictures: LazyFiles
    attachments: LazyFiles


class _GameLine(_Game, frozen=True, kw_only=True, tag="game", tag_field="line"):
    pictures: dict[str, str] = {}
    attachments: dict[str, str] = {}
    """Each gives the SHA-256 of files that came earlier, by the game's names for them."""


class _Part(msgspec.Struct, tag="file", tag_field="line"):
    """The next part of a picture or an attachment."""

    sha256: str
    content: bytes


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
    for value in _lines(games):
        line = encode(value) + b"\n"
        file.write(line)
        checksum.update(line)
        count += isinstance(value, _GameLine)
    file.write(encode(_End(checksum.hexdigest())) + b"\n")
    return count


def _lines(games: Iterable[SavedGame]) -> Iterator[_Part | _GameLine]:
    """Each game, after those of its files that no earlier game had."""
    written = set()
    for game in games:
        for files in (game.pictures, game.attachments):
            for name in files.names.values():
                if name not in written:
                    written.add(name)
                    content = files.read(name)
                    for start in range(0, max(len(content), 1), PART_BYTES):
                        yield _Part(name, content[start : start + PART_BYTES])
        yield _GameLine(**game.log(), pictures=dict(game.pictures.names), attachments=dict(game.attachments.names))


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
    files = _Files(file)
    for number, raw in enumerate(file, 2):
        if not (line := raw.strip()):
            continue
        try:
            found = decode(line, type=_GameLine | _Part | _End)
        except UNREADABLE:
            how = "cannot be read" if raw.endswith(b"\n") else "is cut short"
            raise _damaged(f"line {number} {how}") from None
        if isinstance(found, _Part):
            checksum.update(line + b"\n")
            files.offsets.setdefault(found.sha256, []).append(file.tell() - len(raw))
        elif isinstance(found, _GameLine):
            checksum.update(line + b"\n")
            pictures, attachments = LazyFiles(found.pictures, files.read), LazyFiles(found.attachments, files.read)
            yield SavedGame(**found.log(), pictures=pictures, attachments=attachments)
        elif found.sha256 != checksum.hexdigest():
            raise _damaged("its checksum does not match, so something in it was changed")
        elif any(rest.strip() for rest in file):
            raise _damaged(f"something follows its checksum on line {number}")
        else:
            return
    raise _damaged("it is cut short, before its checksum")


@dataclass(frozen=True)
class _Files:
    """The pictures and attachments of a backup that is being read. They stay in its file until they are needed."""

    backup: IO[bytes]
    offsets: dict[str, list[int]] = field(default_factory=dict)
    """Where the line of each part begins, by the file's SHA-256."""

    def read(self, name: str) -> bytes:
        reached, parts = self.backup.tell(), []
        for offset in self.offsets.get(name, ()):
            self.backup.seek(offset)
            parts.append(decode(self.backup.readline().strip(), type=_Part).content)
        self.backup.seek(reached)
        content = b"".join(parts)
        if sha256(content).hexdigest() != name:
            raise UnusableInput(f"The backup lacks its file {name[:64]}, or has a damaged copy.")
        return content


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

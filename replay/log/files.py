"""The files that games keep beside their logs: pictures and attachments, each stored once under its SHA-256.

A file is written in small parts before the append that needs it, so that no other writer waits for it. The append then
gives the game all of its files in one step. Until then nothing can read them, and if it fails they are removed.
"""

import io
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import IO, NamedTuple

import msgspec

from replay.log.archive import Comment
from replay.log.lazy import LazyFiles
from replay.log.rows import BYTES_AT_ONCE, ROWS_AT_ONCE
from replay.log.store import Append, Files, Part, StoreUnavailable

PART_BYTES = 256 * 2**10
UNCLAIMED_LIFE = 60 * 60
"""Seconds for which a file outlasts a writer that died before its append."""
ATTEMPTS = 3

PICTURE, NOTE, ATTACHMENT = "picture:", "note:", "attachment:"
"""How a game's label for a file begins. Only the first kind is shown to every reader."""
STORED_AS = "sha256"
"""The field that a stored comment has in place of a picture's ``content``."""


class FileLacking(Exception):
    """A file that an append needs was removed after it was written, along with another game."""


def append_with_files(files: Files, append: Append, commit: Callable[[Append, Mapping[str, str]], None]) -> None:
    """Write the files that the store lacks, then ``commit`` the append with each file's name by its label."""
    bare = [_without_picture(comment) for comment in append.comments]
    named = {PICTURE + name: name for name in append.pictures}
    contents = {}
    for label, content in [
        *((NOTE + one.comment.data[STORED_AS], one.picture) for one in bare if one.picture),
        *((ATTACHMENT + label, content) for label, content in append.attachments.items()),
    ]:
        named[label] = sha256(content).hexdigest()
        contents[named[label]] = content
    if not named:
        return commit(append, {})
    append = replace(append, comments=[one.comment for one in bare])
    for _ in range(ATTEMPTS):
        lacking = files.lacking(set(named.values()))
        try:
            read = ((name, contents[name] if name in contents else append.pictures[name]) for name in lacking)
            for parts in _batches(read):
                files.write(parts)
            return commit(append, named)
        except FileLacking:
            continue
        except Exception:
            with suppress(StoreUnavailable):
                files.discard(lacking)
            raise
    raise StoreUnavailable("The store cannot be used just now (the game's pictures were removed). Try again.")


def _batches(contents: Iterable[tuple[str, bytes]]) -> Iterator[list[Part]]:
    batch: list[Part] = []
    size = 0
    for name, content in contents:
        if sha256(content).hexdigest() != name:
            raise ValueError(f"the picture {name} is not named by its SHA-256")
        starts = range(0, max(len(content), 1), PART_BYTES)
        for number, start in enumerate(starts):
            batch.append(Part(name, number, len(starts), content[start : start + PART_BYTES]))
            size += len(batch[-1].content)
            if size >= BYTES_AT_ONCE or len(batch) == ROWS_AT_ONCE:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


class _Bare(NamedTuple):
    comment: Comment
    picture: bytes = b""


def _without_picture(comment: Comment) -> _Bare:
    if comment.kind != "picture" or not comment.data.get("content"):
        return _Bare(comment)
    picture = b64decode(comment.data["content"])
    if b64encode(picture).decode() != comment.data["content"]:
        return _Bare(comment)  # Its base64 is unusual, and would not read back the same.
    data = {name: value for name, value in comment.data.items() if name != "content"}
    return _Bare(msgspec.structs.replace(comment, data=data | {STORED_AS: sha256(picture).hexdigest()}), picture)


def with_pictures(files: Files, comments: Sequence[Comment]) -> list[Comment]:
    """Stored comments with their pictures embedded again. Those that earlier releases stored still embed theirs."""

    def whole(comment: Comment) -> Comment:
        data = dict(comment.data)
        data["content"] = b64encode(open_file(files, data.pop(STORED_AS)).read()).decode()
        return msgspec.structs.replace(comment, data=data)

    return [
        whole(comment) if comment.kind == "picture" and STORED_AS in comment.data else comment for comment in comments
    ]


def pictures_of(files: Files, game: str) -> LazyFiles:
    """The pictures that a game's events use, by name. Its notes' pictures are not among them."""
    return _of_kind(files, game, PICTURE)


def attachments_of(files: Files, game: str) -> LazyFiles:
    return _of_kind(files, game, ATTACHMENT)


def _of_kind(files: Files, game: str, kind: str) -> LazyFiles:
    named = sorted(files.names(game).items())
    names = {label.removeprefix(kind): name for label, name in named if label.startswith(kind)}
    return LazyFiles(names, lambda name: open_file(files, name).read())


def open_file(files: Files, name: str) -> IO[bytes]:
    return io.BufferedReader(_PartReader(files, name))


class _PartReader(io.RawIOBase):
    """A stored file that is read a part at a time, so that one tile of a large map costs little."""

    def __init__(self, files: Files, name: str) -> None:
        self._files, self._name, self._offset = files, name, 0
        self._held = self._fetch(0)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            last = self._part(self._held.parts - 1)
            offset += last.number * PART_BYTES + len(last.content)
        self._offset = max(offset + (self._offset if whence == io.SEEK_CUR else 0), 0)
        return self._offset

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        number, start = divmod(self._offset, PART_BYTES)
        found = self._part(number).content[start : start + len(buffer)] if number < self._held.parts else b""
        buffer[: len(found)] = found
        self._offset += len(found)
        return len(found)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(PART_BYTES), b""))

    def _part(self, number: int) -> Part:
        if number != self._held.number:
            self._held = self._fetch(number)
        return self._held

    def _fetch(self, number: int) -> Part:
        if part := self._files.read(self._name, number):
            return part
        raise StoreUnavailable(f"The store has lost the file {self._name}. Restore it from a backup.")

"""A game with its pictures in one zip: the archive, and each picture under its SHA-256."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from domain.errors import UnusableInput
from replay.log.archive import Archive
from replay.log.archive_file import read_archive, write_archive
from replay.log.archive_limits import OPEN_TABLE, check_size
from replay.log.lazy import LazyFiles
from replay.pictures.checking import check_picture
from replay.pictures.served import named_by

ARCHIVE = "staffride-archive.jsonl"
PICTURES = "pictures/"
MOST_BYTES = OPEN_TABLE.size
"""For the archive, and for the pictures together, once unpacked."""
MOST_PIXELS = 4_000_000_000
"""In all of the pictures. Each is decoded to check it, and a blank one takes almost no bytes."""
FIRST_NAME = 30
"""Where a zip gives the name of its first member. The list of all members is at its end."""
DAMAGED = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error)


def write_bundle(archive: Archive) -> Iterator[bytes]:
    """The file, a member at a time. The archive is written at once, so that any fault comes before the first byte."""
    return _zipped(write_archive(archive), named_by(archive.entries, archive.pictures), archive.pictures)


def _zipped(archive: bytes, names: list[str], pictures: Mapping[str, bytes]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w") as bundle:
        bundle.writestr(member(ARCHIVE), archive, ZIP_DEFLATED)
        for name in names:
            yield pipe.drain()
            bundle.writestr(member(PICTURES + name), pictures[name])
    yield pipe.drain()


def member(name: str) -> ZipInfo:
    """A zip's member with no date, so that the same files give the same bytes."""
    info = ZipInfo(name)
    info.external_attr = 0o100644 << 16
    return info


class _Pipe(BytesIO):
    """A file that is emptied as it is written. It has no position, so ``zipfile`` never goes back in it."""

    def tell(self) -> int:
        raise OSError("a pipe has no position")

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def is_bundle(file: IO[bytes]) -> bool:
    """Whether a file is a bundle, or the beginning of one. It is left at its start."""
    try:
        file.seek(FIRST_NAME)
        return file.read(len(ARCHIVE)) == ARCHIVE.encode() or ARCHIVE in ZipFile(file).namelist()
    except DAMAGED:
        return False
    finally:
        file.seek(0)


def read_bundle(file: IO[bytes]) -> Archive:
    """The archive, with those pictures that its events name, each checked. They are read from ``file`` when used."""
    try:
        bundle = ZipFile(file)
        _check_members(bundle)
        check_size(raw := _read(bundle, ARCHIVE))
        archive = read_archive(raw)
        held = (name.removeprefix(PICTURES) for name in bundle.namelist() if name.startswith(PICTURES))
        members = {name: PICTURES + name for name in named_by(archive.entries, held)}
        pictures = LazyFiles(members, partial(_read, bundle))
        _check_pictures(pictures)
    except DAMAGED:
        raise UnusableInput("The bundle is cut short or damaged, and cannot be unpacked. Try another copy.") from None
    return replace(archive, pictures=pictures)


def _check_members(bundle: ZipFile) -> None:
    members = bundle.infolist()
    if any(one.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for one in members):
        raise UnusableInput("The bundle was packed again by a method other than Deflate. Use the file as exported.")
    archive = bundle.getinfo(ARCHIVE).file_size
    for what, size in (("archive takes", archive), ("pictures take", sum(one.file_size for one in members) - archive)):
        if size > MOST_BYTES:
            raise UnusableInput(f"The bundle's {what} {size:,} bytes, and the limit is {MOST_BYTES:,}.")


def _check_pictures(pictures: Mapping[str, bytes]) -> None:
    pixels = 0
    for name, content in pictures.items():
        try:
            pixels += check_picture(name, content, MOST_PIXELS - pixels)
        except UnusableInput as fault:
            raise UnusableInput(f"The bundle's {PICTURES}{name} cannot be used. {fault} Export it again.") from None


def _read(bundle: ZipFile, name: str) -> bytes:
    """A member, inflated no further than its declared size. ``ZipFile.read`` would inflate it all, then cut it."""
    with bundle.open(name) as file:
        return file.read(bundle.getinfo(name).file_size + 1)

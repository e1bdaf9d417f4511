"""The files that a user gave, with folders and zips opened, and each known by its content."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from config.readers.text import OPENING, opening_text
from domain.errors import UnusableInput
from domain.prose import counted, listed
from replay.export.bundle import DAMAGED, is_bundle
from replay.log.archive_file import is_archive
from workers.importers.beside import Opener, in_folder, opened
from workers.importers.detect import Source, read_file
from workers.importers.vassal.files import Kind, kind_of

MOST_BYTES = 500_000_000
"""In all the files of one import, once its zips are unpacked."""
MOST_FILES = 10_000
DEEPEST_ZIP = 2
"""A zip inside a zip is opened, as when each turn's mail had one. Nothing deeper is."""

Given = Path | tuple[str, IO[bytes]]
"""A file or a folder, or a name and a file that is already open."""

_VASSAL_ENDINGS = (".vlog", ".vsav", ".vmod", ".vmdx")
"""A file so named was meant to be a part of the game, so it is never just left out."""
_RECORD = re.compile(r"^\s*game\s*:", re.IGNORECASE | re.MULTILINE)


class Own(Enum):
    GAME = "a record, an archive or a bundle"


@dataclass(frozen=True)
class Upload:
    path: PurePosixPath
    """Its name, after the folders and zips that it was found in."""
    kind: Kind | Own | None
    open: Opener
    folder: Path | None = None
    """The folder that it lies in, if it was read from the disk."""

    @property
    def name(self) -> str:
        return self.path.name


@contextmanager
def unpacked(given: Iterable[Given]) -> Iterator[list[Upload]]:
    """Every file among these. What comes out of a zip goes to a file with no name, which no crash can leave behind."""
    with ExitStack() as stack:
        unpacker = _Unpacker(stack)
        for one in given:
            if isinstance(one, Path):
                unpacker.add_path(one)
            else:
                unpacker.add(PurePosixPath(one[0]), partial(_rewound, one[1]))
        yield unpacker.files


def holds_play(files: Sequence[Upload]) -> bool:
    """Whether these are VASSAL's files, as against a record, an archive or a bundle."""
    kinds = {file.kind for file in files}
    return Kind.LOG in kinds or (Own.GAME not in kinds and bool(kinds & {Kind.MODULE, Kind.EXTENSION}))


@contextmanager
def one_game(files: Sequence[Upload], overlay: Mapping[str, bytes] | None = None) -> Iterator[Source]:
    """The one record, archive or bundle among these. A file alone is tried as one, whatever it looks like."""
    games = files if len(files) == 1 else [file for file in files if file.kind is Own.GAME]
    if not games:
        raise UnusableInput(
            f"There is no game among {counted(len(files), 'file')}. "
            "Give VASSAL logs or saves, a typed record, an archive or a bundle."
        )
    if len(games) > 1:
        raise UnusableInput(f"These are separate games: {some(file.name for file in games)}. Import one at a time.")
    with games[0].open() as file:
        yield read_file(file, overlay, partial(_beside, games[0], files))


def _beside(record: Upload, files: Sequence[Upload]) -> Iterator[tuple[str, Opener]]:
    """The files of a record's own folder, and then the others that were given with it."""
    if record.folder:
        yield from in_folder(record.folder)
    for file in sorted(files, key=lambda file: file.path.parent != record.path.parent):
        if not (file.folder and Path(file.path).is_symlink()):
            yield file.name, file.open


def some(names: Iterable[str], most: int = 5) -> str:
    """The names as a list that is cut short if it is long."""
    names = list(names)
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"])


@dataclass
class _Unpacker:
    stack: ExitStack
    files: list[Upload] = field(default_factory=list)
    size: int = 0

    def add_path(self, path: Path) -> None:
        if not path.is_dir():
            self.add(PurePosixPath(_printable(path)), partial(opened, path), folder=path.parent)
            return
        for folder, folders, names in os.walk(path, onerror=_refuse):
            folders[:] = sorted(filter(_is_shown, folders))
            for found in (Path(folder, name) for name in sorted(names) if _is_shown(name)):
                if found.is_file():
                    self.add(PurePosixPath(_printable(found)), partial(opened, found), folder=found.parent)

    def add(self, path: PurePosixPath, opener: Opener, depth: int = 0, folder: Path | None = None) -> None:
        with opener() as file:
            size, kind = file.seek(0, os.SEEK_END), _kind(file, path.name)
        if kind is Kind.ZIP and depth < DEEPEST_ZIP:
            self._check_room(path, size, 0)
            before = len(self.files)
            self._add_zip(path, self.stack.enter_context(opener()), depth + 1)
            if any(member.kind for member in self.files[before:]):
                return
            del self.files[before:]  # It is some other document, such as a workbook.
        kind = None if kind is Kind.ZIP else kind
        if kind is None and path.suffix.casefold() in _VASSAL_ENDINGS:
            raise UnusableInput(f"{path.name} is not a VASSAL file in any form that staffride knows. Get a fresh copy.")
        # A large stray file in a folder is never read, so only what a zip makes of one counts.
        size = size if kind or depth else 0
        self._check_room(path, size, 1)
        self.size += size
        self.files.append(Upload(path, kind, opener, folder))

    def _add_zip(self, path: PurePosixPath, file: IO[bytes], depth: int) -> None:
        archive = ZipFile(file)
        members = [one for one in archive.infolist() if not one.is_dir()]
        members = [one for one in members if all(map(_is_shown, PurePosixPath(one.filename).parts))]
        self._check_room(path, sum(one.file_size for one in members), len(members))
        for member in sorted(members, key=lambda one: one.filename):
            inside = path / member.filename.replace("\\", "/").lstrip("/")
            self.add(inside, partial(_extracted, archive, member, path.name), depth)

    def _check_room(self, path: PurePosixPath, size: int, count: int) -> None:
        if self.size + size > MOST_BYTES or len(self.files) + count > MOST_FILES:
            raise UnusableInput(
                f"With {path.name}, this is more than one import takes: {MOST_BYTES // 10**6} MB once unpacked, and "
                f"{MOST_FILES:,} files. Import the module and the first logs, then add the rest to that game."
            )


def _kind(file: IO[bytes], name: str) -> Kind | Own | None:
    if is_bundle(file):
        return Own.GAME
    if kind := kind_of(file, name):
        return kind
    file.seek(0)
    opening = file.read(OPENING)
    return Own.GAME if is_archive(opening) or _RECORD.search(opening_text(opening)) else None


def _is_shown(name: str) -> bool:
    """Whether a file or folder is the user's, and not one that their system hides among them."""
    return name != "__MACOSX" and (not name.startswith(".") or name == "..")


def _printable(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="replace")


def _refuse(error: OSError) -> NoReturn:
    raise UnusableInput(f"Cannot read '{error.filename}': {error.strerror}.") from None


def _rewound(file: IO[bytes]) -> AbstractContextManager[IO[bytes]]:
    file.seek(0)
    return nullcontext(file)


@contextmanager
def _extracted(archive: ZipFile, member: ZipInfo, zip_name: str) -> Iterator[IO[bytes]]:
    """A member as a file. It is inflated no further than its declared size."""
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnusableInput(f"{zip_name} is encrypted, or packed by a method other than Deflate. Unpack it first.")
    with TemporaryFile() as file:
        try:
            with archive.open(member) as packed:
                copyfileobj(packed, file)
        except DAMAGED:
            raise UnusableInput(f"{zip_name} is damaged at {member.filename}. Get a fresh copy.") from None
        file.seek(0)
        yield file

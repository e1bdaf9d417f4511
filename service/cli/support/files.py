"""Where a command's game comes from, and where its output goes."""

import os
import secrets
import shutil
import sys
from collections.abc import Collection, Mapping
from contextlib import ExitStack, closing, nullcontext
from pathlib import Path

from config.readers.text import OPENING
from domain.errors import UnusableInput
from replay.log.store import GAME_ID
from replay.projection.stored_game import stored_archive
from service.cli.support.terminal import say
from service.wiring import open_store
from workers.importers.detect import Source, largest_file, read_source

STREAM = "-"


def open_source(name: str, overlay: Mapping[str, bytes] | None = None, seats: Collection[str] | None = None) -> Source:
    """A file if there is one of that name, or if the name could be no id. Only otherwise is the store opened.

    From the store, only the secrets of ``seats`` are read. ``None`` is everyone's.
    """
    if name == STREAM or os.path.lexists(name) or not GAME_ID.fullmatch(name):
        return open_file(name, overlay)
    try:
        with closing(open_store()) as store:
            return Source(stored_archive(store, name, seats), stored=True)
    except UnusableInput as error:
        raise UnusableInput(f"There is no file called '{name}', so the store was tried. {error}") from None


def open_file(name: str, overlay: Mapping[str, bytes] | None = None) -> Source:
    try:
        with nullcontext(sys.stdin.buffer) if name == STREAM else Path(name).open("rb") as file:
            raw = file.read(OPENING)
            raw += file.read(largest_file(raw) + 1 - len(raw))  # One byte too many is enough to refuse it.
    except OSError as error:
        raise UnusableInput(f"Cannot read '{name}': {error.strerror}.") from None
    return read_source(raw, overlay)


def write_output(name: str, content: bytes) -> None:
    if name != STREAM:
        write_file(Path(name), content)
    elif sys.stdout.isatty():
        say(content.decode(errors="replace").removesuffix("\n").split("\n"))
    else:
        # A write to a pipe may take only a part.
        unwritten = memoryview(content)
        while unwritten:
            unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
        sys.stdout.buffer.flush()


def write_file(path: Path, content: bytes) -> None:
    """Write all of it or none: a file that was there is replaced only by a complete one."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A device or a pipe must not be replaced.
        else:
            _replace(Path(os.path.realpath(path)), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UnusableInput(f"Cannot write '{path}': {error.strerror}.") from None


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write all of them or none. Whatever else the folder holds is left as it is."""
    try:
        with ExitStack() as undo:
            for within in sorted({parent for name in files for parent in Path(name).parents}):
                _make_folder(folder / within, undo)
            drafts = {folder / name: _draft_of(folder / name, content, undo) for name, content in files.items()}
            # Only renaming is left, which needs no room on the disk.
            for path, draft in drafts.items():
                draft.replace(path)
            undo.pop_all()
    except OSError as error:
        raise UnusableInput(f"Cannot write the folder '{folder}': {error.strerror}.") from None


def _replace(path: Path, content: bytes) -> None:
    with ExitStack() as undo:
        _draft_of(path, content, undo).replace(path)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if folder.exists() and not folder.is_dir():
        raise UnusableInput(f"'{folder}' is a file, and a folder is needed there. Choose another path, or a .zip.")
    if not folder.exists():
        folder.mkdir()
        undo.callback(shutil.rmtree, folder, ignore_errors=True)


def _draft_of(path: Path, content: bytes, undo: ExitStack) -> Path:
    """A complete file beside ``path``, ready to take its place."""
    if path.is_dir():
        raise UnusableInput(f"Cannot write '{path}': there is a folder of that name.")
    draft = path.with_name(f".staffride-{secrets.token_hex(6)}")
    with draft.open("xb") as file:
        undo.callback(draft.unlink, missing_ok=True)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    return draft

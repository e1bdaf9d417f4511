"""Where a command's game comes from, and where its output goes."""

import os
import secrets
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from config.readers.text import OPENING
from domain.errors import UnusableInput
from replay.log.store import GAME_ID
from replay.projection.stored_game import StoredGame
from service.cli.support.terminal import say
from service.wiring import open_store
from workers.importers.beside import in_folder, nothing
from workers.importers.detect import Source, largest_file, read_file

STREAM = "-"
Content = bytes | Iterable[bytes]
"""A whole file, or its parts in turn."""
DATABASE = b"SQLite format 3\0"
"""How a store's file begins."""


def open_source(
    name: str,
    overlay: Mapping[str, bytes] | None = None,
    seats: Collection[str] | None = None,
    any_length: bool = True,
) -> Source:
    """A file if there is one of that name, or if the name could be no id. Only otherwise is the store opened.

    From the store, only the secrets of ``seats`` are read. ``None`` is everyone's. Unless ``any_length``, a record that
    no store could hold is refused.
    """
    if names_file(name):
        beside = nothing if name == STREAM else partial(in_folder, Path(name).parent)
        return read_file(seekable_file(name), overlay, beside, any_length)
    with stored_game(name, seats) as game:
        return Source(game.archive(), stored=True)


def names_file(name: str) -> bool:
    """Whether a source is a file, and not a stored game."""
    return name == STREAM or os.path.lexists(name) or not GAME_ID.fullmatch(name)


@contextmanager
def stored_game(name: str, seats: Collection[str] | None = None) -> Iterator[StoredGame]:
    with ExitStack() as stack:
        try:
            game = StoredGame.open(stack.enter_context(closing(open_store())), name, seats)
        except UnusableInput as error:
            raise UnusableInput(f"There is no file called '{name}', so the store was tried. {error}") from None
        yield game


def seekable_file(name: str) -> IO[bytes]:
    """A file that stays open until the command ends. Standard input or a pipe is copied, as far as any limit."""
    keep = click.get_current_context().with_resource
    try:
        file = sys.stdin.buffer if name == STREAM else keep(Path(name).open("rb"))  # noqa: SIM115
        if name != STREAM and Path(name).is_file():
            return file
        copy, opening = keep(TemporaryFile()), file.read(OPENING)  # noqa: SIM115
        most = largest_file(opening)
        copy.write(opening)
        while copy.tell() <= most and (chunk := file.read(2**20)):
            copy.write(chunk)
    except OSError as error:
        raise UnusableInput(f"Cannot read '{name}': {error.strerror}.") from None
    copy.seek(0)
    return copy


def spare_source(source: str, *outputs: str | Path) -> None:
    """Refuse outputs that would replace the file from which they are made."""
    for output in outputs:
        if os.path.isfile(source) and os.path.isfile(output) and os.path.samefile(source, output):
            raise UnusableInput(f"'{output}' is the source, and would be lost. Write to another file.")


def write_output(name: str, content: Content) -> None:
    if name != STREAM:
        write_file(Path(name), content)
    elif sys.stdout.isatty():
        say(b"".join(_chunks(content)).decode(errors="replace").removesuffix("\n").split("\n"))
    else:
        for chunk in _chunks(content):
            unwritten = memoryview(chunk)
            while unwritten:  # A write to a pipe may take only a part.
                unwritten = unwritten[sys.stdout.buffer.write(unwritten) :]
        sys.stdout.buffer.flush()


def _chunks(content: Content) -> Iterable[bytes]:
    return [content] if isinstance(content, bytes) else content


def write_file(path: Path, content: Content) -> None:
    """Write all of it or none: a file that was there is replaced only by a complete one."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:  # A device or a pipe must not be replaced.
                file.writelines(_chunks(content))
        else:
            _replace(Path(os.path.realpath(path)), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UnusableInput(f"Cannot write '{path}': {why_unwritable(error)}") from None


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
        raise UnusableInput(f"Cannot write the folder '{folder}': {why_unwritable(error)}") from None


def why_unwritable(error: OSError) -> str:
    """The system's reason. Windows replaces no file that is open, such as a PDF in its viewer, and does not say so."""
    may_be_open = sys.platform == "win32" and isinstance(error, PermissionError)
    return f"{error.strerror}.{' If it is open in another program, close it there.' if may_be_open else ''}"


def _replace(path: Path, content: Content) -> None:
    with ExitStack() as undo:
        _draft_of(path, content, undo).replace(path)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if folder.exists() and not folder.is_dir():
        raise UnusableInput(f"'{folder}' is a file, and a folder is needed there. Choose another path, or a .zip.")
    if not folder.exists():
        folder.mkdir()
        undo.callback(shutil.rmtree, folder, ignore_errors=True)


def _draft_of(path: Path, content: Content, undo: ExitStack) -> Path:
    """A complete file beside ``path``, ready to take its place."""
    if path.is_dir():
        raise UnusableInput(f"Cannot write '{path}': there is a folder of that name.")
    _spare_store(path)
    draft = path.with_name(f".staffride-{secrets.token_hex(6)}")
    with draft.open("xb") as file:
        undo.callback(draft.unlink, missing_ok=True)
        file.writelines(_chunks(content))
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    return draft


def _spare_store(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(DATABASE)) == DATABASE:
                raise UnusableInput(f"'{path}' is a store or another database, and would be lost. Write elsewhere.")

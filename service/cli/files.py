"""Where a command's game comes from, and where its output goes."""

import os
import secrets
import shutil
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from domain.errors import UnusableInput
from replay.log.store import GAME_ID
from replay.stored import stored_archive
from service.cli.terminal import say
from service.wiring import open_store
from workers.sources import Source, read_source

STREAM = "-"


def open_source(name: str, overlay: Mapping[str, bytes] | None = None) -> Source:
    """A file if there is one of that name, or if the name could be no id. Only otherwise is the store opened."""
    if name == STREAM or os.path.lexists(name) or not GAME_ID.fullmatch(name):
        return open_file(name, overlay)
    try:
        with closing(open_store()) as store:
            return Source(stored_archive(store, name))
    except UnusableInput as error:
        raise UnusableInput(f"There is no file called '{name}', so the store was tried. {error}") from None


def open_file(name: str, overlay: Mapping[str, bytes] | None = None) -> Source:
    try:
        raw = sys.stdin.buffer.read() if name == STREAM else Path(name).read_bytes()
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


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".staffride-{secrets.token_hex(6)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

"""Finds the files that a typed record names: its map and its photographs.

A record may come from a stranger, so a name is only ever compared with those of the files that lie beside it.
"""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import IO

from domain.errors import UnusableInput, did_you_mean
from domain.record.model import quoted

Opener = Callable[[], AbstractContextManager[IO[bytes]]]
Beside = Callable[[], Iterator[tuple[str, Opener]]]
"""Lists the files that a record may name, nearest first. It is called only for a record that names one."""


def nothing() -> Iterator[tuple[str, Opener]]:
    yield from ()


def in_folder(folder: Path) -> Iterator[tuple[str, Opener]]:
    """A folder's own files. A link is left out, since it may lead anywhere."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise UnusableInput(f"Cannot look in '{folder}': {error.strerror}.") from None
    yield from ((path.name, partial(opened, path)) for path in paths if path.is_file() and not path.is_symlink())


def opened(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise UnusableInput(f"Cannot read '{path}': {error.strerror}.") from None


def open_beside(beside: Beside, name: str) -> AbstractContextManager[IO[bytes]]:
    """The file of that name, or failing that the one which Windows or a Mac would take for it."""
    files: Sequence[tuple[str, Opener]] = list(beside())
    for same in (str, _folded):
        if opener := next((opener for own, opener in files if same(own) == same(name)), None):
            return opener()
    hint = did_you_mean(name, [own for own, _ in files])
    advice = hint or "Put it in the record's own folder, or upload the two together, and give its name alone."
    raise UnusableInput(f"There is no file {quoted(name)} beside the record. {advice}")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()

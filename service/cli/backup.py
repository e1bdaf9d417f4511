"""The commands that copy a whole server to a file and back."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

import click

from domain.errors import UnusableInput
from domain.prose import counted
from replay.log.store import Store
from service.cli.support.files import STREAM, why_unwritable
from service.cli.support.options import output_option
from service.cli.support.terminal import FOUND, say
from service.wiring import open_store
from workers.backup.copy import restore, saved_games
from workers.backup.file import is_backup, read_backup, write_backup

OLD_TOKENS = (
    "Tokens are as they were at the backup: any that was revoked or replaced since then works again, "
    "as does an invitation that was used since. Revoke one with 'staffride reseat GAME HOLDER'."
)


@click.command("backup")
@output_option
def backup_command(output: str) -> None:
    """Copy every game in the store to one file, while play goes on.

    The file holds the dice seeds and every secret, so keep it from the players.
    """
    with closing(open_store()) as store:
        if output == STREAM:
            count = write_backup(sys.stdout.buffer, saved_games(store))
            sys.stdout.buffer.flush()
        else:
            count = _write(store, output)
    say([f"Backed up {counted(count, 'game')}."], err=True)


def _write(store: Store, name: str) -> int:
    path = Path(os.path.realpath(name))
    try:
        _check_replaceable(store, path)
        with _private_draft(path) as file:
            return write_backup(file, saved_games(store))
    except OSError as error:
        raise UnusableInput(f"Cannot write '{name}': {why_unwritable(error)}") from None


def _check_replaceable(store: Store, path: Path) -> None:
    """Refuse to overwrite anything but a backup, or a backup with an empty store's."""
    if not path.exists():
        return
    if not path.is_file():
        raise UnusableInput(f"'{path}' is not a plain file. Name a file, or use '-o -' for a pipe.")
    if not path.stat().st_size:
        return
    with path.open("rb") as file:
        if not is_backup(file):
            raise UnusableInput(f"'{path}' is not a backup, and would be lost. Write to another file.")
    if not store.games(1, unlisted=True).listings:
        raise UnusableInput(f"The store has no games, so the backup '{path}' was left as it is. Check STAFFRIDE_STORE.")


@contextmanager
def _private_draft(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the place of ``path`` once all of it is on the disk."""
    descriptor, draft = tempfile.mkstemp(prefix=".staffride-", dir=path.parent)
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            _sync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(path: Path) -> None:
    """Put a rename on the disk, where that can be asked for. Windows opens no folder, and some volumes sync none."""
    try:
        folder = os.open(path, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EINVAL, errno.ENOTSUP):
            raise


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's cache. A network volume refuses this further step.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@click.command("restore")
@click.argument("file")
def restore_command(file: str) -> None:
    """Put a backup's games into the store. FILE may be - for standard input.

    A game that is there already is never changed, so a restore that was cut short can be run again.
    """
    with _rereadable(file) as opened:
        games = read_backup(opened)
        with closing(open_store()) as store:
            restored = restore(store, games)
    written = counted(restored.written, "game")
    say([f"Restored {written}; {restored.present} already there; {len(restored.left_out)} left out."])
    if restored.left_out:
        say([f"Left out {game_id[:80]}. {why}" for game_id, why in restored.left_out], err=True)
        say(["No game in the store was changed. To get the backup's copy of one, restore to an empty store."], err=True)
    if restored.written:
        say([OLD_TOKENS], err=True)
    if restored.left_out:
        sys.exit(FOUND)


@contextmanager
def _rereadable(name: str) -> Iterator[IO[bytes]]:
    try:
        file = click.open_file(name, "rb")
    except OSError as error:
        raise UnusableInput(f"Cannot read '{name}': {error.strerror}.") from None
    with file:
        # On Windows a pipe claims to be seekable.
        if name != STREAM and os.path.isfile(name):
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy

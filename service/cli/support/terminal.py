"""Printing, error messages and exit statuses for every command."""

import errno
import io
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from config.errors import DataError
from domain.errors import StaffrideError
from replay.views.failure import Failure

FOUND = 1
UNUSABLE = 2
PIPE_CLOSED = 141
"""What a shell reports for any program whose reader has left: 128 and SIGPIPE. It must not pass for a finding."""

EXPECTED = (StaffrideError, DataError)

_OBEYED = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""What a terminal would act on instead of showing: controls, line separators and changes of direction."""


def harmless(line: str) -> str:
    return _OBEYED.sub(lambda found: found[0].encode("unicode_escape").decode(), line)


def say(lines: Iterable[str], err: bool = False) -> None:
    """Print lines with control characters escaped, so that a user's text cannot forge a line."""
    click.echo("\n".join(map(harmless, lines)), err=err)


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def command_line(words: list[str]) -> str:
    """A command to paste into this system's shell. Windows's takes single quotes for part of a name."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def status_of(failure: Failure) -> int:
    return UNUSABLE if failure.unusable else FOUND


def fail(failure: Failure) -> NoReturn:
    first, *rest = str(failure).split("\n")
    say([f"Error: {first}", *(f"  {line}" for line in rest)], err=True)
    sys.exit(status_of(failure))


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Turns each expected failure into a message and an exit status."""
    _choose_encodings()
    try:
        yield
    except EXPECTED as error:
        fail(Failure.of(error))
    except OSError as error:
        _abandon_output()
        # Windows reports a pipe that was closed as an invalid argument.
        closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or closed_on_windows:
            sys.exit(PIPE_CLOSED)
        fail(Failure.of(error))


def _choose_encodings() -> None:
    """Write UTF-8 to a file or a pipe, where Windows would use a code page that has no arrows."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _abandon_output() -> None:
    """Point a broken standard output at the null device, or Python's last flush would print another error."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

"""What kind of VASSAL file something is, judged by its content, and the text inside a save or log."""

import binascii
import codecs
import html
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum
from io import SEEK_END
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from domain.errors import UnusableInput
from replay.log.entry import TIME_FORMAT

MOST_TEXT = 250_000_000
"""Bytes in the text of one log."""

_SCRAMBLED = b"!VCSK"
_HEAD = len(_SCRAMBLED) + 2
_LATER_FORMS = {b"!VOBS": "!VOBS", b"!VCSZ": "!VCSZ", b"!VOXZ": "!VOXZ", b"\xfd7zXZ": "XZ"}
_STARTS = (_SCRAMBLED, b"begin_save", b"!VOBS", b"!VCSZ", b"!VOXZ")
_CHUNK = 1 << 20
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


class Kind(Enum):
    MODULE = "module"
    EXTENSION = "extension"
    LOG = "log"
    """A log, or a save, which is a log with no steps."""
    ZIP = "zip"
    """Any other zip, which may hold VASSAL files."""


@dataclass(frozen=True)
class LogFile:
    text: str = field(repr=False)
    """It holds the players' passwords."""
    saved: str = ""
    module_name: str = ""


def kind_of(file: IO[bytes], name: str) -> Kind | None:
    """The kind of a file, or None if it is not VASSAL's. A zip that cannot be opened is refused by ``name``."""
    file.seek(0)
    head = file.read(16)
    if head.startswith(_STARTS):
        return Kind.LOG
    if not head.startswith(b"PK\x03\x04"):
        return None
    try:
        with ZipFile(file) as archive:
            entries = set(archive.namelist())
            if build := next((entry for entry in ("buildFile.xml", "buildFile") if entry in entries), None):
                root = re.search(r"<([A-Za-z][\w.]*)", _start_of(archive, build))
                extends = "extensiondata" in entries or (root and root[1].endswith("ModuleExtension"))
                return Kind.EXTENSION if extends else Kind.MODULE
    except _ZIP_FAULTS:
        raise damaged(name) from None
    return Kind.LOG if "savedGame" in entries else Kind.ZIP


def open_log(file: IO[bytes], name: str) -> LogFile:
    """The text of a save or log, with its date in UTC and its module's name where the file gives them."""
    try:
        size = file.seek(0, SEEK_END)
        file.seek(0)
        zipped = file.read(2) == b"PK"
        file.seek(0)
        if not zipped:
            return LogFile(_text(file, size, name))
        with ZipFile(file) as archive:
            if "savedGame" not in archive.namelist():
                raise not_a_log(name)
            with _entry(archive, "savedGame") as stream:
                text = _text(stream, archive.getinfo("savedGame").file_size, name)
            return LogFile(text, _saved(archive), _element(archive, "moduledata", "name"))
    except _ZIP_FAULTS:
        raise damaged(name) from None


def damaged(name: str) -> UnusableInput:
    return UnusableInput(f"{name} is cut short or damaged. Get a fresh copy, or save it again in VASSAL.")


def not_a_log(name: str) -> UnusableInput:
    return UnusableInput(f"{name} is not a VASSAL save or log in any form that staffride knows.")


def later_form(name: str, form: str) -> UnusableInput:
    return UnusableInput(
        f"{name} is in a newer VASSAL format ({form}) that staffride cannot read. Save it with VASSAL 3.7 or earlier."
    )


def _text(stream: IO[bytes], size: int, name: str) -> str:
    """A zip entry never yields more than its declared ``size``, so that one check also bounds the inflating."""
    head = stream.read(_HEAD)
    if form := _LATER_FORMS.get(head[: len(_SCRAMBLED)]):
        raise later_form(name, form)
    scrambled = head.startswith(_SCRAMBLED)
    if ((size - _HEAD) // 2 if scrambled else size) > MOST_TEXT:
        raise UnusableInput(
            f"{name} holds more than {MOST_TEXT // 1_000_000} MB of text, the most for one log. Record shorter logs."
        )
    return "".join(codecs.iterdecode(_chunks(stream, head, scrambled), "utf-8", "replace"))


def _chunks(stream: IO[bytes], head: bytes, scrambled: bool) -> Iterator[bytes]:
    chunks = iter(lambda: stream.read(_CHUNK), b"")
    if scrambled:
        key = int(head[len(_SCRAMBLED) :], 16)
        table = bytes(byte ^ key for byte in range(256))
        yield from (binascii.unhexlify(chunk.rstrip()).translate(table) for chunk in chunks)
    else:
        yield head
        yield from chunks


def _saved(archive: ZipFile) -> str:
    with suppress(ValueError, OverflowError, OSError):
        if milliseconds := _element(archive, "savedata", "dateSaved"):
            moment = datetime.fromtimestamp(int(milliseconds) // 1000, UTC)
        else:
            moment = datetime(*archive.getinfo("savedGame").date_time, tzinfo=UTC)
        return moment.strftime(TIME_FORMAT)
    return ""


def _element(archive: ZipFile, entry: str, tag: str) -> str:
    found = entry in archive.namelist() and re.search(rf"<{tag}>([^<]*)<", _start_of(archive, entry))
    return html.unescape(found[1]).strip() if found else ""


def _start_of(archive: ZipFile, entry: str) -> str:
    with _entry(archive, entry) as stream:
        return stream.read(1 << 16).decode("utf-8", "replace")


def _entry(archive: ZipFile, entry: str) -> IO[bytes]:
    """VASSAL packs in only these two ways, and Python cannot bound how far one read of any other inflates."""
    if archive.getinfo(entry).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    return archive.open(entry)

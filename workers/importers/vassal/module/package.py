"""The zip file of a module or an extension, read within limits."""

import zlib
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from domain.errors import UnusableInput
from workers.importers.vassal.module.markup import MOST_BYTES, BadMarkup, parse

Source = Path | IO[bytes]

MOST_PACKED = 500_000_000
MOST_UNPACKED = 2_000_000_000
MOST_ENTRIES = 100_000
BUILD_FILES = ("buildFile.xml", "buildFile")
IMAGES = "images/"
UTF_8_FLAG = 0x800
ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


class BadEntry(ValueError):
    """An entry that is damaged or too large."""


class Package:
    def __init__(self, source: Source, name: str) -> None:
        self.name = name
        size = source.stat().st_size if isinstance(source, Path) else source.seek(0, 2)
        if size > MOST_PACKED:
            raise self.refusal(f"it is larger than {MOST_PACKED // 10**6} MB")
        try:
            self._zip = ZipFile(source)
        except ZIP_FAULTS as error:
            raise self.refusal("it is cut short or is not a zip file. Download it again") from error
        entries = self._zip.infolist()
        if len(entries) > MOST_ENTRIES or sum(entry.file_size for entry in entries) > MOST_UNPACKED:
            self.close()
            raise self.refusal(f"it unpacks to more than {MOST_ENTRIES:,} files or {MOST_UNPACKED // 10**6:,} MB")
        self._entries = {_name(entry): entry for entry in entries if not entry.is_dir()}

    def refusal(self, reason: str) -> UnusableInput:
        return UnusableInput(f"{self.name} cannot be used as a module: {reason}.")

    def images(self) -> list[str]:
        return [name.removeprefix(IMAGES) for name in self._entries if name.startswith(IMAGES)]

    def packed_size(self, name: str) -> int:
        return self._entries[name].compress_size

    def read(self, name: str, most: int) -> bytes:
        """An entry's bytes. No more is inflated than it declares, so one that lies fails its checksum."""
        entry = self._entries[name]
        if entry.file_size > most:
            raise BadEntry(f"it is larger than {most // 10**6} MB")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadEntry("it is packed in a way that VASSAL does not read")
        try:
            with self._zip.open(entry) as stream:
                return stream.read(entry.file_size)
        except ZIP_FAULTS as error:
            raise BadEntry("it is damaged") from error

    def build_file(self) -> Element:
        name = next((name for name in BUILD_FILES if name in self._entries), None)
        if name is None:
            raise self.refusal("it has no buildFile")
        try:
            return parse(self.read(name, MOST_BYTES))
        except (BadEntry, BadMarkup) as error:
            raise self.refusal(f"its {name} cannot be read, as {error}") from None

    def close(self) -> None:
        self._zip.close()


def _name(entry: ZipInfo) -> str:
    """VASSAL writes every name in UTF-8, but on old versions of Java it did not set the flag that says so."""
    if entry.flag_bits & UTF_8_FLAG:
        return entry.filename
    return entry.orig_filename.encode("cp437").decode(errors="replace")

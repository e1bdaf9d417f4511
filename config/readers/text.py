"""Turns a file's bytes into text. chardet names the encoding, and nothing else in the program guesses one."""

from collections.abc import Sequence

import chardet

from config.errors import DataError, Fault

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
WINDOWS = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp932", "cp949", "gb18030")
"""Western, Central European, Cyrillic, Greek, Turkish, Japanese, Korean and Chinese.

A file does not name its code page, so with only a few accented letters chardet can pick the wrong one.
"""

OPENING = 1024
"""How many bytes ``opening_text`` reads."""

_BINARY = "binary data, such as an Excel or Word file"
_KINDS = {
    "application/zip": "a zip file, a workbook or a word processor's document",
    "application/vnd.openxmlformats": "an Excel workbook or a Word document",
    "application/vnd.oasis": "a workbook or a word processor's document",
    "application/gzip": "a gzip file",
    "application/pdf": "a PDF",
    "image/": "a picture",
}
"""Words for a file that is not text, by the start of the media type that chardet gives it."""


class NotText(DataError):
    """Bytes that cannot be read as text. ``line`` is where they first fail."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(Fault(f"{reason} Save it as plain text in UTF-8."))
        self.line = line


def decode_text(raw: bytes, encodings: Sequence[str] = UNICODE + WINDOWS) -> str:
    """A file's text, with a line feed for each line end. Raises ``NotText``."""
    raw = raw.removesuffix(b"\x1a")  # DOS ends a file with Ctrl-Z.
    encoding = _encoding(raw, encodings, len(raw))
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as fault:
        reason = "This is not whole text: it was cut short or damaged, or has an encoding that cannot be read here."
        raise NotText(reason, raw.count(b"\n", 0, fault.start) + 1) from None
    if "\0" in text:
        raise NotText(f"This is {_BINARY}, not plain text.", text.count("\n", 0, text.index("\0")) + 1)
    if text.startswith("{\\rtf"):
        raise NotText("This is a rich text (RTF) document, not plain text.")
    # Files that were joined have a byte-order mark where each began.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n").lstrip("\ufeff")


def opening_text(raw: bytes) -> str:
    """The start of a file, for telling what kind it is. Binary data gives its ASCII characters, if any."""
    try:
        return raw[:OPENING].decode(_encoding(raw, UNICODE, OPENING), errors="ignore")
    except NotText:
        return raw[:OPENING].decode("ascii", errors="ignore")


def _encoding(raw: bytes, among: Sequence[str], examined: int) -> str:
    """``examined`` is a count of bytes. By default chardet stops early, and takes a long ASCII opening for it all."""
    found = chardet.detect(
        raw, max_bytes=max(examined, 1), include_encodings=among, no_match_encoding="utf-8", compat_names=False
    )
    if found["encoding"] is None:
        kinds = (words for start, words in _KINDS.items() if (found["mime_type"] or "").startswith(start))
        raise NotText(f"This is {next(kinds, _BINARY)}, not plain text.")
    return found["encoding"]

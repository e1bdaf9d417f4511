"""Text as people save it."""

import codecs

from config.errors import DataError, Fault

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SIGNATURES = {
    b"PK\x03\x04": "a zip file, a workbook or a word processor's document",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"\x1f\x8b": "a gzip file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text (RTF) document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_END_OF_FILE = "\x1a"  # old Windows tools end a file with Ctrl-Z


def decode_text(raw: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends, as text whose lines end in a line feed."""
    for signature, kind in _SIGNATURES.items():
        if raw.startswith(signature):
            raise _not_text(f"This is {kind}, not plain text.")
    try:
        text = _decode(raw)
    except UnicodeDecodeError:
        raise _not_text("This is not whole text in UTF-8, UTF-16 or Windows-1252.") from None
    if "\0" in text:
        raise _not_text("This is binary data, not plain text.")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").removesuffix(_END_OF_FILE)


def _decode(raw: bytes) -> str:
    if encoding := _wide_encoding(raw):
        return raw.decode(encoding)
    # Line by line, because a file that two editors have saved can hold both encodings.
    return "".join(map(_decode_line, raw.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero byte beside each Latin letter.
    for encoding, high_bytes in (("utf-16-le", raw[1::2]), ("utf-16-be", raw[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return encoding
    return None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252")


def _not_text(reason: str) -> DataError:
    return DataError(Fault(f"{reason} Save it as plain text in UTF-8."))

import gzip

import pytest

from config.errors import DataError
from config.readers.text import decode_text

TEXT = "Corée 1950\nmove NK-1 54 # “bold”\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert decode_text(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_a_line_added_in_another_encoding_spoils_neither():
    assert decode_text("Corée\n".encode() + "Séoul\n".encode("cp1252")) == "Corée\nSéoul\n"


def test_an_empty_file_is_empty_text():
    assert decode_text(b"") == ""


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"PK\x03\x04rest", "workbook"),
        (gzip.compress(b"zone"), "gzip"),
        (b"{\\rtf1 zone}", "RTF"),
        (b"zone\x00\x01\x02 terrain", "binary"),
        (TEXT.encode("utf-16")[:-1], "not whole text"),
    ],
    ids=["xlsx", "gzip", "rtf", "binary", "cut short"],
)
def test_what_is_not_text_is_refused_with_its_cause(raw, cause):
    with pytest.raises(DataError, match=cause):
        decode_text(raw)

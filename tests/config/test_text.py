import gzip

import pytest

from config.errors import DataError
from config.games import bundled_files
from config.readers.text import decode_text

TEXT = "Corée 1950\nmove NK-1 54 # “bold”\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert decode_text(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("opening", [0, 300_000, 3_000_000])
@pytest.mark.parametrize("last", ["é", "Żółty", "청군", "🎲"])
def test_utf_8_is_read_however_long_its_ascii_opening(opening, last):
    text = "SU end\n" * (opening // 7) + last
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("name", ["François", "Jürgen Weiß", "José Muñoz", "Søren", "João", "Liège", "cœur", "it’s"])
def test_a_western_name_in_windows_1252_is_read(name):
    text = f"Game: coree1950\nSU: {name}\n[play]\nNO end\n"
    assert decode_text(text.encode("cp1252")) == text


def test_a_ctrl_z_at_the_end_is_dropped():
    assert decode_text(b"zone,name\r\n\x1a") == "zone,name\n"


def test_joined_files_lose_their_marks_but_a_line_keeps_its_own_characters():
    assert decode_text("a\n".encode("utf-8-sig") + "b\ufeffc\n".encode("utf-8-sig")) == "a\nb\ufeffc\n"


def test_an_empty_file_is_empty_text():
    assert decode_text(b"") == ""


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"PK\x03\x04rest", "workbook"),
        (gzip.compress(bundled_files("coree1950")["zones.csv"], mtime=0), "gzip"),
        (b"{\\rtf1 zone}", "RTF"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "Excel"),
        (bytes(range(256)), "binary"),
        (b"zone,terrain\n7,clear\n8,rough\n\0", "binary"),
        (TEXT.encode("utf-16")[:-1], "not whole text"),
    ],
    ids=["xlsx", "gzip", "rtf", "pdf", "png", "xls", "binary", "a zero byte", "cut short"],
)
def test_what_is_not_text_is_refused_with_its_cause(raw, cause):
    with pytest.raises(DataError, match=cause):
        decode_text(raw)

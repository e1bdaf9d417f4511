import json

import pytest

from domain.errors import UnusableInput
from replay.log.archive import Archive, Comment
from replay.log.archive_file import is_archive, read_archive, write_archive
from replay.log.verify import BrokenLog
from tests.support.toy import play, registered_toy  # noqa: F401


@pytest.fixture
def raw(toy):
    note = Comment(comment=1, at=4, kind="note", author="A", time=None, data={"text": "Osé", "mark": "!"})
    return write_archive(Archive("stroll", play("walk 1", "hide", title="Corée\u2028\x85").entries, [note]))


def edited(raw, index, change):
    lines = [json.loads(line) for line in raw.split(b"\n")[:-1]]
    change(lines[index])
    return "\n".join(map(json.dumps, lines)).encode()


def test_the_header_names_the_format_the_id_and_the_game(raw):
    assert raw.startswith(b'{"format":"staffride-archive","version":1,"id":"stroll","game":"toy"}\n')


@pytest.mark.parametrize(
    "save",
    [
        lambda raw: raw,
        lambda raw: b"\xef\xbb\xbf" + raw.replace(b"\n", b"\r\n"),
        lambda raw: b"\n" + raw.replace(b"\n", b"\n  \n"),
        lambda raw: raw.decode().encode("utf-16"),
        lambda raw: edited(raw, 0, len),
    ],
)
def test_however_it_was_saved_it_is_written_back_the_same(raw, save):
    assert is_archive(save(raw))
    assert write_archive(read_archive(save(raw))) == raw


@pytest.mark.parametrize(
    ("header", "message"),
    [({"version": 2}, "version 2.*version 1"), ({"id": "../up"}, "the id"), ({"game": "go"}, "another game")],
)
def test_a_header_that_cannot_be_right_is_refused(raw, header, message):
    with pytest.raises(UnusableInput, match=f"Line 1: .*{message}"):
        read_archive(edited(raw, 0, lambda fields: fields.update(header)))


@pytest.mark.parametrize(
    "line",
    [b'{"a":', b"[]", b"[" * 9000, b"[" * 99 + b"]" * 99, b'{"a":"\\ud800"}', b'{"a":NaN}', b'{"a":1,"a":2}', b"\xff"],
    ids=lambda line: repr(line[:14]),
)
def test_a_damaged_line_is_named(raw, line):
    with pytest.raises(UnusableInput, match="Line 10: "):
        read_archive(raw + line)


@pytest.mark.parametrize(
    "change",
    [
        lambda fields: fields.update(extra=1),
        lambda fields: fields.update(forced=False),
        lambda fields: fields.update(position="4"),
        lambda fields: fields.pop("author"),
    ],
)
def test_an_altered_envelope_breaks_the_log_at_its_position(raw, change):
    with pytest.raises(BrokenLog, match="Position 4: "):
        read_archive(edited(raw, 4, change))


def test_an_earlier_change_is_named_before_an_altered_envelope(raw):
    twice = edited(edited(raw, 2, lambda fields: fields.update(author="B")) + b"\n", 4, dict.clear)
    with pytest.raises(BrokenLog, match="Position 2: "):
        read_archive(twice)


def test_an_archive_pasted_with_its_fence_is_not_taken_for_a_record(raw):
    assert is_archive(b"```\n" + raw)
    assert not is_archive(b"Game: toy\n")


def test_a_damaged_byte_is_blamed_on_its_own_line(raw):
    with pytest.raises(UnusableInput, match=r"Line 9: .*not UTF-8"):
        read_archive(raw.replace("Osé".encode(), b"Os\xe9"))

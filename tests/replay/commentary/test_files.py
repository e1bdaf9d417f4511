"""The commentary in archives and records."""

import json

import pytest

from replay.log.archive_file import ArchiveError, read_archive, write_archive
from replay.viewer.frames import replay_document
from tests.replay.commentary.conftest import image, one_store, picture

pytestmark = one_store

EVERY_KIND = {
    "note": {"text": "Séoul **tombe**\u2028서울", "mark": "?!"},
    "drawing": {"arrows": [{"path": ["57", "58"], "colour": "red"}], "highlights": [{"area": "57", "colour": "blue"}]},
    "bookmark": {"label": "The turn of the tide"},
    "picture": picture(image(), caption="The table"),
    "view": {"areas": ["57", "58"], "caption": "Seoul"},
    "title": {"text": "A long summer"},
    "introduction": {"text": "We met on Friday."},
    "conclusion": {"text": "Never again."},
    "paragraph": {"id": "turn-J1-NO", "text": ""},
}


@pytest.fixture
def raw(table):
    for kind, data in EVERY_KIND.items():
        assert table.write(kind, data=data).status_code == 201
    table.note("As edited", replaces=1)
    table.ask("DELETE", f"/commentary/{table.note('Regretted')['number']}", "NO")
    table.note("A diary", private=True)
    return table.get("/export?seat=NO").data


def test_an_archive_out_and_in_again_keeps_every_kind_in_order_byte_for_byte(table, raw):
    assert write_archive(read_archive(raw)) == raw
    made = table.client.post("/api/v1/imports", data=raw).json
    table.become(made["id"], annotator=made["annotator"])
    assert table.get("/export?seat=annotator", "annotator").data.partition(b"\n")[2] == raw.partition(b"\n")[2]
    assert [one["kind"] for one in table.get("/commentary", None).json["remarks"]] == list(EVERY_KIND)
    assert table.write(who="annotator").status_code == 201


def test_a_record_keeps_public_notes_as_edited(table, raw):
    back = table.client.post("/api/v1/imports", data=table.get("/export?format=record").data).json
    table.become(back["id"])
    remarks = table.get("/commentary", None).json["remarks"]
    assert [one["data"]["text"] for one in remarks if one["kind"] == "note"] == ["As edited"]


def test_the_offline_page_holds_its_pictures(raw):
    assert replay_document(read_archive(raw))["commentary"][3]["data"]["url"].startswith("data:image/png;base64,iVBOR")


def test_an_unsound_comment_in_an_archive_is_refused_by_its_line(raw):
    sound = {"comment": 14, "at": 1, "kind": "note", "author": "NO", "time": None, "data": {"text": "x"}}
    assert len(read_archive(raw + json.dumps(sound).encode()).commentary) == 14
    for change, reason in [
        ({"kind": "notes"}, "Did you mean note"),
        ({"at": -1}, "position -1"),
        ({"data": {"text": "x", "mark": "<b>"}}, "not a mark"),
        ({"kind": "view", "data": {"areas": ["Atlantis"]}}, "Atlantis"),
        ({"kind": "picture", "data": picture(b"<svg/>", media_type="image/png")}, "PNG, JPEG or WebP"),
        ({"kind": "picture", "data": picture(image("JPEG"), media_type="image/png")}, "is a JPEG"),
        ({"kind": "picture", "data": picture(image(size=(2000, 2000)), media_type="image/png")}, "pixels"),
        ({"replaces": 1, "author": "SU"}, "keeps the author"),
        ({"replaces": 13}, "privacy"),
        ({"replaces": 2}, "this drawing"),
        ({"replaces": 11}, "withdrawn"),
        ({"kind": "withdrawal", "data": {}}, "must replace"),
    ]:
        with pytest.raises(ArchiveError, match=reason) as refusal:
            read_archive(raw + json.dumps(sound | change).encode())
        assert refusal.value.line == raw.count(b"\n") + 1

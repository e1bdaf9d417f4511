"""Whoever uploads a game: their name, their private notes, and what other people's copies may do."""

import pytest

from replay.export.formats import export
from replay.log.archive_file import read_archive
from replay.projection.stored_game import stored_archive
from tests.replay.commentary.conftest import one_store
from workers.commands.forking import plan_fork

ENDED = b"Game: coree1950\n[play]\nNO resign\n"


@pytest.fixture
def upload(table, client):
    made = client.post("/api/v1/imports?public=true", data=ENDED).json
    table.become(made["id"], annotator=made["annotator"])
    table.note("For all.", "annotator")
    table.note("For me.", "annotator", private=True)
    return table


def copy_of(table):
    made = table.post("/copies", None, json={}).json
    table.become(made["id"], annotator=made["token"])


def test_no_ending_opens_an_annotators_private_note(upload, store):
    assert store.head(upload.id).result
    assert upload.texts("annotator") == [(1, "For all."), (2, "For me.")]
    assert upload.texts(None) == [(1, "For all.")]
    for path in ("/replay", "/export?format=archive", "/export?format=record"):
        text = upload.get(path, None).text
        assert ("For all." in text, "For me." in text) == (True, False)
    assert "For me." not in upload.get("/export", "annotator").text
    whole = stored_archive(store, upload.id)
    assert [one.data["text"] for one in plan_fork("fork", whole)[0].commentary] == ["For all."]
    assert b"For me." not in export(whole, "archive").content
    copy_of(upload)
    assert upload.texts("annotator") == [(1, "For all.")]


@one_store
def test_the_annotators_own_download_holds_it_and_says_so(upload):
    own = read_archive(upload.get("/export?seat=annotator", "annotator").data)
    assert own.commentary[1].data["text"] == "For me."
    assert "private notes" in own.view


@one_store
def test_a_note_can_be_made_private_after_the_end(upload):
    upload.note("For all.", "annotator", replaces=1, private=True)
    assert upload.texts(None) == []


@one_store
def test_a_copy_can_neither_edit_nor_sign_the_originals_notes(upload):
    for name in ("Ann", "Ben"):
        upload.write("signature", "annotator", data={"text": name})
        upload.note(f"By {name}.", "annotator")
        copy_of(upload)
    assert upload.write(who="annotator", replaces=1).status_code == 403
    upload.write("signature", "annotator", data={"text": "Cy"})
    notes = [one for one in upload.get("/commentary", None).json["remarks"] if one["kind"] == "note"]
    assert [one["name"] for one in notes] == ["Ann", "Ann", "Ben"]


@one_store
def test_a_seat_writes_only_its_own_plan(table):
    assert table.write("plan", data={"id": "NO", "text": "South."}).status_code == 201
    assert "only its own" in table.write("plan", data={"id": "SU", "text": "Run."}).text
    assert "no side 'XX'" in table.write("postmortem", data={"id": "XX", "text": "Run."}).text

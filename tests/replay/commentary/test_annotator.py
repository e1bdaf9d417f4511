"""Whoever uploads a game: their name, their private notes, and what other people's copies may do."""

import pytest
from msgspec.structs import replace

from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.document import Heading
from replay.export.formats import export
from replay.log.archive_file import read_archive
from replay.log.store import Append
from replay.projection.stored_game import stored_archive
from tests.replay.commentary.conftest import one_store
from workers.commands.forking import plan_fork
from workers.commands.importing import import_archive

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


def uploaded(table, file):
    made = table.client.post("/api/v1/imports?public=true", data=file).json
    table.become(made["id"], annotator=made["annotator"])


def signed_notes(table):
    remarks = table.get("/commentary", "annotator").json["remarks"]
    return [(one["name"], one["data"]["text"]) for one in remarks if one["kind"] == "note"]


@one_store
def test_whoever_uploads_an_archive_can_neither_edit_nor_sign_its_annotators_notes(upload):
    upload.write("signature", "annotator", data={"text": "Ann"})
    uploaded(upload, upload.get("/export?seat=annotator", "annotator").data)
    assert [
        upload.write(who="annotator", replaces=1).status_code,
        upload.ask("DELETE", "/commentary/1", "annotator").status_code,
    ] == [403, 403]
    upload.write("signature", "annotator", data={"text": "Ben"})
    assert signed_notes(upload) == [("Ann", "For all."), ("Ben", "For me.")]
    assert upload.texts(None) == [(1, "For all."), (2, "Ann"), (3, "Ben")]


@one_store
def test_an_archive_that_was_handed_on_can_be_imported_again(upload, store):
    archive = read_archive(upload.get("/export", None).data.replace(upload.id.encode(), b"again"))
    import_archive(store, archive, annotator_hash="0" * 64)
    import_archive(store, archive)
    assert [one.author for one in store.commentary("again")] == ["earlier annotator"]


@one_store
def test_a_copy_that_kept_the_originals_annotator_cannot_edit_those_notes(upload, store):
    """As 0.2.0 stored it: the note came with the game, under the annotator, and has no receipt."""
    note = store.commentary(upload.id)[0]
    uploaded(upload, ENDED)
    store.append(upload.id, Append(expected=None, comments=[replace(note, unproved=None)]))
    assert upload.write(who="annotator", replaces=1).status_code == 403
    upload.write("signature", "annotator", data={"text": "Ben"})
    mine = upload.note("Mine.", "annotator")
    upload.note("Mine, mended.", "annotator", replaces=mine["number"])
    assert signed_notes(upload) == [("", "For all."), ("Ben", "Mine, mended.")]


@one_store
def test_an_uploaders_edit_of_a_records_note_is_signed_by_the_uploader(table, store):
    uploaded(table, b"Game: coree1950\nAnnotator: Ann\n[play]\n{One.}\nNO resign {Two.}\n")
    table.write("signature", "annotator", data={"text": "Ben"})
    assert table.write("signature", "annotator", replaces=1, data={"text": "Cy"}).status_code == 403
    assert table.note("Three.", "annotator", replaces=3)["unproved"] is False
    assert signed_notes(table) == [("Ann", "One."), ("Ben", "Three.")]
    uploaded(table, table.get("/export", None).data)
    copy_of(table)
    assert table.write(who="annotator", replaces=2).status_code == 403


@one_store
def test_a_heading_is_reworded_or_hidden_by_its_id(upload, store):
    def headings():
        return {
            one.id: one.text
            for one in build(stored_archive(store, upload.id), ReportOptions()).blocks
            if isinstance(one, Heading)
        }

    before = headings()
    for name, text in (("heading-conclusion", "The\nend"), ("heading-appendix", "")):
        upload.write("paragraph", "annotator", data={"id": name, "text": text})
    del before["heading-appendix"]
    assert headings() == before | {"heading-conclusion": "The end"}

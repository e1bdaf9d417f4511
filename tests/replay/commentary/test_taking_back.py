"""What an author took back is in no copy that is made from then on."""

import json

import pytest

from replay.export.formats import export
from replay.log.archive_file import ArchiveError, read_archive, write_archive
from replay.log.sqlite.store import SqliteStore
from replay.log.verify import BrokenLog
from replay.projection.stored_game import stored_archive
from tests.replay.commentary.conftest import image, one_store, picture
from workers.backup.copy import saved_games
from workers.commands.importing import import_archive

pytestmark = one_store

REGRET = "Regrettable"
READS = ("/commentary", "/replay", "/export", "/export?format=record", "/export?format=replay")


@pytest.fixture
def elsewhere(tmp_path):
    store = SqliteStore(tmp_path / "elsewhere.sqlite3")
    yield store
    store.close()


def regret(table):
    table.note("Mended", replaces=table.note(REGRET)["number"])
    table.note("For myself", replaces=table.note(REGRET)["number"], private=True)
    for private in (False, True):
        table.ask("DELETE", f"/commentary/{table.note(REGRET, private=private)['number']}", "NO")
    for kind in ("title", "introduction", "conclusion", "paragraph"):
        for text in (REGRET, "Better"):
            data = {"text": text} | ({"id": "overview"} if kind == "paragraph" else {})
            assert table.write(kind, data=data).status_code == 201


@pytest.mark.parametrize("ended", [False, True])
def test_words_taken_back_are_in_nothing_that_a_reader_can_get(table, store, ended):
    regret(table)
    if ended:
        assert table.order("resign").status_code == 200
    answers = [table.get(path, who) for who in ("NO", "SU", None) for path in READS]
    answers.append(table.get("/export?seat=NO"))
    assert [(one.status_code, "Mended" in one.text, REGRET in one.text) for one in answers] == [(200, True, False)] * 16
    for path in ("/copies", "/forks"):
        kept = str(store.commentary(table.post(path, "SU").json["id"]))
        assert ("Mended" in kept, REGRET in kept) == (True, False)
    report = export(stored_archive(store, table.id), "markdown").files["README.md"].decode()
    assert ("Better" in report, REGRET in report) == (True, False)


def test_a_replaced_picture_leaves_a_numbered_blank(table):
    table.write("picture", data=picture(image(), caption=REGRET))
    table.write("picture", data=picture(image("JPEG")), replaces=1)
    blank, edit = read_archive(table.get("/export", "SU").data).commentary
    assert (blank.comment, blank.blank, blank.data) == (1, True, {"content": "", "media_type": "image/png"})
    assert (edit.comment, edit.replaces, edit.blank) == (2, 1, False)


def test_a_title_does_not_return_in_a_fork_from_before_its_successor(table):
    start = table.position
    table.note(REGRET, kind="title")
    table.note("Better", kind="title", at=table.order().json["position"])
    made = table.post("/forks", json={"at": start}).json
    table.become(made["id"], spectator=made["spectator"])
    assert table.texts("spectator") == []


def test_an_archive_with_blanks_imports_as_the_same_remarks(table, elsewhere):
    regret(table)
    raw = table.get("/export", None).data
    assert write_archive(stored_archive(elsewhere, import_archive(elsewhere, read_archive(raw)))) == raw
    texts = table.texts(None)
    table.become(table.client.post("/api/v1/imports", data=raw).json["id"])
    assert table.texts(None) == texts


def test_a_longer_archive_takes_the_words_out_of_a_stored_import_for_good(table, elsewhere):
    table.note(REGRET)
    earlier = table.get("/export").data
    table.note("Mended", replaces=1)
    later = table.get("/export").data
    for raw in (earlier, later, earlier):
        import_archive(elsewhere, read_archive(raw))
    assert write_archive(stored_archive(elsewhere, table.id)) == later
    with pytest.raises(BrokenLog, match="comment 1 differs"):
        import_archive(elsewhere, read_archive(later.replace(b'"at":1,"author":"NO"', b'"at":2,"author":"NO"')))


def test_an_import_from_mid_game_is_extended_by_the_diaries_that_the_end_opens(table, elsewhere):
    table.note("A diary", private=True), table.note(REGRET, "SU")
    import_archive(elsewhere, read_archive(table.get("/export", None).data))
    table.order("resign"), table.note("Mended", "SU", replaces=1)
    for _ in range(2):
        import_archive(elsewhere, read_archive(table.get("/export", None).data))
    kept = stored_archive(elsewhere, table.id).commentary
    assert [(one.replaces, one.data["text"]) for one in kept] == [(None, ""), (None, "A diary"), (1, "Mended")]


def test_a_file_that_still_has_the_old_words_reads_whole_but_serves_none(table):
    first = {"comment": 1, "at": 1, "kind": "note", "author": "NO", "time": None, "data": {"text": REGRET}}
    edit = first | {"comment": 2, "replaces": 1, "data": {"text": "Mended"}}
    raw = table.get("/export").data + f"{json.dumps(first)}\n{json.dumps(edit)}\n".encode()
    assert REGRET.encode() in write_archive(read_archive(raw))
    with pytest.raises(ArchiveError, match="blank holds no words"):
        read_archive(raw + json.dumps(first | {"comment": 3, "blank": True}).encode())
    table.become(table.client.post("/api/v1/imports", data=raw).json["id"])
    assert [one.data["text"] for one in read_archive(table.get("/export", None).data).commentary] == ["", "Mended"]


def test_a_backup_is_the_commentary_as_stored(table, store):
    regret(table)
    [saved] = saved_games(store)
    assert saved.commentary == store.commentary(table.id)

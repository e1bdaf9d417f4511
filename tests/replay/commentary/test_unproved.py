"""A note that came in a file never passes for its seat's own."""

import pytest
from click.testing import CliRunner

from replay.log.archive_file import read_archive
from service.cli import main
from tests.replay.commentary.conftest import one_store
from workers.commands.importing import import_archive

pytestmark = one_store


def marks(table, who=None):
    return [remark["unproved"] for remark in table.get("/replay", who).json["commentary"]]


def descend(table, path, who=None):
    made = table.post(path, who).json
    table.become(made["id"], reader=made.get("token") or made["spectator"], **made.get("seats", {}))


@pytest.fixture
def forged(table):
    table.note("I played well")
    return table.get("/export").data.replace(b'"I played well"}', b'"I cheated"},"unproved":false')


@pytest.mark.parametrize("path", ["/copies", "/forks"])
def test_a_note_written_here_stays_proved(table, path):
    assert table.note("Mine")["unproved"] is False
    descend(table, path)
    assert marks(table, "reader") == [False]


@pytest.mark.parametrize("path", ["/copies", "/forks", "/resume"])
def test_an_uploaded_note_stays_unproved(table, forged, path):
    made = table.client.post("/api/v1/imports", data=forged).json
    table.become(made["id"], annotator=made["annotator"])
    table.note("Written here", "annotator")
    assert marks(table) == [True, False]
    descend(table, path, "annotator")
    assert marks(table, "reader") == [True, False]


def test_a_note_that_was_imported_with_no_mark_is_unproved(table, store):
    table.note("I played well")
    import_archive(store, read_archive(table.get("/export").data.replace(table.id.encode(), b"old")))
    assert store.commentary("old")[0].unproved is None
    table.become("old")
    assert marks(table) == [True]


def test_what_is_made_from_a_file_says_that_its_notes_are_unproved(forged, tmp_path):
    def run(command, *options):
        return CliRunner().invoke(main, [command, str(file), *options], catch_exceptions=False).stdout

    (file := tmp_path / "game.jsonl").write_bytes(forged)
    assert "notes are outside the chain" in run("verify")
    assert '"unproved":true' in run("export", "--format", "replay", "-o", "-")
    run("export", "--format", "markdown", "-o", str(tmp_path / "report"))
    report = (tmp_path / "report" / "README.md").read_text("utf-8")
    assert "NO, unproved" in report
    assert "came in a file and are unproved" in report

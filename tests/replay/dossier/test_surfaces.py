"""The dossier as people reach it: at the command line, through the API."""

import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from replay.log.sqlite.store import SqliteStore
from replay.projection.stored_game import stored_archive
from service.app import create_app
from service.cli.dossier import explain_command, whatif_command
from tests.replay.dossier.cut_off import ATTACK, COMBAT, CUT, record
from workers.commands.handler import InlineDispatcher


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text(record())
    return lambda command, options: CliRunner().invoke(command, ["game.txt", *options.split()]).output


def test_explain_prints_words_or_json(run):
    assert f"NK-27 out of supply since #{CUT}" in run(explain_command, f"--at {COMBAT}")
    assert json.loads(run(explain_command, f"--at {COMBAT} --json"))["order"]["position"] == ATTACK


def test_the_file_for_an_umpire_has_two_maps_and_neither_runs_nor_fetches_anything(run):
    page = run(explain_command, f"--at {COMBAT} -o -")
    assert (page.count("<svg"), "&lt;script&gt;alert(1)" in page) == (2, True)
    assert not any(sign in page for sign in ("<script", "src=", "href=", "url("))


def test_whatif_names_the_fork(run):
    said = run(whatif_command, "--reading reduced-armour=loses")
    assert f"staffride fork game.txt --at {ATTACK - 1} --reading reduced-armour=loses" in said


def test_the_routes_answer_refuse_nonsense_and_leave_the_log_as_it_was(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        client = create_app(store, InlineDispatcher(store)).test_client()
        game_id = client.post("/api/v1/imports", data=record()).json["id"]
        url = f"/api/v1/games/{game_id}"
        before = [entry.line() for entry in stored_archive(store, game_id).entries]
        assert client.get(f"{url}/dossier?at={COMBAT}").json["supply"][0]["pieces"] == ["NK-27"]
        assert client.get(f"{url}/dossier?at={COMBAT}&format=html").mimetype == "text/html"
        table = "die," + ",".join(map(str, range(14))) + "".join(f"\n{die}" + ",EC" * 14 for die in range(1, 7))
        assert client.post(f"{url}/whatif", json={"data": {"crt.csv": table}}).json["parts_at"] == COMBAT
        for nonsense in ({}, {"readings": {"no": "such"}}, {"at": 99, "order": "end"}, {"data": {"crt.csv": "?"}}):
            assert client.post(f"{url}/whatif", json=nonsense).status_code in (400, 422)
        assert [entry.line() for entry in stored_archive(store, game_id).entries] == before

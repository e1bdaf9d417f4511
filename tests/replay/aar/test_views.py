"""Every download is a spectator's unless another view is named, and then it says so."""

import gzip
import json
from base64 import b64decode
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from replay.log.archive_file import read_archive
from replay.log.sqlite.store import SqliteStore
from service.cli import main
from tests.replay.aar.test_report_jobs import finished
from tests.system.secrets.worlds import PACKED, World
from workers.importers.detect import read_source

BRIEF = "&depth=summary&sections=disputes"
FORMATS = ["archive", "record", "replay", *(name + BRIEF for name in ("html", "markdown", "bbcode", "bgg"))]
NOTICE = "Do not share it before the game ends"


@pytest.fixture
def world(tmp_path, monkeypatch):
    """Pacific Storm once a chit has been drawn, with a diary for each seat."""
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path}/games.sqlite3")
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        world = World(store, "pacific-storm", dice="server")
        for seat in ("PRC", "US"):
            note = {"kind": "note", "at": 1, "private": True, "data": {"text": f"Diary of {seat}"}}
            assert world.ask(seat, "/commentary", note).status_code == 201
        while {seat for one in store.entries(world.id) if one.seal for seat in one.seal.seats} != {"PRC", "US"}:
            seat = world.ask("US").json["waiting"]
            world.play(f"{seat} {world.ask(seat, '/orders').json['orders'][0]}")
        yield world


def words(response):
    assert response.status_code == 200, response.text
    if response.mimetype != "application/zip":
        return PACKED.sub(lambda packed: gzip.decompress(b64decode(packed[0])), response.data).decode()
    bundle = ZipFile(BytesIO(response.data))
    return "".join(bundle.read(name).decode("latin-1") for name in bundle.namelist())


def holders(raw):
    archive = read_archive(raw)
    secrets = {seat for entry in archive.entries if entry.secret for seat in entry.seal.seats}
    assert secrets == {comment.author for comment in archive.commentary if comment.private}
    return secrets


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.mark.parametrize("format", FORMATS)
def test_a_seat_gets_a_spectators_file_unless_it_names_its_own_view(world, format):
    path = f"/export?format={format}"
    plain, own = world.ask("US", path), world.ask("US", f"{path}&seat=us")
    assert plain.data == world.ask("spectator", path).data
    assert "Diary of" not in words(plain)
    assert NOTICE not in words(plain)
    assert "private" not in plain.headers["Content-Disposition"]
    assert "Diary of US" in words(own)
    assert "Diary of PRC" not in words(own)
    assert NOTICE in words(own)
    assert "-US-private" in own.headers["Content-Disposition"]
    assert world.ask("PRC", f"{path}&seat=US").status_code == 403


def test_a_report_job_names_its_file_by_its_view(world):
    job = world.ask("US", "/reports", {"format": "markdown", "sections": ["disputes"], "seat": "US"}).json
    finished(lambda: world.ask("US", f"/reports/{job['id']}"))
    file = world.ask("US", f"/reports/{job['id']}/file")
    assert "pacific-storm-2020-US-private-markdown.zip" in file.headers["Content-Disposition"]


def test_a_dossier_to_hand_on_is_a_spectators(world, tmp_path):
    at = next(one.position for one in world.store.entries(world.id) if one.seal and one.seal.seats == ["US"])
    path = f"/dossier?format=html&at={at}"
    public, own = world.ask("spectator", path).data, world.ask("US", f"{path}&seat=US")
    assert world.ask("US", path).data == public
    assert NOTICE in own.text
    assert f"dossier-{at}-US-private.html" in own.headers["Content-Disposition"]
    assert run("explain", world.id, "--at", at, "-o", "-").stdout_bytes == public
    assert run("explain", world.id, "--at", at, "-o", "-", "--seat", "US").stdout_bytes == own.data


def test_the_operator_gets_everything_only_by_asking(world):
    export = ("export", world.id, "--format", "archive", "-o", "-")
    assert holders(run(*export).stdout_bytes) == set()
    assert "--whole" in run(*export).stderr
    assert holders(run(*export, "--seat", "US").stdout_bytes) == {"US"}
    whole = run(*export, "--whole")
    assert holders(whole.stdout_bytes) == {"PRC", "US"}
    assert NOTICE in json.loads(whole.stdout.partition("\n")[0])["view"]
    assert "not both" in run(*export, "--whole", "--seat", "US", status=2).stderr
    assert "Choose from" in run(*export, "--seat", "UN", status=2).stderr


def test_a_file_loses_nothing_as_an_archive_and_is_a_spectators_as_anything_else(world, tmp_path):
    own, typed = Path(tmp_path, "own.jsonl"), Path(tmp_path, "whole.txt")
    own.write_bytes(world.ask("US", "/export?seat=US").data)
    assert run("export", own, "--format", "archive", "-o", "-").stdout_bytes == own.read_bytes()
    assert (
        run("export", own, "--format", "replay", "-o", "-").stdout_bytes
        == world.ask("US", "/export?format=replay").data
    )
    run("export", world.id, "--format", "record", "--whole", "-o", typed)
    assert read_source(typed.read_bytes()).remarks == []
    again = run("export", typed, "--format", "archive", "-o", "-")
    assert holders(again.stdout_bytes) == {"PRC", "US"}
    assert NOTICE in again.stdout


def test_an_annotators_copy_is_a_spectators_until_it_is_asked_for(world):
    made = world.client.post("/api/v1/imports", data=world.ask("US", "/export?seat=US").data).json
    world.id, world.tokens = made["id"], {"annotator": made["annotator"]}
    assert holders(world.ask("annotator", "/export").data) == set()
    assert holders(world.ask("annotator", "/export?seat=annotator").data) == {"US"}


def test_nothing_is_private_once_the_game_is_over(world):
    world.play("US resign")
    assert world.ask("US", "/export?seat=US").data == world.ask("spectator", "/export").data
    assert holders(world.ask("spectator", "/export").data) == {"PRC", "US"}


def test_an_invitation_cannot_name_its_seats_view(world):
    made = world.client.post("/api/v1/games", json={"game": "pacific-storm"}).json
    world.id, world.tokens = made["id"], made["seats"]
    assert "Join first" in world.ask("US", "/export?seat=US").json["detail"]

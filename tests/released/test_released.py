"""What each release stored must open in every later one. The files beside this are never made again.

Each folder holds one short game, with server dice, a sealed standing order, a rewind and notes, in every stored form.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli import main

BOARD = ("turn", "phase", "waiting", "result", "pieces", "tracks", "control")


@pytest.fixture(params=sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "state.json").read_text())


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path}/games.sqlite3")
    return tmp_path / "games.sqlite3"


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def assert_state(source, expected):
    state = json.loads(run("state", source, "--json"))
    assert {name: state[name] for name in BOARD} == {name: expected[name] for name in BOARD}


@pytest.mark.parametrize("name", ["archive.jsonl", "record.txt"])
def test_a_file_gives_the_state_that_it_gave(release, expected, name):
    run("verify", release / name)
    assert_state(release / name, expected)


def test_a_sqlite_file_opens_whole(release, expected, database):
    shutil.copy(release / "games.sqlite3", database)
    assert_state(expected["id"], expected)
    exported = run("export", expected["id"], "--format", "archive", "-o", "-")
    assert exported.splitlines()[1:] == (release / "archive.jsonl").read_text("utf-8").splitlines()[1:]


def test_a_backup_restores(release, expected, database):
    run("restore", release / "server.backup")
    run("verify", expected["id"])
    assert_state(expected["id"], expected)

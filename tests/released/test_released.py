"""What each release stored must open in every later one. The files beside this are never made again.

A release's folder holds a SQLite file and a backup. Each game in them has its archive, its record and the state that
they must give. Between them the games have server dice, secret throws, sealed orders, a rewind, corrections and notes.
``test_servers.py`` opens the rest: each release's Redis, and what its server answered.
"""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from domain.games import PLAYABLE
from service.cli import main

HERE = Path(__file__).parent
BOARD = ("turn", "phase", "waiting", "result", "pieces", "tracks", "control")
RELEASES = sorted(HERE.glob("[0-9]*"))


def games_of(folder):
    return {file.parent: json.loads(file.read_text("utf-8")) for file in sorted(folder.rglob("state.json"))}


FROZEN = games_of(HERE)
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def assert_state(source, expected):
    state = json.loads(run("state", source, "--json"))
    assert {name: state[name] for name in BOARD} == {name: expected[name] for name in BOARD}


def test_every_game_is_frozen():
    assert {folder.name for folder in FROZEN} >= set(PLAYABLE)


@pytest.mark.parametrize("name", ["archive.jsonl", "record.txt"])
@pytest.mark.parametrize("folder", FROZEN, ids=lambda folder: str(folder.relative_to(HERE)))
def test_a_file_gives_the_state_that_it_gave(folder, name):
    run("verify", folder / name)
    assert_state(folder / name, FROZEN[folder])


def test_a_bundle_gives_its_game_with_the_map_and_a_notes_picture(tmp_path, monkeypatch):
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{tmp_path}/games.sqlite3")
    folder = HERE / "0.3.0" / "open-table"
    [game_id] = run("import", folder / "bundle.zip").split()
    assert_state(game_id, FROZEN[folder])
    run("export", game_id, "--format", "record", "--whole", "-o", tmp_path / "record.txt")
    for name in ("map.webp", "picture-1.png"):
        with Image.open(tmp_path / name) as now, Image.open(folder / name) as then:
            assert (now.size, now.tobytes()) == (then.size, then.tobytes())


@each_release
def test_a_sqlite_file_opens_whole(release, tmp_path, monkeypatch):
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{shutil.copy(release / 'games.sqlite3', tmp_path)}")
    for folder, expected in games_of(release).items():
        assert_state(expected["id"], expected)
        exported = run("export", expected["id"], "--format", "archive", "--whole", "-o", "-")
        assert exported.splitlines()[1:] == (folder / "archive.jsonl").read_text("utf-8").splitlines()[1:]


@each_release
@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_a_backup_restores(release, kind, request, tmp_path, monkeypatch):
    url = request.getfixturevalue("redis_url") if kind == "redis" else f"sqlite:///{tmp_path}/games.sqlite3"
    monkeypatch.setenv("STAFFRIDE_STORE", url)
    run("restore", release / "server.backup")
    for expected in games_of(release).values():
        run("verify", expected["id"])
        assert_state(expected["id"], expected)


@each_release
def test_old_games_are_listed_with_all_that_new_ones_are(release, tmp_path, monkeypatch):
    monkeypatch.setenv("STAFFRIDE_STORE", f"sqlite:///{shutil.copy(release / 'games.sqlite3', tmp_path)}")
    listed = run("games", "--json")
    assert run("games", "--json") == listed, "the second time, from the cache"
    rows = {row["id"]: row for row in json.loads(listed)["games"]}
    for folder, state in games_of(release).items():
        row, lines = rows[state["id"]], (folder / "archive.jsonl").read_text("utf-8").splitlines()
        events = [event for event in map(json.loads, lines) if "position" in event and "hash" in event]
        joins = [event["data"] for event in events if event["type"] == "joined"]
        assert row["players"] == {join["seat"]: join["player"] for join in joins if join["player"]}
        assert row["last_order"] == [event["time"] for event in events if "order" in event][-1]
        assert row["disputes"] == sum(one["outcome"] is None for one in state.get("disputes", ()))
        assert (row["result"], row["waiting"]) == (state["result"], state["waiting"])
        if not state["result"]:
            assert row["days_waiting"] == (datetime.now(UTC) - datetime.fromisoformat(row["waiting_since"])).days
            assert row["waiting_since"] in [event["time"] for event in events[-5:]]

"""A server that is upgraded goes on as it was: on its SQLite file, on its Redis, or restored from its backup.

A script played through each release's own server, once on each store, and kept that server's answers beside what it
had stored. There are players, an umpire, disputes, results, a sandbox, an upload, and notes with pictures.
From 0.3.0 there are also all five games, an owner's map, open tables and a VASSAL import.
"""

import json
import shutil
from base64 import b64decode
from contextlib import ExitStack, closing
from hashlib import sha256
from pathlib import Path

import pytest
from click.testing import CliRunner

from replay.audit import audit
from replay.log.archive_file import read_archive
from replay.log.files import pictures_of
from service.app import create_app
from service.cli import main
from service.wiring import open_store
from tests.service.conftest import Table
from tests.support.redis_server import RedisServer
from workers.commands.handler import InlineDispatcher

HERE = Path(__file__).parent
BEFORE_LASTING_NUMBERS = [HERE / "0.1.0" / "club", HERE / "0.2.0" / "club"]
"""In these releases the end of a game numbered its remarks afresh. The changelog has an upgrade step for that."""
FOLDERS = [*BEFORE_LASTING_NUMBERS, HERE / "0.3.0"]
WAYS = ["sqlite", "redis", "backup to sqlite", "backup to redis"]


class OldGame(Table):
    """A stored game, with its players' old tokens and what its release said of it."""

    def __init__(self, client, store, said):
        self.client, self.said, self.id, self.tokens = client, said, said["id"], said["tokens"]
        self.store, self.reader = store, next(iter(self.tokens))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.relative_to(HERE).parts[0])
def folder(request):
    return request.param


@pytest.fixture
def games(folder, way, tmp_path, monkeypatch):
    with ExitStack() as stack:
        url = f"sqlite:///{tmp_path}/games.sqlite3"
        if way == "sqlite":
            shutil.copy(folder / "games.sqlite3", tmp_path)
        if way == "redis":
            shutil.copy(folder / "redis.rdb", tmp_path / "appendonly.aof")  # Such a file may begin with a dump.
        if way.endswith("redis"):
            url = stack.enter_context(RedisServer(tmp_path)).url
        monkeypatch.setenv("STAFFRIDE_STORE", url)
        if way.startswith("backup"):
            restored = CliRunner().invoke(main, ["restore", str(folder / "server.backup")], catch_exceptions=False)
            assert restored.exit_code == 0, restored.output
        store = stack.enter_context(closing(open_store()))
        client = create_app(store, InlineDispatcher(store)).test_client()
        answers = json.loads((folder / f"{'redis' if way == 'redis' else 'sqlite'}-answers.json").read_text("utf-8"))
        assert {row.id for row in store.games(50, unlisted=True).listings} == {said["id"] for said in answers.values()}
        yield {name: OldGame(client, store, said) for name, said in answers.items()}


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_it_answers_as_it_did_and_play_goes_on(games, folder):
    for game in games.values():
        assert_same_log_and_state(game)
        assert_same_remarks(game, renumbered=folder in BEFORE_LASTING_NUMBERS and game.said["state"]["result"])
        assert_last_order_takes_effect_once(game)
        assert_has_its_maps_and_counters(game)
    assert_pictures_leave_in_an_archive(games["finished"])

    game = games["going on"]
    assert game.get(who=None).status_code == 401
    while "rolled" not in [event["type"] for event in game.play(attack_first).json["events"]]:
        pass
    assert game.order("agree 1", "SU").status_code == 200
    assert game.get().json["disputes"][0]["outcome"] is not None
    for game in games.values():
        report = audit(game.store.entries(game.id))
        assert (report.error, report.differences) == (None, [])


def attack_first(orders):
    return min(orders, key=lambda order: (not order.startswith("attack"), order))


def assert_same_log_and_state(game):
    position = game.said["state"]["position"]
    assert game.get(f"/events?after={position - 1}", game.reader).json["events"][0]["hash"] == game.said["head"]
    state = game.get(f"?at={position}", game.reader).json
    assert narrowed(state, game.said["state"]) == game.said["state"]


def assert_same_remarks(game, renumbered):
    for holder, expected in game.said["remarks"].items():
        remarks = game.get("/commentary", holder).json["remarks"]
        for remark in remarks:
            if remark["kind"] == "picture":
                remark["sha256"] = sha256(game.get(f"/commentary/{remark['number']}/picture", holder).data).hexdigest()
        # The blocks are a note's text as that release's own pages drew it, and no manual describes them.
        expected = [{name: value for name, value in remark.items() if name != "blocks"} for remark in expected]
        if renumbered:
            expected = list(map(unnumbered, expected))
        assert narrowed(remarks, expected) == expected


def unnumbered(remark):
    data = {name: value for name, value in remark["data"].items() if name != "url"}
    return {name: value for name, value in remark.items() if name != "number"} | {"data": data}


def assert_has_its_maps_and_counters(game):
    pictures = pictures_of(game.store.files, game.id)
    assert sorted(sha256(content).hexdigest() for content in pictures.values()) == game.said.get("pictures", [])


def assert_last_order_takes_effect_once(game):
    if last := game.said["last_order"]:
        before = game.position
        again = game.post("/commands", last["holder"], json=last["body"], headers={"Idempotency-Key": last["key"]})
        assert (again.json["position"], game.position) == (last["position"], before)


def assert_pictures_leave_in_an_archive(game):
    commentary = read_archive(game.get("/export").data).commentary
    pictures = [sha256(b64decode(one.data["content"])).hexdigest() for one in commentary if one.kind == "picture"]
    assert len(pictures) == 2
    assert pictures == [one["sha256"] for one in game.said["remarks"]["spectator"] if one["kind"] == "picture"]


def narrowed(value, old):
    """``value`` without the fields that have been added since ``old``."""
    if isinstance(value, dict) and isinstance(old, dict):
        return {name: narrowed(value[name], old[name]) for name in value if name in old}
    if isinstance(value, list) and isinstance(old, list) and len(value) == len(old):
        return list(map(narrowed, value, old))
    return value

"""Forking and resuming through the API and the command line."""

from pathlib import Path

import pytest
from click.testing import CliRunner

import examples
from replay.audit import audit
from replay.export.record import write_record
from replay.log.archive import Archive
from replay.projection.stored_game import StoredGame, stored_archive
from service.app import create_app
from service.cli import main
from tests.service.conftest import Table
from tests.support.toy import play, registered_toy  # noqa: F401
from workers.commands.handler import InlineDispatcher, handle
from workers.commands.importing import import_archive
from workers.commands.messages import Create
from workers.importers.detect import read_source

RECORD = Path(examples.__file__).with_name("rulebook-example.txt")


@pytest.fixture
def client(sqlite):
    return create_app(sqlite, InlineDispatcher(sqlite)).test_client()


def test_a_sandbox_is_private_and_playable_and_its_parent_unchanged(client, sqlite):
    table = Table(client)
    before = [entry.line() for entry in sqlite.entries(table.id)], sqlite.private(table.id)
    made = table.post("/forks", "spectator").json
    url, bearer = f"/api/v1/games/{made['id']}", {"Authorization": f"Bearer {made['seats']['NO']}"}
    order = {"order": table.opening, "expected": made["position"]}
    assert client.post(f"{url}/commands", json=order, headers=bearer).status_code == 200
    assert client.get(url).status_code == 401
    assert ([entry.line() for entry in sqlite.entries(table.id)], sqlite.private(table.id)) == before


@pytest.mark.parametrize("path", ["/forks", "/resume"])
def test_a_stranger_cannot_copy_a_private_game(client, path):
    assert Table(client).post(path, None).status_code == 401


@pytest.mark.parametrize("path", ["forks", "resume"])
def test_the_operators_key_is_needed(sqlite, monkeypatch, path):
    monkeypatch.setenv("STAFFRIDE_CREATE_KEY", "sesame")
    client = create_app(sqlite, InlineDispatcher(sqlite)).test_client()
    url = f"/api/v1/games/{import_archive(sqlite, Archive.of(play('walk 1').entries))}/{path}"
    assert client.post(url).json["code"] == "bad-create-key"
    assert client.post(url, headers={"X-Staffride-Key": "sesame"}).status_code == 201


def test_a_fork_holds_no_secret_that_its_asker_lacks(client, sqlite):
    import_archive(sqlite, Archive("parent", play("hide").entries))
    made = client.post("/api/v1/games/parent/forks").json
    assert [entry.secret for entry in sqlite.entries(made["id"]) if entry.seal] == [None]


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("/resume", {}, "being played"),
        ("/forks", {"at": 9999}, "no position 9999"),
        ("/forks", {"readings": {"occupation": "never"}}, "no choice 'never'"),
        ("/forks", {"bots": {"NO": "random", "SU": "random"}}, "Leave a seat"),
        ("/forks", {"bots": {"NO": "random"}, "dice": "declared"}, "server dice"),
    ],
)
def test_what_cannot_be_done_is_explained(client, sqlite, path, body, said):
    assert said in Table(client).post(path, json=body).json["detail"]
    assert len(sqlite.games(9, unlisted=True).listings) == 1


def test_a_fork_with_other_readings_and_a_bot_audits_clean_and_its_record_plays(sqlite):
    handle(sqlite, Create("parent", game="coree1950", scenario="1", token_hashes={}))
    options = "--reading occupation=unit --reading City-Points=once --bot no=random"
    printed = CliRunner().invoke(main, f"fork parent {options}").stdout.splitlines()
    assert [line.split()[0] for line in printed[1:]] == ["SU", "spectator"]
    game = StoredGame.open(sqlite, printed[0])
    match = game.match()
    assert (match.readings["occupation"], match.readings["city-points"], match.awaited()) == ("unit", "once", "SU")
    assert audit(game.archive().entries).ok
    import_archive(sqlite, again := read_source(write_record(game.archive()).encode()).whole())
    replayed = StoredGame.open(sqlite, again.id).match()
    assert (replayed.state, replayed.readings) == (match.state, match.readings)


@pytest.mark.parametrize("dice", ["server", "declared"])
def test_a_typed_game_goes_on_with_either_dice(sqlite, dice):
    printed = CliRunner().invoke(main, ["resume", str(RECORD), "--dice", dice]).stdout.splitlines()
    game = StoredGame.open(sqlite, printed[0])
    assert (game.head.read_only, game.match().seating.dice) == (False, dice)
    assert audit(stored_archive(sqlite, printed[0]).entries).ok


def test_standing_orders_lapse(client, sqlite):
    table = Table(client)
    table.tokens["SU"] = table.post("/join", "SU").json["token"]
    assert table.order("standing otherwise retreat", "SU").status_code == 200
    game = StoredGame.open(sqlite, table.post("/forks", "SU").json["id"])
    assert game.match().seating.standing == {}
    assert audit(game.archive().entries).ok


def test_a_retried_fork_is_the_first_one_though_its_parent_has_moved_on(client):
    table, key = Table(client), {"Idempotency-Key": "5f0c9a7be1d34826" * 3}
    first = table.post("/forks", "spectator", headers=key).json
    assert table.order().status_code == 200
    again = table.post("/forks", "spectator", headers=key).json
    assert (again["id"], again["parent"]) == (first["id"], first["parent"])

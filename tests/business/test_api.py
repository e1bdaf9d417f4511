"""The table's business through the API."""

import pytest

from replay.audit import audit
from replay.log.archive_file import read_archive
from replay.log.sqlite import SqliteStore
from service.app import create_app
from tests.service.conftest import Table
from workers.handler import InlineDispatcher


@pytest.fixture
def new_table(tmp_path):
    store = SqliteStore(tmp_path / "games.sqlite3")
    yield lambda **options: Table(create_app(store, InlineDispatcher(store)).test_client(), **options)
    store.close()


def give(table, *lines):
    for line in lines:
        who, order = line.split(" ", 1)
        response = table.order(order, table.made.get(who, who))
        assert response.status_code == 200, response.text


def audited(table):
    report = audit(read_archive(table.get("/export").data).entries)
    assert report.ok
    return report


def test_a_pause_shows_in_the_state_and_closes_the_orders(new_table):
    table = new_table(silence_days=7)
    give(
        table, "SU challenge 2 pause because the set-up", "NO answer 1 because it is printed", "NO propose stand for 1"
    )
    state, offer = table.get().json, table.get("/orders").json
    assert (state["pause"], state["umpire"], state["silence_days"]) == (1, False, 7)
    assert state["disputes"][0]["answers"] == [{"author": "NO", "text": "it is printed"}]
    assert (offer["orders"], offer["prompts"], offer["pause"], state["proposals"][0]["open"]) == ([], [], 1, True)
    give(table, "SU agree 1")
    assert table.opening in table.get("/orders").json["orders"]


@pytest.mark.parametrize("talk", [0, 45])
def test_undo_is_told_apart_from_the_games_orders(new_table, talk):
    table = new_table(dice="declared")
    while not table.get("/orders").json["undo"]:
        assert table.order("undo").status_code == 422
        table.play(lambda orders: orders[0])
    give(table, *["SU challenge 1 because so"] * talk)
    offers = [table.get("/orders", who).json for who in ("NO", "SU", "spectator")]
    assert ([offer["undo"] for offer in offers], "undo" in offers[0]["orders"]) == ([True, False, False], False)
    give(table, "NO undo")


def test_a_bot_waits_while_the_game_is_paused(new_table):
    table = new_table(bots={"SU": "random"}, umpire=True)
    choice = None
    while choice is None:
        sent = table.order(table.get("/orders").json["orders"][-1]).json
        events = table.get(f"/events?after={sent['position']}").json["events"]
        choice = next((one for one in events if one["author"] == "SU" and not one.get("forced")), None)
    give(table, "NO challenge 2 pause because wait", f"umpire rewind before {choice['position']}")
    position = table.position
    assert (table.get("/orders").json["waiting"], table.position) == ("SU", position)
    give(table, "NO withdraw 1")
    assert table.position > position + 1


def test_the_umpire_plays_no_seat_and_is_remarked_on_until_it_joins(new_table):
    table = new_table(umpire=True)
    assert table.made["links"]["umpire"].endswith(table.made["umpire"])
    assert table.order(who=table.made["umpire"]).status_code == 403
    give(table, "SU challenge 2 because so", "umpire stand for 1")
    assert any(remark.startswith("umpire acted without having joined") for remark in audited(table).remarks)
    joined = table.post("/join", table.made["umpire"]).json
    assert (joined["seat"], table.get("/seat", joined["token"]).json["invited"]) == ("umpire", False)
    assert table.get("/seat", table.made["umpire"]).status_code == 401
    assert table.get("/events", joined["token"]).json == table.get("/events", "spectator").json


def test_the_seats_draw_the_umpires_invitation_once_and_only_by_consent(new_table):
    table = new_table()

    def draw(who):
        return table.post("/token", who, json={"holder": "umpire"})

    give(table, "NO propose umpire")
    assert draw("NO").status_code == 422
    give(table, "SU agree 1")
    invitation = draw("SU").json["token"]
    assert [draw(who).status_code for who in ("NO", "SU", "spectator")] == [403] * 3
    umpire = table.post("/join", invitation).json["token"]
    assert table.post("/token", umpire, json={"holder": "NO"}).status_code == 403
    assert draw(umpire).status_code == 200
    assert any(remark.startswith("SU drew the umpire's invitation") for remark in audited(table).remarks)


@pytest.mark.parametrize(("order", "kind"), [("resign", "resignation"), ("abandon", "abandoned")])
def test_a_game_is_ended_and_exported_when_its_rules_code_fails(new_table, monkeypatch, order, kind):
    table = new_table()
    monkeypatch.setattr("domain.games.coree1950.referee.due", lambda s: 1 / 0)
    monkeypatch.setattr("workers.request.now", lambda: "2099-01-01T00:00:00Z")
    assert [table.get(path).status_code for path in ("", "/seat", "/export")] == [200] * 3
    give(table, "SU challenge 2 because the referee is broken", f"SU {order}")
    assert read_archive(table.get("/export").data).entries[-1].data["kind"] == kind

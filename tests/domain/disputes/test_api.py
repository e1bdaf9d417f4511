"""The table's business through the API."""

import pytest
from click.testing import CliRunner

from replay.audit import audit
from replay.log.archive_file import read_archive
from service.cli import main


def give(table, *lines):
    for line in lines:
        who, order = line.split(" ", 1)
        response = table.order(order, table.tokens.get(who) or table.made[who])
        assert response.status_code == 200, response.text


def accept_umpire(table, *seats):
    word = table.get("/seat", "umpire").json["check_word"]
    give(table, *(f"{seat} accept umpire {word}" for seat in seats))
    return word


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
    table = new_table(bots={"SU": "random"}, umpire=True).join("NO", "umpire")
    accept_umpire(table, "NO")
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
    give(table, "SU challenge 2 because so", "umpire answer 1 because I will look")
    assert any(remark.startswith("umpire acted without having joined") for remark in audited(table).remarks)
    joined = table.post("/join", table.made["umpire"]).json
    assert (joined["seat"], table.get("/seat", joined["token"]).json["invited"]) == ("umpire", False)
    assert table.get("/seat", table.made["umpire"]).status_code == 401
    assert table.get("/events", joined["token"]).json == table.get("/events", "spectator").json


def test_a_verdict_binds_only_once_each_seat_has_accepted_the_umpire(new_table):
    table = new_table(umpire=True).join("NO", "SU", "umpire")
    give(table, "SU challenge 2 because so", "NO propose stand for 1")
    word = accept_umpire(table, "NO")
    for order in ("stand for 1", "agree 1", "decline 1"):
        assert table.order(order, "umpire").json["reason"] == "The umpire cannot rule until accepted by SU."
    assert [table.order(order, "SU").status_code for order in ("accept umpire", "accept umpire a guess")] == [422] * 2
    state = table.get().json
    assert (state["umpire_joined"], state["umpire_accepted_by"], state["umpire_awaits"]) == (True, ["NO"], ["SU"])
    assert word not in table.get("/events", "SU").text
    accept_umpire(table, "SU")
    give(table, "umpire stand for 1")
    audited(table)


def test_a_creator_cannot_accept_himself_with_the_other_seats_invitation(new_table):
    table = new_table(umpire=True).join("NO", "umpire")
    word = accept_umpire(table, "NO")
    assert table.order(f"accept umpire {word}", "SU").json["hint"] == "Join the game first."


def test_the_umpire_stays_accepted_with_a_new_token_but_not_when_the_operator_reseats(new_table, tmp_path):
    table = new_table(umpire=True).join("NO", "SU", "umpire")
    accept_umpire(table, "NO", "SU")
    assert table.post("/token", "umpire", json={"holder": "umpire"}).status_code == 200
    assert table.get().json["umpire_awaits"] == []
    store = {"STAFFRIDE_STORE": f"sqlite:///{tmp_path}/games.sqlite3"}
    assert CliRunner().invoke(main, ["reseat", table.id, "umpire"], env=store).exit_code == 0
    state = table.get().json
    assert (state["umpire_joined"], state["umpire_awaits"]) == (False, ["NO", "SU"])


def test_a_reader_sees_what_a_rewind_would_do_and_none_of_the_secrets_that_it_drops(new_table):
    table = new_table(game="ocs-korea", scenario=None, options={"secret-rolls": "on"}).join()
    give(table, "UN declare rain")
    before = table.position
    give(table, "UN end", "UN propose correct 1 = declare snow because so", "COM agree 1")
    shown = table.get(f"/rewind?remedy=rewind+before+{before + 1}", "UN").json
    assert (shown["to"], shown["kept"]) == (before, ["correct 1 = declare snow"])
    assert [step["order"] for step in shown["dropped"]] == ["end", "roll in secret", "agree 1"]
    for remedy in ("tie", "rewind 9999", "rewind before 0", " "):
        assert table.get("/rewind", "UN", query_string={"remedy": remedy}).status_code == 422


def test_the_seats_draw_the_umpires_invitation_only_by_consent_and_until_it_is_used(new_table):
    table = new_table()

    def draw(who):
        return table.post("/token", who, json={"holder": "umpire"})

    give(table, "NO propose umpire")
    assert draw("NO").status_code == 422
    give(table, "SU agree 1")
    invitation = draw("SU").json["token"]
    umpire = table.post("/join", invitation).json["token"]
    assert [draw(who).status_code for who in ("NO", "SU", "spectator")] == [403] * 3
    assert table.post("/token", umpire, json={"holder": "NO"}).status_code == 403
    assert draw(umpire).status_code == 200
    assert any(remark.startswith("SU drew the umpire's invitation") for remark in audited(table).remarks)


@pytest.mark.parametrize(("order", "kind"), [("resign", "resignation"), ("abandon", "abandoned")])
def test_a_game_is_ended_and_exported_when_its_rules_code_fails(new_table, monkeypatch, order, kind):
    table = new_table()
    monkeypatch.setattr("domain.games.coree1950.referee.due", lambda s: 1 / 0)
    monkeypatch.setattr("workers.commands.append.now", lambda: "2099-01-01T00:00:00Z")
    assert [table.get(path).status_code for path in ("", "/seat", "/export")] == [200] * 3
    give(table, "SU challenge 2 because the referee is broken", f"SU {order}")
    assert read_archive(table.get("/export").data).entries[-1].data["kind"] == kind

from contextlib import ExitStack

import pytest

from workers.commands.handler import InlineDispatcher, handle
from workers.commands.messages import BotTurn
from workers.jobs.queue import WAITED_FOR

NEW_GAME = {"game": "coree1950", "scenario": 1}


def create(client, **options):
    return client.post("/api/v1/games", json=NEW_GAME | options)


def as_su(client, made, path):
    return client.get(f"/api/v1/games/{made['id']}{path}", headers={"Authorization": f"Bearer {made['seats']['SU']}"})


def test_a_bot_plays_its_seat_until_a_person_is_asked(client):
    made = create(client, bots={"NO": "general"}).json
    assert list(made["seats"]) == ["SU"]
    assert as_su(client, made, "").json["waiting"] == "SU"
    orders = [
        event["order"]
        for event in as_su(client, made, "/events").json["events"]
        if event["author"] == "NO" and "order" in event
    ]
    assert orders[0].startswith("attack")


def test_a_bot_answers_a_persons_order(new_table):
    table = new_table(bots={"SU": "general"})
    while table.get().json["turn"] != "J2":
        orders = table.get("/orders").json["orders"]
        assert table.order("end" if "end" in orders else orders[0]).status_code == 200
    assert table.get().json["waiting"] == "NO"


def test_a_bots_turn_that_was_lost_is_taken_when_its_opponent_looks(client, store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(InlineDispatcher, "dispatch", lambda self, command: handle(self.store, command))
        made = create(client, bots={"NO": "general"}).json
    assert as_su(client, made, "").json["waiting"] == "NO"
    position = as_su(client, made, "/orders").json["position"]
    assert as_su(client, made, "").json["waiting"] == "SU"
    assert handle(store, BotTurn(made["id"])).position == position


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"bots": {"NO": "general", "SU": "random"}}, "selfplay"),
        ({"bots": {"NO": "general"}, "dice": "declared"}, "server dice"),
        ({"bots": {"NO": "genius"}}, "general, random"),
        ({"bots": {"XX": "random"}}, "NO, SU"),
        ({"data_version": "99"}, "99"),
    ],
)
def test_an_impossible_game_is_refused(client, options, words):
    response = create(client, **options)
    assert (response.status_code, words in response.json["detail"]) == (422, True)


def test_the_odds_of_an_attack_are_exact(table):
    # NK-5 (11, quality 4) on the intrinsic 3 (quality 2) in Kangnung: 3/1 is column 10; +2 quality, +1 air, -2 terrain,
    # +1 for turn T0. The intrinsic unit is out of every HQ's range, so it is isolated: +1.
    before = table.position
    odds = table.get("/odds", query_string={"order": "attack 55 60"}).json["odds"]
    assert odds["values"] == {"attack": 11, "defence": 3, "base": 10, "column": 13}
    assert (odds["chances"], odds["out_of"]) == ({"RE": 2, "DE": 4}, 6)
    assert table.position == before


def test_an_illegal_attack_has_a_rule_instead_of_odds(table):
    response = table.get("/odds", query_string={"order": "attack 55 96"})
    assert (response.status_code, response.json["rule"]) == (422, "8")


def test_an_owners_upload_is_what_the_game_is_played_with(new_table):
    table = new_table(data={"units.csv": "unit;strength\r\nNK-5;12\r\n"})
    assert table.get("/odds", query_string={"order": "attack 55 60"}).json["odds"]["values"]["attack"] == 12


def test_an_owners_files_are_read_in_a_job_and_a_bot_then_plays(client):
    terms = NEW_GAME | {"data": {"units.csv": "unit,strength\nNK-5,12\n"}}
    assert as_su(client, create(client, **terms, bots={"NO": "general"}).json, "").json["waiting"] == "SU"
    with ExitStack() as places:
        for address in range(WAITED_FOR.most):
            places.enter_context(client.application.extensions["staffride"].jobs.place(str(address)))
        for path, status in (("/api/v1/games", 201), ("/api/v1/setups", 200)):
            assert [client.post(path, json=body).status_code for body in (terms, NEW_GAME)] == [429, status]


def test_a_fault_in_an_upload_is_placed_by_file_row_and_column(client):
    response = create(client, data={"units.csv": "unit,strength\nNK-5,strong\n"})
    [fault] = response.json["faults"]
    assert (response.status_code, fault["file"], fault["row"], fault["column"]) == (422, "units.csv", 2, "strength")

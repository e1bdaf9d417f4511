"""An invitation has been seen by the game's creator, so it opens no secret, and gives no check word."""

import pytest

from workers.commands.handler import handle
from workers.commands.messages import Reseat
from workers.commands.seats.tokens import hash_of

pytestmark = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)

DIARY = {"kind": "note", "at": 1, "data": {"text": "Bluehearts diary"}, "private": True}
VIEWS = ["", "/events", "/replay", "/export", "/export?format=record", "/luck", "/dossier"]


@pytest.fixture
def storm(new_table):
    table = new_table(game="pacific-storm", scenario=None)
    table.first = table.get(who="spectator").json["waiting"]
    return table


def reseated(table, store, holder):
    handle(store, Reseat(table.id, holder=holder, new_token_hash=hash_of("invitation")))
    return "invitation"


def test_an_invitation_draws_no_chits_even_once_replaced(storm):
    position = storm.position
    refused = storm.order("ready", storm.first)
    assert (refused.status_code, refused.json["code"], storm.position) == (403, "join-first", position)
    storm.tokens[storm.first] = storm.post("/token", storm.first).json["token"]
    assert storm.order("ready", storm.first).json["code"] == "join-first"
    assert any("secret" in event for event in storm.join().order("ready", storm.first).json["events"])


@pytest.mark.parametrize("searched_before", [False, True])
def test_an_invitation_neither_sees_nor_plays_a_hand_dealt_before(storm, store, searched_before):
    if searched_before:
        assert storm.get("/orders", storm.first).status_code == 200
    storm.join().order("ready", storm.first)
    assert storm.get("/events", storm.first).text != storm.get("/events", "spectator").text
    invitation = reseated(storm, store, storm.first)
    for path in VIEWS:
        assert storm.get(path, invitation).text == storm.get(path, "spectator").text
    answers = [storm.get("/orders", invitation), *(storm.order(one, invitation) for one in ("resign", "nonsense"))]
    assert [answer.json["code"] for answer in answers] == ["join-first"] * 3
    assert storm.order("resign", storm.post("/join", invitation).json["token"]).status_code == 200


def test_an_invitation_plays_but_sets_no_secret(table):
    answers = [table.order("standing hold"), table.post("/commentary", json=DIARY)]
    assert [answer.json["code"] for answer in answers] == ["join-first"] * 2
    assert table.post("/commentary", json=DIARY | {"private": False}).status_code == 201
    assert [table.order().status_code, table.order("resign").status_code] == [200, 200]


def test_an_invitation_cannot_read_or_open_private_notes(table, store):
    assert table.join().post("/commentary", json=DIARY).status_code == 201
    invitation = reseated(table, store, "NO")
    assert not any("Bluehearts diary" in table.get(path, invitation).text for path in [*VIEWS, "/commentary"])
    assert table.order(who=invitation).status_code == 200
    assert table.order("resign", invitation).json["code"] == "join-first"
    edit = table.post("/commentary", invitation, json=DIARY | {"private": False, "replaces": 1})
    assert edit.status_code in (403, 404)


def test_only_the_joined_umpire_has_the_word_that_a_seat_must_give(new_table):
    table = new_table(umpire=True).join()
    lost, invitation = table.made["umpire"], table.post("/token", json={"holder": "umpire"}).json["token"]
    assert table.get(who=lost).status_code == 401
    assert "check_word" not in table.get("/seat", invitation).json
    word = table.get("/seat", table.post("/join", invitation).json["token"]).json["check_word"]
    assert table.post("/token", json={"holder": "umpire"}).status_code == 403
    orders = ["accept umpire", "accept umpire 0000-0000-0000", f"accept umpire {word.upper().replace('-', ' ')}"]
    assert [table.order(order).status_code for order in orders] == [422, 422, 200]
    assert not any(word in table.get(path).text for path in [*VIEWS, "/seat"])

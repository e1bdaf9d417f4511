"""A request that issues tokens, sent again with its idempotency key because the answer was lost."""

import logging

import pytest

from service.app import create_app
from workers.commands.handler import handle
from workers.commands.messages import Pending, Reseat
from workers.commands.seats import retries
from workers.commands.seats.tokens import hash_of

KEY = "5f1c9a07e3b2d84c6a90f17e2b3d5c48a1e07f9632bd4c85"
KEYED = {"Idempotency-Key": KEY}
API = "/api/v1"


class Away:
    """A queue with no worker."""

    def __init__(self):
        self.commands = []

    def dispatch(self, command):
        self.commands.append(command)
        raise Pending(command)


@pytest.fixture(params=["join", "token", "create", "fork", "resume", "upload", "copy"])
def send(request, table):
    kind, archive = request.param, table.get("/export").data
    imported = table.client.post(f"{API}/imports", data=archive).json["id"] if kind == "resume" else None
    return {
        "join": lambda: table.post("/join", json={"name": "Kim"}, headers=KEYED),
        "token": lambda: table.post("/token", headers=KEYED),
        "create": lambda: table.client.post(f"{API}/games", json={"game": "coree1950"}, headers=KEYED),
        "fork": lambda: table.post("/forks", headers=KEYED),
        "resume": lambda: table.client.post(f"{API}/games/{imported}/resume", headers=KEYED),
        "upload": lambda: table.client.post(f"{API}/imports", data=archive, headers=KEYED),
        "copy": lambda: table.post("/copies", headers=KEYED),
    }[kind]


def use(table, answer):
    token = answer.get("token") or answer.get("annotator") or answer["seats"]["NO"]
    url = f"{API}/games/{answer.get('id', table.id)}/seat"
    return table.client.get(url, headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_retry_gives_a_token_whose_first_use_stops_the_key(table, store, send, caplog):
    caplog.set_level(logging.DEBUG)
    lost, again = send().json, send().json
    game_id = again.get("id", table.id)
    assert (lost.get("id"), lost["position"]) == (again.get("id"), store.head(game_id).position)
    assert [use(table, again), use(table, lost), use(table, again)] == [200, 401, 200]
    assert send().status_code in (401, 422)
    assert KEY not in f"{store.private(game_id)} {store.receipts(game_id)} {caplog.text}"


@pytest.mark.parametrize("send", ["join", "token", "create"], indirect=True)
@pytest.mark.parametrize("order", [(0, 1, 0), (1, 0, 1)])
@pytest.mark.parametrize("connect", ["sqlite"], indirect=True)
def test_queued_tries_may_run_in_any_order(table, store, send, order):
    attended, table.client = table.client, create_app(store, away := Away()).test_client()
    _, again = send().json, send().json
    assert KEY not in str(away.commands)
    assert len({handle(store, away.commands[index]).position for index in order}) == 1
    table.client = attended
    assert use(table, again) == 200


def test_a_retried_join_plays_and_its_first_try_cannot_come_back(table, store):
    attended, table.client = table.client, create_app(store, away := Away()).test_client()
    late = table.post("/join", headers=KEYED).json["token"]
    table.client = attended
    token = table.post("/join", headers=KEYED).json["token"]
    assert table.order(who=token).status_code == 200
    assert handle(store, away.commands[0]).ground == "key-reused"
    assert [table.get(who=who).status_code for who in (late, token)] == [401, 200]


def test_the_first_answer_works_if_it_is_the_one_that_arrives(table):
    first, second = (table.post("/join", headers=KEYED).json["token"] for _ in range(2))
    assert [table.order(who=first).status_code, table.get(who=second).status_code] == [200, 401]


def test_only_the_same_request_is_a_retry(table):
    table.post("/join", json={"name": "Kim"}, headers=KEYED)
    assert table.post("/join", json={"name": "Lee"}, headers=KEYED).json["code"] == "key-reused"
    assert table.post("/join", "spectator", json={"name": "Kim"}, headers=KEYED).json["code"] == "key-reused"
    assert table.post("/join", json={"name": "Kim"}, headers={"Idempotency-Key": KEY[::-1]}).status_code == 401
    assert table.post("/join", json={"name": "Kim"}).status_code == 401


def test_a_key_does_not_outlive_the_operator_s_replacement(table, store):
    token = table.post("/join", headers=KEYED).json["token"]
    handle(store, Reseat(table.id, holder="NO", new_token_hash=hash_of("new")))
    assert [table.post("/join", headers=KEYED).status_code, table.get(who=token).status_code] == [401, 401]


@pytest.mark.parametrize("key", ["first-join", KEY[:31], "ab" * 24])
def test_a_weak_key_is_refused_and_the_invitation_kept(table, key):
    refused = table.post("/join", headers={"Idempotency-Key": key})
    assert (refused.status_code, "as good as a password" in refused.json["detail"]) == (422, True)
    assert table.get("/seat").json["invited"]


def test_endless_retries_take_no_more_room_and_the_latest_still_works(table, store, monkeypatch):
    monkeypatch.setattr(retries, "KEPT_RETRIES", 2)

    def join():
        return table.post("/join", headers=KEYED).json["token"], len(store.private(table.id))

    tokens, sizes = zip(*(join() for _ in range(7)), strict=True)
    assert [size - sizes[0] for size in sizes] == [0, 1, 2, 2, 2, 2, 2]
    assert [table.get(who=tokens[index]).status_code for index in (1, -1, 0)] == [401, 200, 401]


def test_a_cookie_does_not_bring_back_the_token_of_a_try_that_lost(table):
    lost, used = (table.post("/join", headers=KEYED).json["token"] for _ in range(2))
    assert table.get(who=used).status_code == 200
    for token in (lost, used):
        table.client.put("/seats", json={"id": table.id, "mark": token[:12], "token": token})
    assert [seat["token"] for seat in table.client.get("/seats").json["seats"]] == [used]

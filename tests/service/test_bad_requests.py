"""Whatever is sent gets a problem that says what is wrong, never a 500."""

import json
from random import Random

import pytest

from service.app import create_app


def assert_problem(response, status, words=""):
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert response.json["status"] == status
    assert words in response.json["detail"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b"", 422, "'game': Missing"),
        (b"game=coree1950", 400, "must be JSON"),
        (b"[]", 400, "JSON object"),
        (b'{"game": "\xff"}', 400, "UTF-8"),
        (b'{"game": "coree1950", "title": "\\ud800"}', 400, "must be JSON"),
        (b'{"game": "coree1950", "\\udc00": 1}', 400, "must be JSON"),
        (b'{"game": "coree1950", "scenario": NaN}', 400, "must be JSON"),
        pytest.param(b'{"game": "coree1950", "scenario": ' + b"9" * 5000 + b"}", 400, "range", id="huge number"),
        pytest.param(b'{"game": ' + b"[" * 30_000 + b"]" * 30_000 + b"}", 422, "40 deep", id="deep"),
        pytest.param(b'{"game": ' + b"[" * 41 + b"]" * 41 + b"}", 422, "40 deep", id="just too deep"),
        pytest.param(b'{"game": "' + b"x" * 2**20 + b'"}', 413, "1,048,576 bytes", id="long"),
    ],
)
def test_an_unreadable_body_is_a_problem(client, body, status, words):
    assert_problem(client.post("/api/v1/games", data=body), status, words)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"game": "coree"}, "Did you mean coree1950?"),
        ({"scenario": 9}, "no scenario '9'"),
        ({"scenario": True}, "'scenario'"),
        ({"title": "a\x00b"}, "control characters"),
        ({"title": "x" * 201}, "'title'"),
        ({"dice": "loaded"}, "server, declared"),
        ({"readings": {"nonesuch": "x"}}, "no reading or option 'nonesuch'"),
        ({"readings": {"a": []}}, "'readings.a.value'"),
        ({"public": "false"}, "'public'"),
        ({"pubic": True}, "'pubic': Unknown field"),
    ],
)
def test_a_game_with_a_wrong_setting_is_not_created(client, store, fields, words):
    assert_problem(client.post("/api/v1/games", json={"game": "coree1950", **fields}), 422, words)
    assert store.games(1, unlisted=True).listings == []


def test_json_with_a_byte_order_mark_and_curl_s_default_type_is_read(client):
    body, kind = b'\xef\xbb\xbf{"game": "coree1950"}\r\n', "application/x-www-form-urlencoded"
    assert client.post("/api/v1/games", data=body, content_type=kind).status_code == 201


@pytest.mark.parametrize(
    "path",
    ["?at=x", "?at=-1", "?at=99999", f"?at={2**64}", "/events?after=1.5", "/events?limit=0", "/export?format=%00"],
)
def test_a_wrong_query_is_a_problem(table, path):
    assert_problem(table.get(path), 422)


def test_a_replay_after_the_last_position_has_no_frames(table):
    assert table.get("/replay?after=9007199254740991").json["frames"] == []


@pytest.mark.parametrize("key", ["k" * 256, "clé"])
def test_a_wrong_idempotency_key_is_a_problem(table, key):
    assert_problem(table.order(key=key), 422, "Idempotency-Key")


@pytest.mark.parametrize(
    "path", ["/api/v1/games/nobody", "/api/v1/games/%00%ff", "/api/v2", "/static/../frames.py", "/static/%00"]
)
def test_what_is_not_there_is_not_found(client, path):
    assert_problem(client.get(path), 404)


def test_a_wrong_method_is_told_the_right_one(table):
    response = table.get("/commands")
    assert_problem(response, 405)
    assert "POST" in response.headers["Allow"]


def test_no_value_in_any_field_is_a_server_error(client, table):
    values = [None, True, -1, 1.5, 2**70, "", " ", "\x00", "\ud800", "x" * 2000, [], [[]], {}, {"": None}]
    for value in values:
        for name in ("game", "scenario", "title", "dice", "readings", "public"):
            body = json.dumps({"game": "coree1950", name: value})
            assert client.post("/api/v1/games", data=body).status_code in (201, 400, 422)
        for name in ("order", "expected"):
            body = json.dumps({"order": "end", "expected": 1, name: value})
            assert table.post("/commands", data=body).status_code in (400, 422)


def test_no_jumble_of_words_is_a_server_error(table):
    chooser = Random(4)
    verbs = "move attack reattack retreat advance place call land assault embark drop lead reorganise roll draw"
    words = ["NK-1", "nk-3", "US-7", "54", "43", "0", "-1", "²", "9" * 400, "with", "lead", "op", "none", "{", "#", "ß"]
    position = table.position
    for _ in range(300):
        order = " ".join([chooser.choice(verbs.split()), *chooser.choices(words, k=chooser.randrange(5))])
        response = table.order(order, expected=position)
        assert response.status_code in (200, 422), order
        position = response.json.get("position", position)


def test_a_bug_is_a_problem_that_gives_nothing_away(store):
    class Broken:
        def dispatch(self, command):
            raise RuntimeError("the inner workings")

    response = create_app(store, Broken()).test_client().post("/api/v1/games", json={"game": "coree1950"})
    assert_problem(response, 500)
    assert "inner workings" not in response.text

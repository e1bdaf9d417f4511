import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import msgspec
import pytest
from limits.storage import MemoryStorage

from config.errors import DataError
from config.settings import server
from replay.log.archive_file import read_archive, write_archive
from replay.projection.stored_game import stored_archive
from service.app import create_app
from workers.commands import limits
from workers.commands.handler import InlineDispatcher
from workers.commands.importing import import_archive
from workers.importers.record import transcribe

IMPORTS = "/api/v1/imports"
RECORD = files("examples").joinpath("rulebook-example.txt").read_bytes()
GAME = transcribe(RECORD).archive
ARCHIVE = write_archive(GAME)


@pytest.fixture
def client_with(store, monkeypatch):
    def make(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(f"STAFFRIDE_{name}", value)
        return create_app(store, InlineDispatcher(store)).test_client()

    return make


@pytest.mark.parametrize("raw", [RECORD, RECORD.decode().encode("utf-16"), ARCHIVE], ids=["record", "wide", "archive"])
def test_an_upload_is_read_back_by_its_link_and_is_not_listed(client, raw):
    response = client.post(IMPORTS, data=raw, content_type="application/x-www-form-urlencoded")
    assert (response.status_code, response.json["link"]) == (201, f"http://localhost/games/{response.json['id']}")
    back = read_archive(client.get(f"{response.location}/export").data)
    assert (back.entries, back.commentary) == (GAME.entries, GAME.commentary)
    assert client.get("/api/v1/games").json["games"] == []


def test_a_public_upload_is_listed(client):
    made = client.post(f"{IMPORTS}?public=true", data=RECORD).json["id"]
    assert [(row["id"], row["read_only"]) for row in client.get("/api/v1/games").json["games"]] == [(made, True)]


def test_an_upload_neither_takes_the_id_in_its_file_nor_adds_to_that_game(client, store):
    assert client.post(IMPORTS, data=ARCHIVE).status_code == 201
    assert store.head(GAME.id) is None
    short = read_archive(b"".join(ARCHIVE.splitlines(keepends=True)[:4]))
    import_archive(store, short)
    assert client.post(IMPORTS, data=ARCHIVE).status_code == 201
    assert stored_archive(store, GAME.id) == short


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (b"Game: coree1950\n[play]\nNO dance\n", {"code": "unusable", "line": 3, "rule": "notation"}),
        (b"Game: coree1950\n[position]\n54: NK-27, US-2\n", {"code": "illegal"}),
        (b"", {"code": "unusable", "line": 1}),
        (ARCHIVE.replace(b'{"position":2,', b"{,"), {"code": "unusable", "line": 3, "rule": "archive"}),
        (ARCHIVE.replace(b'{"position":3,', b'{"position":4,'), {"code": "broken-log", "position": 3}),
    ],
    ids=["unreadable", "impossible position", "empty", "not JSON", "broken"],
)
def test_a_bad_upload_is_told_where_and_stores_nothing(client, store, raw, expected):
    response = client.post(IMPORTS, data=raw)
    assert response.status_code == 422
    assert expected.items() <= response.json.items()
    assert "position" in expected or (response.json["line"] and response.json["rule"])
    assert store.games(1, unlisted=True).listings == []


def test_a_record_is_stored_up_to_its_illegal_order(client):
    response = client.post(IMPORTS, data=RECORD.replace(b"SU move SK-2 60", b"SU move SK-2 72 80"))
    stopped, pieces = response.json["stopped"], client.get(response.location).json["pieces"]
    assert (response.status_code, stopped["rule"], "both allow" in stopped["hint"]) == (201, "7.3", True)
    assert RECORD.split(b"\n")[stopped["line"] - 1].startswith(b"SU move SK-2 60")
    assert (pieces["SK-1Mar"]["at"], pieces["SK-2"]["at"]) == ("60", "65")


def test_comments_beyond_a_cut_are_kept_and_remarked_on(client):
    cut = [line for line in ARCHIVE.splitlines() if json.loads(line).get("position", 0) <= 3]
    response = client.post(IMPORTS, data=b"\n".join(cut))
    assert "The log ends at position 3" in response.json["remarks"][0]
    assert read_archive(client.get(f"{response.location}/export").data).commentary == GAME.commentary
    assert client.get(f"{response.location}/replay").status_code == 200


@pytest.mark.parametrize(("length", "status"), [(50_000, 201), (50_001, 422)])
def test_a_note_has_a_longest_length(client, length, status):
    record = b"Game: coree1950\n[play]\n{" + b"x" * length + b"}"
    archive = write_archive(transcribe(b"Game: coree1950\n[play]\n{NOTE}").archive).replace(b"NOTE", b"x" * length)
    assert [client.post(IMPORTS, data=raw).status_code for raw in (record, archive)] == [status] * 2


@pytest.mark.parametrize(("size", "status"), [(32 * 2**20, 201), (32 * 2**20 + 1, 413)])
def test_an_upload_has_a_largest_size(client, size, status):
    assert client.post(IMPORTS, data=ARCHIVE.ljust(size)).status_code == status


def test_a_game_has_a_longest_length(client, table, monkeypatch):
    position = table.position
    monkeypatch.setattr(limits, "LONGEST_GAME", position)
    assert f"may have {position} events" in table.order().json["detail"]
    assert table.position == position
    assert client.post(IMPORTS, data=table.get("/export").data).status_code == 201
    # The log ends with a dice commitment, which may lie past the limit. An event of play may not.
    monkeypatch.setattr(limits, "LONGEST_GAME", position + 100)
    assert table.order().status_code == 200
    monkeypatch.setattr(limits, "LONGEST_GAME", table.position - 1)
    assert client.post(IMPORTS, data=table.get("/export").data).status_code == 422


def test_a_record_that_must_be_too_long_is_refused_before_it_is_played(client):
    # Its first order is illegal, which only playing it would find. Each line is two events, after the game's first.
    record = b"Game: korean-war\n[play]\nUN end\n" + b"NK declare all quiet\n" * 16_000
    refusal = client.post(IMPORTS, data=record)
    assert (refusal.status_code, refusal.json["line"]) == (422, 15_002)
    assert "may have 30,000 events" in refusal.json["detail"]


@pytest.mark.parametrize("name", ["korean-war", "ocs-korea", "pacific-storm", "red-beach-one", "dispute"])
def test_a_record_that_just_fits_is_taken_and_play_stops_once_one_does_not(name, monkeypatch):
    record = files("examples").joinpath(f"{name}.txt").read_bytes()
    events = len(transcribe(record).archive.entries)
    monkeypatch.setattr(limits, "LONGEST_GAME", events)
    assert transcribe(record).error is None
    monkeypatch.setattr(limits, "LONGEST_GAME", events - 1)
    monkeypatch.setattr(limits, "RESERVE", 0)
    assert "too long" in str(transcribe(record).error)
    assert transcribe(record, any_length=True).error is None


def test_a_record_is_refused_once_its_other_lines_cannot_fit_after_those_played(monkeypatch):
    # By its lines it has 1 + 2 * 49 events. But the game opens with five, so play never reaches the illegal order.
    monkeypatch.setattr(limits, "LONGEST_GAME", 100)
    record = b"Game: korean-war\n[play]\nNK declare so\nUN end\n" + b"NK declare all quiet\n" * 47
    transcript = transcribe(record)
    assert (transcript.archive, transcript.error.line) == (None, 2 + 48)
    assert "may have 100 events" in str(transcript.error)


def test_a_record_of_a_table_is_refused_at_the_line_that_takes_too_many_bytes(monkeypatch):
    record = b"Game: open-table\nSides: A, B\n[play]\n" + b"A say hello\n" * 9
    size = sum(len(msgspec.json.encode(entry)) for entry in transcribe(record).archive.entries[:-4])
    monkeypatch.setattr(limits, "_table_bytes", lambda: size)
    assert transcribe(record).error.line == 3 + 6


def test_one_address_is_slowed_and_others_are_not(client_with):
    client = client_with(REQUESTS_PER_MINUTE="3")
    answers = [client.get("/api/v1/games") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert 1 <= int(answers[3].headers["Retry-After"]) <= 60
    assert client.get("/api/v1/games", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    assert client.get("/api/v1/games", environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 200


def test_requests_that_come_at_once_are_counted_one_at_a_time(client_with, monkeypatch):
    app, count, alone = client_with(REQUESTS_PER_MINUTE="6").application, MemoryStorage.incr, threading.Lock()

    def count_slowly(*arguments, **options):
        assert alone.acquire(blocking=False), "The library's storage is not safe in two threads."
        time.sleep(0.01)
        alone.release()
        return count(*arguments, **options)

    monkeypatch.setattr(MemoryStorage, "incr", count_slowly)
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(lambda _: app.test_client().get("/api/v1/health").status_code, range(8))
    assert sorted(statuses) == [200] * 6 + [429] * 2


def test_a_rate_of_nought_is_no_limit(client_with):
    assert client_with(REQUESTS_PER_MINUTE="0").get("/api/v1/games").status_code == 200


@pytest.mark.parametrize(
    ("path", "raw"), [("/api/v1/games", b'{"game": "coree1950"}'), (IMPORTS, RECORD)], ids=["create", "import"]
)
def test_the_operator_s_key_is_needed_to_add_a_game(client_with, store, path, raw):
    client = client_with(CREATE_KEY="sesame")
    for headers in ({}, {"X-Staffride-Key": "sesam"}, {"X-Staffride-Key": "sésame"}):
        assert client.post(path, data=raw, headers=headers).json["code"] == "bad-create-key"
    assert store.games(1, unlisted=True).listings == []
    assert client.post(path, data=raw, headers={"X-Staffride-Key": "sesame"}).status_code == 201


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        *(("requests_per_minute", value) for value in ("-1", "30,000", "1.5")),
        *(("answer_wait", value) for value in ("nan", "5s", "9999")),
        ("rescue_after", "0"),
        ("trusted_proxy", "my proxy"),
        ("create_key", "clé"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, setting, value):
    monkeypatch.setenv(name := f"STAFFRIDE_{setting.upper()}", value)
    with pytest.raises(DataError, match=name):
        getattr(server, setting)()

"""The OpenAPI description: that it is valid, and that it is true."""

import json
import re
from base64 import b64encode
from io import BytesIO

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from werkzeug import Response

from examples.vassal import write_example
from replay.log.redis.store import RedisStore
from service.app import API, create_app
from tests.service.conftest import Table
from tests.support import owners_map
from tests.support.description import Answers, description, faults_in, operations
from tests.support.live_table import ART, LiveTable
from tests.workers.jobs.test_uploading_logs import Upload, form
from tests.workers.mail.conftest import ask_for, confirm, inbox, no_settings, posted  # noqa: F401
from tests.workers.queue.club import Club, bearer, eventually
from tests.workers.queue.test_waiting import run_next
from workers.commands.handler import InlineDispatcher

on_sqlite = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)

NOTE = {"kind": "note", "at": 1, "data": {"text": "A *note*."}}
ARROW = {"path": ["57", "54"], "colour": "red"}
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAkAAAAJCAIAAABv85FHAAAADElEQVR4nGNgGLkAAAD8AAEMLtaOAAAAAElFTkSuQmCC"
IDS_OF_0_2_0 = """
    POST /games acting_create  POST /imports acting_upload  GET /games reading_games  GET /G reading_state
    POST /G/join acting_join  POST /G/token acting_replace_token  POST /G/commands acting_order
    GET /G/commands/{ticket} pending_outcome  GET /G/orders reading_orders  GET /G/odds reading_odds
    GET /G/events reading_events  GET /G/replay reading_replay  GET /catalogue terms_catalogue  POST /setups terms_setup
    GET /G/seat terms_seat  GET /G/terms terms_terms  GET /G/dossier dossier_explain  POST /G/whatif dossier_whatif
    GET /G/luck luck_luck  POST /G/forks forks_fork  POST /G/resume forks_resume  GET /G/mail mail_arrangements
    POST /G/mail mail_set_address  GET /G/commentary notes_commentary  POST /G/commentary notes_write
    DELETE /G/commentary/{number} notes_withdraw  GET /G/commentary/{number}/picture notes_picture
    POST /G/copies notes_copy  GET /G/export reports_download  GET /G/paragraphs reports_paragraphs
    POST /G/reports reports_start  GET /G/reports/{job_id} reports_status  GET /G/reports/{job_id}/file reports_file
    GET /health health_health  GET /openapi.json openapi_description
"""


@pytest.mark.slow
def test_the_description_is_valid():
    validate(description())


def test_the_description_carries_summaries_and_the_schemas_limits():
    order = description()["components"]["schemas"]["NewOrder"]
    assert (sorted(order["required"]), order["properties"]["order"]["maxLength"]) == (["expected", "order"], 1000)
    parameters = operations()["POST", "/games/{game_id}/commands"]["parameters"]
    assert [(one["in"], one["name"]) for one in parameters] == [("path", "game_id"), ("header", "Idempotency-Key")]
    assert [route for route, one in operations().items() if not one.get("summary")] == []


def test_the_operation_ids_of_0_2_0_are_kept():
    for method, path, name in re.findall(r"(\S+) (\S+) (\S+)", IDS_OF_0_2_0.replace("/G", "/games/{game_id}")):
        assert operations()[method, path]["operationId"] == name


@pytest.mark.parametrize(
    ("body", "status", "media_type", "fault"),
    [
        ({"position": 1, "comments": 0, "more": 1}, 200, "application/json", "'more' was unexpected"),
        ({"position": 1}, 200, "application/json", "'comments' is a required"),
        ({"position": "1", "comments": 0}, 200, "application/json", "not of type 'integer'"),
        ({"position": 1, "comments": 0}, 200, "text/plain", "text/plain is not described"),
        ({"position": 1, "comments": 0}, 201, "application/json", "status is not described"),
    ],
)
def test_a_wrong_answer_would_be_caught(body, status, media_type, fault):
    answer = Response(json.dumps(body), status, mimetype=media_type)
    assert fault in faults_in(answer, operations()["GET", "/games/{game_id}/news"])[0]


@on_sqlite
@pytest.mark.parametrize(
    ("path", "fields", "taken"),
    [
        ("/games", {"silence_days": 2.0, "scenario": 1, "title": " A\ttitle\n", "data_base64": {}}, True),
        ("/games", {"title": "Two\nlines"}, False),
        ("/games", {"game": "chess"}, False),
        ("/games", {"bots": {"N\x00": "general"}}, False),
        ("/games/{game_id}/commands", {"order": "  ", "expected": 0}, False),
        ("/games/{game_id}/ruling", {"at": 2.0}, True),
        ("/games/{game_id}/ruling", {"at": 2.5}, False),
        ("/games/{game_id}/reports", {"format": "archive"}, False),
        ("/games/{game_id}/preview", {"pictures": {"a.png": {}}}, False),
        ("/games/{game_id}/publication", {"post_length": 199}, False),
        ("/games/{game_id}/commentary", NOTE, True),
        ("/games/{game_id}/commentary", NOTE | {"data": {"txt": "A note."}}, False),
        ("/games/{game_id}/commentary", {"kind": "picture", "at": 1, "data": {"content": PIXEL}}, True),
        ("/games/{game_id}/commentary", {"kind": "drawing", "at": 1, "data": {"arrows": [ARROW]}}, True),
        ("/games/{game_id}/commentary", {"kind": "drawing", "at": 1, "data": {"arrows": [{"path": ["57"]}]}}, False),
        ("/tables/maps", {"file": "a.png", "corners": [[0, 0], [9, 0], [9, 9], [0]]}, False),
        ("/tables/counters", {"decks": ["A", "A"]}, False),
        ("/tables/counters", {"sides": ["A"], "counters": [{"name": "B", "side": "A", "count": 2.0}]}, True),
    ],
)
def test_the_description_allows_a_body_just_if_the_route_takes_it(table, path, fields, taken):
    body = ({"game": "coree1950"} if path == "/games" else {}) | fields
    schema = operations()["POST", path]["requestBody"]["content"]["application/json"]["schema"]
    allowed = Draft202012Validator(schema | {"components": description()["components"]}).is_valid(body)
    answer = table.client.post(API + path.format(game_id=table.id), json=body, headers=bearer(table.tokens["NO"]))
    assert (allowed, answer.status_code in ((200, 201) if taken else (422,))) == (taken, True), answer.text


@pytest.mark.parametrize(
    ("path", "fields", "allowed"),
    [
        ("/imports", {"files": ["A log"], "choices": {"title": "Ours"}}, True),
        ("/imports", {"files": ["A log"], "choices": {"title": 1}}, False),
        ("/imports", {"files": ["A log"], "title": "Ours"}, False),
        ("/imports", {"files": []}, False),
        ("/tables/maps", {"files": ["A scan"], "choices": {"file": "a.png"}}, True),
        ("/tables/maps", {"files": ["A scan"], "choices": {}}, False),
    ],
)
def test_a_forms_fields_are_described(path, fields, allowed):
    schema = operations()["POST", path]["requestBody"]["content"]["multipart/form-data"]["schema"]
    assert Draft202012Validator(schema | {"components": description()["components"]}).is_valid(fields) == allowed


def test_a_keys_pattern_is_anchored_as_any_language_writes_it():
    key = operations()["POST", "/games"]["parameters"][0]
    assert key["schema"]["pattern"] == "^[!-~][ -~]{30,253}[!-~]$"


@on_sqlite
def test_the_headers_that_guard_a_route_are_the_described_ones(table, store, monkeypatch):
    monkeypatch.setenv("STAFFRIDE_CREATE_KEY", "sesame")
    client = create_app(store, InlineDispatcher(store)).test_client()
    weak_key = {"Idempotency-Key": "weak"}  # The token is checked first.
    with Answers():
        for (method, path), operation in operations().items():
            url = API + re.sub("{.*?}", "1", path.replace("{game_id}", table.id))
            takes = {one["name"] for one in operation.get("parameters", ())}
            if "security" in operation:
                assert client.open(url, method=method, headers=weak_key).status_code == (
                    404 if "{ticket}" in path else 401
                ), (method, path)
            if method != "GET" and not path.endswith(("/join", "/token")):
                answer = client.open(url, method=method, headers=bearer(table.tokens["NO"]), buffered=True).json
                assert (answer.get("code") == "bad-create-key") == ("X-Staffride-Key" in takes), (method, path)


@pytest.mark.slow
@on_sqlite
def test_every_described_success_is_given_and_is_as_described(client, store, redis_url, tmp_path, inbox, posted):  # noqa: F811
    """A new route, or a new status, fails here until one of these walks gets that answer from it."""
    with Answers() as answers:
        table = Table(client, public=True, umpire=True).join("NO", "SU", "umpire")
        play_and_read(table)
        annotate_and_report(table)
        ask_for(table, "su@club.example")
        posted()
        confirm(table, inbox[0])
        table.post("/mail/test", "SU")
        posted()
        table.get("/mail", "SU")
        set_up_a_table(client, store)
        upload(client, write_example(tmp_path, logs=2, steps=1, pieces=10))
        with Club(RedisStore(redis_url), redis_url, tmp_path) as club:
            wait_for_a_worker(club)
    described = {(*route, int(s)) for route, one in operations().items() for s in one["responses"] if s < "400"}
    assert described - answers.seen == set()


def play_and_read(table):
    client = table.client
    for path in ("/catalogue", "/health", "/openapi.json", "/games", "/examples", "/tables/symbols"):
        client.get(API + path)
    client.post(f"{API}/setups", json={"game": "coree1950"})
    client.post(f"{API}/records", json={"game": "coree1950", "position": []})
    for path in ("/odds", "/consequences"):
        table.get(path, query_string={"order": table.opening})
    before = table.position
    table.order()
    table.order(f"challenge {before + 1} because it looks wrong", "SU")
    for path in ("/rewind", "/remedy"):
        table.get(path, query_string={"remedy": f"rewind {before}"})
    views = "seat terms orders events replay news luck verification corrections dossier ruling excerpt"
    for path in ("", *(f"/{view}" for view in views.split()), "/dossier?format=html", "/ruling?format=text"):
        table.get(path)
    table.post("/ruling", json={"claims": {"NO": "It was legal."}})
    table.post("/whatif", json={"at": before, "order": table.opening})
    table.post("/whatif", json={"readings": {"city-points": "once"}})
    client.post(f"{API}/rulings", json={"record": table.get("/export?format=record").text})
    table.get("/thumbnail", headers={"If-None-Match": table.get("/thumbnail").headers["ETag"]})
    table.post("/forks")
    table.post("/token", json={"holder": "spectator"})
    imported = client.post(f"{API}/imports", data=table.get("/export").data).location
    client.post(f"{imported}/resume")


def annotate_and_report(table):
    number = table.post("/commentary", json=NOTE).json["number"]
    table.post("/commentary", json=NOTE | {"replaces": number})
    content = b64encode(owners_map.scan()).decode()
    picture = table.post("/commentary", json={"kind": "picture", "at": 1, "data": {"content": content}}).json
    table.get(f"/commentary/{picture['number']}/picture")
    table.get("/commentary")
    table.ask("DELETE", f"/commentary/{picture['number']}", "NO")
    table.get("/paragraphs")
    table.get("/preview")
    table.post("/preview")
    job = table.post("/reports", json={"format": "draft"}).json["id"]
    eventually(lambda: table.get(f"/reports/{job}").json["status"] == "done")
    table.get(f"/reports/{job}/file")
    for method in ("POST", "GET", "DELETE"):
        table.ask(method, "/publication", "NO")
    own(table.client, table.post("/copies"))


def own(client, copied):
    for method in ("PATCH", "DELETE"):
        client.open(copied.location, method=method, json={"title": "Mine"}, headers=bearer(copied.json["token"]))


def set_up_a_table(client, store):
    def with_scan(choices):
        return {"files": [(BytesIO(owners_map.scan()), "scan.png")], "choices": choices}

    size = {"width": 1300, "height": 1100}
    matches = owners_map.matched(client.get(f"{API}/catalogue").json)["matches"]
    client.post(f"{API}/tables/maps", data=with_scan('{"file": "scan.png"}'))
    client.post(f"{API}/tables/grids", json=owners_map.HEXES["grid"] | size)
    client.post(f"{API}/tables/matches", json={"game": "coree1950", "matches": matches, **size})
    client.post(f"{API}/tables/counters", json={"sides": ["Red"], "counters": [{"name": "Guards", "side": "Red"}]})
    client.post(f"{API}/tables", json={"kit": {"sides": ["Red", "Blue"]}})
    table = LiveTable(client, store).join()
    for path in ("", "/orders", f"/pictures?names={ART['Ace'].name}", f"/pictures/{ART['Ace'].name}/0/0/0"):
        table.get(path, "Red")
    table.post("/again", "Red")


def upload(client, example):
    first = [example.module, example.logs[0]]
    abandoned = Upload(client, data=form(first))
    abandoned.settled()
    abandoned.answer(choices={"title": "Ours"})
    client.delete(abandoned.url, headers=abandoned.headers)
    made = client.post(f"{API}/imports", data=form(first))
    client.post(f"{made.location}/logs", data=form(example.logs[1:]), headers=bearer(made.json["annotator"]))
    for path in ("/findings", f"/findings/{made.json['position'] + 1}/pictures", "/play-on", "/luck"):
        client.get(made.location + path)
    client.post(f"{made.location}/play-on")


def wait_for_a_worker(club):
    """With no worker running, each command is answered with a 202. Its outcome is then fetched."""
    game, client = club.new_game(), club.app.test_client()
    token, url = game.tokens[game.seat], f"{API}/games/{game.id}"

    def follow(queued, token=token):
        club.get(queued.location, token)
        run_next(club)
        club.get(queued.location, token)

    follow(club.send(game))
    follow(client.post(f"{url}/commentary", json=NOTE, headers=bearer(token)))
    follow(client.delete(f"{url}/commentary/1", headers=bearer(token)))
    follow(client.post(f"{url}/token", json={"holder": "spectator"}, headers=bearer(token)))
    made = client.post(f"{API}/games", json={"game": "coree1950"})
    follow(made, made.json["seats"]["NO"])
    client.post(f"{API}/games/{made.json['id']}/join", headers=bearer(made.json["seats"]["NO"]))
    for path, body in {"": {"address": None}, "/test": {}, "/confirmation": {"code": "1"}}.items():
        client.post(f"{url}/mail{path}", json=body, headers=bearer(token))
    own(client, client.post(f"{url}/copies", headers=bearer(token)))
    client.get(f"{API}/health")

"""Every route against every kind of visitor. A new route fails here until it is given a class."""

import re

import pytest

from replay.projection.stored_game import stored_archive
from tests.support.description import Answers

pytestmark = pytest.mark.slow

GAME = "/api/v1/games/<game_id>"
VIEWS = (
    "",
    "/seat",
    "/terms",
    "/orders",
    "/odds",
    "/consequences",
    "/events",
    "/replay",
    "/export",
    "/dossier",
    "/ruling",
    "/corrections",
    "/news",
    "/luck",
    "/verification",
    "/findings",
    "/commentary",
    "/paragraphs",
    "/preview",
    "/excerpt",
    "/thumbnail",
)
READS = {("GET", GAME + path): 200 for path in VIEWS} | {
    ("GET", GAME + "/odds"): 422,  # Ending a phase has no odds, which only a reader is told.
    ("GET", GAME + "/findings/<int:position>/pictures"): 404,
    ("GET", GAME + "/rewind"): 422,
    ("GET", GAME + "/remedy"): 422,
    ("POST", GAME + "/ruling"): 200,
    ("POST", GAME + "/preview"): 200,
    ("POST", GAME + "/whatif"): 422,
    ("POST", GAME + "/resume"): 422,
    ("GET", GAME + "/play-on"): 422,
    ("POST", GAME + "/play-on"): 422,
    ("POST", GAME + "/reports"): 422,
    ("GET", GAME + "/reports/<job_id>"): 404,
    ("GET", GAME + "/reports/<job_id>/file"): 404,
    ("GET", GAME + "/commentary/<int:number>/picture"): 404,
    ("GET", GAME + "/pictures"): 422,
    ("GET", GAME + "/pictures/<name>/<int:level>/<int:column>/<int:row>"): 404,
}
"""Each has the status that a reader gets for a request with no body."""
SPAWNS = {("POST", GAME + "/forks"), ("POST", GAME + "/copies"), ("POST", GAME + "/again")}
"""These read one game, and make another."""
OWN = {
    *((method, GAME + "/publication") for method in ("GET", "POST", "DELETE")),
    ("GET", GAME + "/mail"),
    ("POST", GAME + "/mail"),
    ("POST", GAME + "/mail/test"),
    ("POST", GAME + "/commentary"),
    ("DELETE", GAME + "/commentary/<int:number>"),
}
"""These are about the asking seat alone."""
ACTS = {("POST", GAME + path) for path in ("/join", "/token", "/commands")}
OPEN = {
    ("GET", "/"): 200,
    ("GET", "/games/<game_id>"): 200,
    ("GET", "/assets/<wanted>/<path:name>"): 200,
    ("GET", "/static/<path:name>"): 200,
    ("GET", "/reports/<key>/"): 404,
    ("GET", "/reports/<key>/<name>"): 404,
    ("GET", "/new"): 200,
    ("GET", "/settle"): 200,
    ("POST", "/api/v1/records"): 422,
    ("GET", "/seats"): 200,
    ("PUT", "/seats"): 422,
    ("GET", "/api/v1/games"): 200,
    ("GET", "/api/v1/examples"): 200,
    ("GET", "/api/v1/catalogue"): 200,
    ("GET", "/api/v1/health"): 200,
    ("GET", "/api/v1/openapi.json"): 200,
    ("POST", "/api/v1/games"): 422,
    ("POST", "/api/v1/imports"): 422,
    ("POST", "/api/v1/uploads"): 202,
    **{(method, "/api/v1/uploads/<job_id>"): 404 for method in ("GET", "POST", "DELETE")},
    ("POST", "/api/v1/rulings"): 422,
    ("POST", "/api/v1/setups"): 422,
    ("GET", "/api/v1/tables/symbols"): 200,
    **{("POST", f"/api/v1/tables{path}"): 422 for path in ("", "/maps", "/grids", "/matches")},
    ("POST", "/api/v1/tables/counters"): 200,
    ("POST", GAME + "/mail/confirmation"): 422,
}
"""These take no token, and tell nothing of a private game. Each has its status for a request with no body."""
TICKET = ("GET", GAME + "/commands/<ticket>")
"""It needs a queue, so tests/workers/queue/test_waiting.py tries it with each kind of token."""
LOGS = ("POST", GAME + "/logs")
"""It needs an import, so tests/workers/jobs/test_uploading_logs.py tries it with each kind of token."""
OWNERS = {("PATCH", GAME), ("DELETE", GAME)}
"""They need an import or a sandbox, so tests/service/club/test_owning.py tries them with each kind of token."""

TITLE = "Operation Bluehearts"


@pytest.fixture(autouse=True)
def as_described():
    with Answers():
        yield


@pytest.fixture(params=[False, True], ids=["private", "public"])
def public(request):
    return request.param


@pytest.fixture
def table(new_table, public):
    table = new_table(public=public, title=TITLE)
    table.tokens["another game's"] = new_table().tokens["NO"]
    return table


def ask(table, route, who, **options):
    method, rule = route
    url = rule.replace("<game_id>", table.id).replace("<path:name>", "game.js")
    url = url.replace("<job_id>", "0" * 32).replace("<int:position>", "1").replace("<name>", "0" * 64)
    url = re.sub(r"<int:\w+>", "1", url)
    headers = {"Authorization": f"Bearer {table.tokens.get(who, who)}"} if who else {}
    return table.client.open(url, method=method, headers=headers, buffered=True, **options)


def body_for(table, route):
    bodies = {"commands": {"order": table.opening, "expected": table.position}, "token": {"holder": "NO"}, "join": {}}
    return bodies[route[1].rpartition("/")[2]]


def kept(store, table):
    receipts = sorted(receipt.key for receipt in store.receipts(table.id))
    return stored_archive(store, table.id), store.private(table.id), receipts, store.games(9, unlisted=True)


def leaks(response, store, table, *more):
    secrets = [*table.tokens.values(), *store.private(table.id).values(), *more]
    return [secret for secret in secrets if secret in f"{response.headers}{response.data.decode(errors='replace')}"]


def test_every_route_has_a_class(client):
    rules = client.application.url_map.iter_rules()
    routes = {(method, rule.rule) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert routes == READS.keys() | SPAWNS | OWN | OWNERS | ACTS | OPEN.keys() | {TICKET, LOGS}


def test_a_game_is_read_only_by_those_who_may(table, store, public):
    before = kept(store, table)
    visitors = {"NO": True, "SU": True, "spectator": True, None: public, "another game's": False, "é": False}
    for route, allowed in READS.items():
        for who, may in visitors.items():
            response = ask(table, route, who, query_string={"order": "end"})
            assert response.status_code == (allowed if may else 401), (route, who)
            assert response.headers.get("WWW-Authenticate") == (None if may else "Bearer")
            assert leaks(response, store, table, *([] if may else [TITLE])) == []
    assert kept(store, table) == before


def test_only_a_reader_makes_a_game_from_another_which_stays_as_it_was(table, store, public):
    before = kept(store, table)[:-1]
    for route in SPAWNS:
        for who, may in {"SU": True, "spectator": True, None: public, "another game's": False}.items():
            response = ask(table, route, who)
            assert response.status_code == (201 if may else 401), (route, who)
            assert leaks(response, store, table, *([] if may else [TITLE])) == []
    assert kept(store, table)[:-1] == before


def test_a_seats_own_affairs_are_closed_to_all_but_seats(table, store):
    before = kept(store, table)
    for route in OWN:
        for who, status in {None: 401, "another game's": 401, "spectator": 403}.items():
            response = ask(table, route, who, json={"address": None})
            assert (response.status_code, leaks(response, store, table, TITLE)) == (status, []), (route, who)
    assert kept(store, table) == before


def test_only_the_awaited_seat_is_shown_orders(table):
    assert [bool(table.get("/orders", who).json["orders"]) for who in ("NO", "SU", "spectator")] == [True, False, False]


@pytest.mark.parametrize("route", sorted(ACTS), ids=lambda route: route[1].rpartition("/")[2])
def test_nobody_else_can_act_for_a_seat(table, store, route):
    replaced = table.tokens["SU"]
    table.tokens["SU"] = table.post("/join", "SU").json["token"]
    before, body = kept(store, table), body_for(table, route)
    refusals = {None: 401, "another game's": 401, replaced: 401, "spectator": 403}
    for who, status in (refusals | {"SU": 409 if route[1].endswith("/join") else 403}).items():
        response = ask(table, route, who, json=body)
        assert response.status_code == status, who
        assert leaks(response, store, table, TITLE) == []
    assert kept(store, table) == before
    assert ask(table, route, "NO", json=body).status_code == 200


def test_an_open_route_tells_nothing_of_a_private_game_and_changes_none(table, store, public):
    before = kept(store, table)
    for route, status in OPEN.items():
        for who in (None, "SU", "spectator", "another game's"):
            response = ask(table, route, who)
            assert response.status_code == (401 if "<job_id>" in route[1] and not who else status), (route, who)
            assert leaks(response, store, table, *([] if public else [TITLE, table.id])) == []
    assert kept(store, table) == before

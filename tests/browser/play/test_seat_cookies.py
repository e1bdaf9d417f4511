"""The cookies that keep a second copy of a browser's seats."""

import pytest

from service import seat_cookies
from service.app import create_app
from tests.service.conftest import Table
from workers.commands.handler import InlineDispatcher


@pytest.fixture
def client(store):
    return create_app(store, InlineDispatcher(store)).test_client()


@pytest.fixture
def table(client):
    return Table(client)


def remember(client, table, who, **options):
    token = table.tokens[who]
    return client.put("/seats", json={"id": table.id, "mark": token[:12], "token": token}, **options)


def recalled(client, query=""):
    return {seat["token"] for seat in client.get(f"/seats{query}").json["seats"]}


@pytest.mark.parametrize(("origin", "secure"), [("http://localhost", False), ("https://localhost", True)])
def test_a_cookie_is_kept_from_scripts_other_sites_and_the_api(client, table, origin, secure):
    attributes = set(remember(client, table, "NO", base_url=origin).headers["Set-Cookie"].split("; "))
    assert {"HttpOnly", "SameSite=Strict", "Path=/seats", "Max-Age=34560000"} <= attributes
    assert ("Secure" in attributes) == secure
    assert client.get("/seats").headers["Cache-Control"] == "no-store"


def test_only_working_tokens_are_recalled(client, table):
    other = Table(client)
    for game, who in [(table, "NO"), (table, "SU"), (other, "NO")]:
        remember(client, game, who)
    client.set_cookie("seat-0123456789ab", "../nonsense", path="/seats")
    table.post("/join", "SU")
    assert recalled(client) == {table.tokens["NO"], other.tokens["NO"]}
    assert recalled(client, f"?game={other.id}") == {other.tokens["NO"]}


def test_past_the_limit_a_finished_game_gives_way_to_those_in_play(client, monkeypatch):
    monkeypatch.setattr(seat_cookies, "MOST_SEATS", 3)
    tables = [Table(client) for _ in range(4)]
    assert tables[1].order("resign").status_code == 200
    for table in tables:
        remember(client, table, "SU")
    assert recalled(client) == {tables[index].tokens["SU"] for index in (0, 2, 3)}


@pytest.mark.parametrize(("wrong", "status"), [({"id": "none"}, 404), ({"token": "a; Path=/ " * 2}, 422)])
def test_what_is_no_seat_sets_no_cookie(client, table, wrong, status):
    answer = client.put("/seats", json={"id": table.id, "mark": "0" * 12, "token": "0" * 48} | wrong)
    assert (answer.status_code, answer.headers.get("Set-Cookie")) == (status, None)

"""The routes of a game, used as they are meant to be."""

import gzip
import json
import re
from random import Random

import pytest

from domain.games import GAMES
from replay.log.archive_file import read_archive
from replay.log.verify import verify
from replay.views.state import checked_match, state_view


def test_a_new_game_has_a_token_and_a_page_for_each_seat_and_a_spectator(table):
    assert table.made["seats"].keys() == {"NO", "SU"}
    assert len(set(table.tokens.values())) == 3
    page = f"http://localhost/games/{table.id}"
    assert table.made["links"] == {who: f"{page}#token={token}" for who, token in table.tokens.items()}


def test_a_new_game_waits_for_a_seat_and_not_for_dice(table):
    assert table.get().json["waiting"] == "NO"


def test_a_game_pins_its_title_dice_and_readings(new_table):
    reading = next(one for one in GAMES["coree1950"].about.readings if len(one.choices) > 1)
    choice = list(reading.choices)[-1]
    table = new_table(scenario="1", title="<b>Été</b> 서울", dice="declared", readings={reading.id: choice})
    pinned = table.get("/events").json["events"][0]["data"]
    assert (pinned["title"], pinned["dice"], pinned["readings"][reading.id]) == ("<b>Été</b> 서울", "declared", choice)


@pytest.mark.parametrize("dice", ["server", "declared"])
def test_listed_orders_are_accepted_and_the_export_holds_what_was_answered(new_table, dice):
    table, chooser = new_table(dice=dice), Random(3)
    answered = table.get("/events").json["events"]
    for _ in range(60):
        answer = table.play(chooser.choice)
        assert answer.status_code == 200, answer.text
        answered += answer.json["events"]
    archive = read_archive(table.get("/export?format=archive").data)
    assert [entry.fields() for entry in archive.entries] == answered
    verified = verify(archive.entries)
    assert (verified.events, verified.head) == (answer.json["position"], answer.json["head"])
    assert (verified.proved > 0, verified.declared > 0) == (dice == "server", dice == "declared")
    for position in [0, 1, 2, *range(3, verified.events, 17)]:
        assert table.get(f"?at={position}").json == state_view(checked_match(archive.entries, position))


def test_only_the_awaited_seat_is_offered_orders_and_asked_the_question(table):
    offer = table.get("/orders").json
    assert offer["orders"] == [choice["order"] for choice in offer["choices"]] != []
    assert offer["question"]
    for who in ("SU", "spectator"):
        other = table.get("/orders", who).json
        assert (other["orders"], other["choices"], other["question"], other["waiting"]) == ([], [], None, "NO")


def test_an_illegal_order_is_a_problem_that_names_its_rule(table):
    response = table.order("dance")
    assert (response.status_code, response.mimetype) == (422, "application/problem+json")
    assert (response.json["status"], response.json["rule"]) == (422, "notation")
    assert "dance" in response.json["detail"]


def test_an_order_out_of_turn_is_forbidden_unless_it_is_also_stale(table):
    assert table.order(who="SU").status_code == 403
    stale = table.order(who="SU", expected=1)
    assert (stale.status_code, stale.json["position"]) == (409, table.position)


def test_a_retry_gets_the_same_answer_after_the_game_moved_on(table):
    position = table.position
    first = table.order(key="k")
    table.play(max)
    assert (first.status_code, first.data) == (200, table.order(key="k", expected=position).data)


def test_a_key_sent_with_another_order_is_refused(table):
    position = table.position
    table.order(key="k")
    answers = [table.order("another", key="k", expected=at) for at in (position, table.position)]
    answers.append(table.order(key="k"))
    assert [(reused.status_code, reused.json["code"]) for reused in answers] == [(422, "key-reused")] * 3


def test_without_a_key_a_repeated_order_is_stale(table):
    position = table.position
    assert [table.order(expected=position).status_code for _ in range(2)] == [200, 409]


def test_joining_is_an_event_and_swaps_the_token(table):
    token = table.post("/join", json={"name": "Zoë", "entropy": "cats"}).json["token"]
    assert table.get().status_code == table.order().status_code == table.post("/join").status_code == 401
    joined = table.get("/events", token).json["events"][-1]
    assert (joined["type"], joined["data"]) == ("joined", {"seat": "NO", "player": "Zoë", "entropy": "cats"})
    assert table.order(who=token).status_code == 200


def test_the_server_makes_entropy_for_a_seat_that_gives_none(table):
    table.post("/join")
    table.post("/join", "SU", json={"name": None, "entropy": ""})
    given = {event["data"]["entropy"] for event in table.get("/events", "spectator").json["events"][-2:]}
    assert [len(entropy) for entropy in given] == [32, 32]


def test_a_seat_cannot_join_twice_to_change_the_dice(table):
    token = table.post("/join").json["token"]
    position = table.position
    assert table.post("/join", token).status_code == 409
    assert table.get(who=token).json["position"] == position


def test_events_are_paged_without_gap_or_overlap(table):
    for _ in range(5):
        table.play(max)
    found, after = [], 0
    while after is not None:
        page = table.get(f"/events?after={after}&limit=3").json
        found, after = found + page["events"], page["next"]
    assert [event["position"] for event in found] == list(range(1, table.position + 1))
    assert table.get(f"/events?after={table.position}").json == {"events": [], "next": None}


def test_only_public_games_are_listed_the_newest_first(client, new_table):
    older, _, newer = new_table(public=True), new_table(), new_table(public=True, title="Club night")
    page = client.get("/api/v1/games?limit=1").json
    state = {name: newer.get().json[name] for name in ("turn", "phase", "waiting", "result", "position")}
    named = {"id": newer.id, "title": "Club night", "game": "coree1950", "scenario": "1", "read_only": False}
    [row] = page["games"]
    club = {"kind": "game", "forked_at": None, "players": {}, "disputes": 0, "last_order": None, "outcome": None}
    waits = {"created": row["created"], "waiting_since": row["waiting_since"], "days_waiting": 0}
    assert row == named | state | club | waits | {"turn_label": "turn T0"}
    assert row["waiting_since"] >= row["created"]
    page = client.get(f"/api/v1/games?cursor={page['next']}").json
    assert ([row["id"] for row in page["games"]], page["next"]) == ([older.id], None)


def test_the_replay_is_compressed_for_a_client_that_accepts_it(table):
    packed = table.get("/replay", headers={"Accept-Encoding": "gzip, br"})
    assert packed.content_encoding == "gzip"
    assert json.loads(gzip.decompress(packed.data)) == table.get("/replay").json


def test_an_export_is_a_named_download(table):
    response = table.get("/export?format=record")
    assert response.headers["Content-Disposition"] == f"attachment; filename={table.id}.txt"
    assert response.content_type == "text/plain; charset=utf-8"
    assert "Game: coree1950" in response.text


def test_a_browser_keeps_the_files_of_this_version_and_asks_again_for_the_page(client):
    page = client.get("/games/any")
    assert page.headers["Cache-Control"] == "no-cache"
    assert client.get("/games/any", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    plotly, script = re.findall(r'<script .*src="(.+?)"', page.text)
    paths = (plotly, script, "/assets/another/game.js", "/static/game.js")
    answers = [client.head(path, buffered=True) for path in paths]
    assert [(one.status_code, one.cache_control.immutable) for one in answers] == [(200, True)] * 2 + [(200, False)] * 2


@pytest.mark.parametrize(
    ("path", "kind"), [("/", "text/html"), ("/games/any", "text/html"), ("/static/plotly.min.js", "text/javascript")]
)
def test_pages_are_public_and_under_a_content_security_policy(client, path, kind):
    with client.get(path) as response:
        assert (response.status_code, response.mimetype) == (200, kind)
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self'")

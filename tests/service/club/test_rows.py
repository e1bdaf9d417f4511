"""What a game's row and its small map show."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from replay.log.store import Append, Listing
from service.api.lists import rows
from workers.commands import append
from workers.commands.listing import complete

pytestmark = pytest.mark.parametrize("connect", ["sqlite"], indirect=True)


def test_a_row_says_who_plays_and_since_when_the_game_has_waited(client, new_table, monkeypatch):
    def on(day):
        monkeypatch.setattr(append, "now", lambda: f"2020-01-0{day}T12:00:00Z")

    def row(*names):
        [found] = client.get("/api/v1/games").json["games"]
        return [found[name] for name in names]

    table = new_table(public=True)
    assert row("players", "days_waiting", "disputes", "outcome", "kind") == [{}, 0, 0, None, "game"]
    on(1)
    table.order()
    on(2)
    table.tokens["SU"] = table.post("/join", "SU", json={"name": "Zoë"}).json["token"]
    first = "2020-01-01T12:00:00Z"
    assert row("players", "waiting", "last_order", "waiting_since") == [{"SU": "Zoë"}, "NO", first, first]
    assert row("days_waiting")[0] > 2000
    on(3)
    assert table.order(f"challenge {table.position - 1} because Too far", "SU").status_code == 200
    assert row("disputes", "last_order", "waiting_since") == [1, "2020-01-03T12:00:00Z", first]
    table.order("resign", "SU")
    assert row("result", "days_waiting") == [{"winner": "NO", "kind": "resignation"}, None]
    assert "resigned" in row("outcome")[0]


def test_a_row_of_an_earlier_release_is_completed_and_play_goes_on_from_it(client, store, table):
    for seat, name in (("NO", "Ann"), ("SU", "Bo")):
        table.tokens[seat] = table.post("/join", seat, json={"name": name}).json["token"]
    table.order()
    table.order(f"challenge {table.position} because Too far", "SU")
    fork = table.post("/forks").json["id"]
    for game in (table.id, fork):
        head, added = store.head(game), Listing.__struct_fields__.index("turn_label")
        old = Listing(**{name: getattr(head, name) for name in Listing.__struct_fields__[:added]})
        store.append(game, Append(expected=head.position, listing=old))
        assert complete(store, old) == complete(store, old) == replace(head, instance="")
    names = ("kind", "players", "disputes", "result")
    assert [table.get("/seat").json[name] for name in names] == ["game", {"NO": "Ann", "SU": "Bo"}, 1, None]
    created = table.get("/seat").json["created"]
    table.order("resign", "SU")
    head = store.head(table.id)
    assert (head.kind, head.created, head.result["winner"]) == ("game", created, "NO")
    assert complete(store, store.head(fork)).kind == "sandbox"


def test_an_unknown_filter_is_refused(client):
    answer = client.get("/api/v1/games?limit=5&player=Ann")
    assert (answer.status_code, list(answer.json["errors"])) == (422, ["player"])
    assert "'cursor' and 'limit'" in answer.json["detail"]


def test_a_small_map_is_drawn_once_for_each_position_and_serves_every_reader(new_table, monkeypatch):
    table, views, run_job = new_table(game="pacific-storm", scenario=None).join(), [], rows.run_job

    def ask(who, **headers):
        return table.get("/thumbnail", who, headers=headers)

    monkeypatch.setattr(rows, "run_job", lambda *job, **how: views.append(job[1].position) or run_job(*job, **how))
    first = ask("PRC")
    assert Image.open(BytesIO(first.data)).size == (560, 350)
    assert ask("spectator").data == first.data
    assert ask("US", **{"If-None-Match": first.headers["ETag"]}).status_code == 304
    before = table.position
    table.order("ready", "PRC")
    assert ask("US", **{"If-None-Match": first.headers["ETag"]}).status_code == 200
    assert views == [before, table.position]


@pytest.mark.parametrize("play", ["", "Red place Tank at Bridge"])
def test_a_table_with_no_map_has_a_small_one_too(client, play):
    made = client.post("/api/v1/imports", data=f"Game: open-table\nName: Any\nSides: Red, Blue\n[play]\n{play}").json
    assert Image.open(BytesIO(client.get(f"/api/v1/games/{made['id']}/thumbnail").data)).size == (560, 350)

"""What a fork or a copy may tell of its parent: no secret while that is played, and no id unless it is listed."""

import pytest
from msgspec.structs import replace

from domain.seating.lineage import Forked, Resumed
from replay.log.archive import Archive
from replay.log.archive_file import write_archive
from replay.projection.stored_game import StoredGame, stored_archive
from service.app import create_app
from tests.service.conftest import Table
from workers.commands import forking, owning
from workers.commands.forking import plan_fork, plan_resume
from workers.commands.handler import InlineDispatcher, handle
from workers.commands.importing import import_archive

STANDING = "otherwise retreat"
DIARY = "Feint at Taegu"


@pytest.fixture
def client(sqlite):
    return create_app(sqlite, InlineDispatcher(sqlite)).test_client()


class Seated(Table):
    """A game that is already made, with every seat taken."""

    def __init__(self, client, made):
        self.client, self.id = client, made["id"]
        self.tokens = {**made["seats"], "spectator": made["spectator"]}
        for seat in made["seats"]:
            self.tokens[seat] = self.post("/join", seat).json["token"]


def give(table, seat, order):
    answer = table.order(order, seat)
    assert answer.status_code == 200, answer.text


def chits_drawn(client, **options):
    table = Seated(client, client.post("/api/v1/games", json={"game": "pacific-storm", **options}).json)
    for seat in ("PRC", "US"):
        give(table, seat, "ready")
    return table


def opened(table, who, upto):
    return [event["position"] for event in table.get("/events", who).json["events"][:upto] if "secret" in event]


def old_fork(parent, seat, store, monkeypatch):
    """As 0.2.0 stored one: an event of version 1, after all that the seat could see."""
    seen = stored_archive(store, parent.id, [seat])
    command, tokens = plan_fork("old", seen)
    with monkeypatch.context() as patch:
        patch.setattr(Forked, "version", 1)
        handle(store, replace(command, entries=seen.entries))
    spectator = tokens.pop("spectator")
    return Seated(parent.client, {"id": "old", "seats": tokens, "spectator": spectator})


def test_a_seats_fork_stores_none_of_its_chits_and_deals_both_hands_afresh(client, sqlite):
    parent = chits_drawn(client)
    assert opened(parent, "PRC", parent.position)
    fork = Seated(client, parent.post("/forks", "PRC").json)
    assert not any(entry.secret for entry in sqlite.entries(fork.id, 0, parent.position))
    hands = StoredGame.open(sqlite, fork.id).match().state.hands
    assert {seat: len(hand) for seat, hand in hands.items()} == {"PRC": 2, "US": 2}
    give(fork, "US", "resign")
    assert opened(fork, "US", parent.position) == []


def test_the_fork_of_a_finished_game_keeps_the_real_hands(client, sqlite):
    parent = chits_drawn(client)
    give(parent, "US", "resign")
    fork = parent.post("/forks", "spectator").json["id"]
    real, forked = (StoredGame.open(sqlite, game).match().state.hands for game in (parent.id, fork))
    assert forked == real != {}


def test_the_end_of_an_old_fork_opens_nothing_until_its_parent_ends(client, sqlite, monkeypatch):
    parent = chits_drawn(client, public=True)
    forked_at, own = parent.position, opened(parent, "PRC", parent.position)
    fork = old_fork(parent, "PRC", sqlite, monkeypatch)
    give(fork, "US", "resign")
    assert (opened(fork, "US", forked_at), opened(fork, "spectator", None)) == ([], [])
    assert opened(fork, "PRC", forked_at) == own
    for path in ("/forks", "/copies"):
        assert not any(entry.secret for entry in sqlite.entries(fork.post(path, "PRC").json["id"], 0, forked_at))
    give(parent, "US", "resign")
    assert opened(fork, "US", forked_at) == own
    owning.remove(sqlite, sqlite.head(parent.id))
    assert opened(fork, "US", forked_at) == own, "deleting its finished parent shuts nothing"


def confiding(client):
    table = Seated(client, Table(client).made)
    give(table, "SU", f"standing {STANDING}")
    note = {"kind": "note", "at": 1, "data": {"text": DIARY}, "private": True}
    assert table.post("/commentary", "SU", json=note).status_code == 201
    return table


def confidences_in(store, game_id):
    whole = str(stored_archive(store, game_id))
    return [words for words in (STANDING, DIARY) if words in whole]


@pytest.mark.parametrize("path", ["/forks", "/copies"])
def test_neither_standing_orders_nor_a_diary_are_stored_in_their_seats_fork_or_copy(client, sqlite, path):
    parent = confiding(client)
    assert confidences_in(sqlite, parent.id) == [STANDING, DIARY]
    assert confidences_in(sqlite, parent.post(path, "SU").json["id"]) == []


def test_resuming_a_seats_archive_of_a_game_that_is_played_here_takes_no_secret(client, sqlite):
    parent = confiding(client)
    upload = client.post("/api/v1/imports", data=write_archive(stored_archive(sqlite, parent.id, ["SU"]))).json
    assert confidences_in(sqlite, upload["id"]) == [STANDING, DIARY]
    bearer = {"Authorization": f"Bearer {upload['annotator']}"}
    resumed = client.post(f"/api/v1/games/{upload['id']}/resume", headers=bearer).json
    assert confidences_in(sqlite, resumed["id"]) == []


def test_the_end_of_an_old_resumed_copy_opens_nothing_until_its_original_ends(client, sqlite, monkeypatch):
    parent = confiding(client)
    command, tokens = plan_resume("old", Archive("copy", stored_archive(sqlite, parent.id, ["SU"]).entries))
    with monkeypatch.context() as patch:
        patch.setattr(Resumed, "version", 1)
        patch.setattr(forking, "original_of", lambda *_: None)
        handle(sqlite, command)
    spectator = tokens.pop("spectator")
    copy = Seated(client, {"id": "old", "seats": tokens, "spectator": spectator})
    give(copy, "NO", "resign")
    assert STANDING not in copy.get("/events", "NO").text
    assert confidences_in(sqlite, copy.post("/forks", "SU").json["id"]) == []
    give(parent, "NO", "resign")
    assert STANDING in copy.get("/events", "NO").text


@pytest.mark.parametrize("path", ["/forks", "/resume"])
@pytest.mark.parametrize("listed", [False, True])
def test_only_a_listed_parent_is_named(client, sqlite, path, listed):
    import_archive(sqlite, Archive("0123456789abcdef", sqlite.entries(Table(client).id)), listed=listed)
    made = client.post(f"/api/v1/games/0123456789abcdef{path}").json
    child = Seated(client, made)
    asked = ["", "/events", "/replay", "/audit", "/export", "/export?format=record", "/export?format=markdown"]
    naming = [path for path in asked if b"0123456789abcdef" in child.get(path, "spectator").data]
    assert naming == (["", "/events", "/export"] if listed else [])
    assert made["parent"]["id"] == "0123456789abcdef"


def test_an_unlisted_upload_does_not_take_the_id_that_its_last_hash_gives(client, sqlite):
    archive = Archive.of(stored_archive(sqlite, Table(client).id).entries)
    import_archive(sqlite, archive)
    upload = client.post("/api/v1/imports", data=client.get(f"/api/v1/games/{archive.id}/export").data).json
    assert not archive.entries[-1].hash.startswith(upload["id"])

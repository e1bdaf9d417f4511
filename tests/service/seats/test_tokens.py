"""Replacing a token that has leaked or been lost."""

from contextlib import nullcontext

import pytest
from click.testing import CliRunner

from replay.audit import audit
from replay.projection.stored_game import StoredGame, stored_archive
from service.app import create_app
from service.cli import main, reseat
from workers.commands.handler import handle
from workers.commands.messages import Order, Pending, ReplaceToken
from workers.commands.seats.tokens import hash_of


@pytest.fixture
def run_reseat(store, monkeypatch):
    monkeypatch.setattr(reseat, "open_store", lambda: store)
    monkeypatch.setattr(reseat, "closing", nullcontext)
    return lambda *arguments: CliRunner().invoke(main, ["reseat", *arguments], catch_exceptions=False)


def test_a_seat_swaps_its_token_for_one_that_plays(table):
    new = table.post("/token").json["token"]
    assert [table.order(who=who).status_code for who in ("NO", new)] == [401, 200]


def test_a_seat_replaces_the_spectator_s_token(table):
    new = table.post("/token", "SU", json={"holder": "spectator"}).json["token"]
    assert [table.get(who=who).status_code for who in ("spectator", new, "SU")] == [401, 200, 200]
    assert table.post("/join", new).json["code"] == "not-a-seat"


def test_a_replacement_is_shown_and_remarked_on(table, store):
    position = table.post("/token").json["position"]
    assert "NO issues its own token afresh." in table.get("/replay", "SU").text
    report = audit(stored_archive(store, table.id).entries)
    assert report.ok
    assert any(remark.startswith(f"At position {position} the NO token was replaced") for remark in report.remarks)


def test_the_old_token_cannot_retry_an_accepted_order(table):
    position = table.position
    assert table.order(expected=position, key="k").status_code == 200
    new = table.post("/token").json["token"]
    assert [table.order(who=who, expected=position, key="k").status_code for who in ("NO", new)] == [401, 200]


def test_commands_queued_under_the_old_token_are_refused(table, store):
    old, position = hash_of(table.tokens["NO"]), table.position
    table.order(key="k")
    last = table.post("/token").json["position"]
    queued = [
        Order(table.id, seat="NO", token_hash=old, order=table.opening, expected=position, key="k"),
        Order(table.id, seat="NO", token_hash=old, order="end", expected=last, key="next"),
        ReplaceToken(table.id, holder="NO", token_hash=old, new_token_hash="the thief's"),
    ]
    assert [handle(store, command).ground for command in queued] == ["bad-token"] * 3


def test_a_replacement_that_is_run_twice_is_logged_once(table, store):
    command = ReplaceToken(table.id, holder="NO", token_hash=hash_of(table.tokens["NO"]), new_token_hash="new")
    position = table.position
    assert [handle(store, command).position for _ in range(2)] == [position + 1] * 2


def test_a_queued_replacement_still_hands_over_its_token(table, store):
    class Away:
        def dispatch(self, command):
            self.command = command
            raise Pending(command)

    table.client = create_app(store, away := Away()).test_client()
    new = table.post("/token").json["token"]
    handle(store, away.command)
    assert table.get("/orders", new).json["seat"] == "NO"


def test_the_operator_s_invitation_is_joined_once_and_leaves_the_dice_alone(table, store, run_reseat):
    lost = table.post("/join", json={"name": "Kim", "entropy": "first"}).json["token"]
    invitation = run_reseat(table.id, "no").stdout.strip()
    new = table.post("/join", invitation, json={"entropy": "second"}).json["token"]
    assert [table.order(who=who).status_code for who in (lost, invitation, new)] == [401, 401, 200]
    assert table.post("/join", new).json["code"] == "already-joined"
    assert StoredGame.open(store, table.id).match().seating.entropy == {"NO": "first"}
    assert "The server's operator issues the NO token afresh." in table.get("/replay", "SU").text


def test_a_bot_s_seat_cannot_be_taken(new_table, store, run_reseat):
    table = new_table(bots={"SU": "random"})
    before = store.private(table.id)
    assert table.post("/token", json={"holder": "SU"}).status_code == 403
    result = run_reseat(table.id, "SU")
    assert (result.exit_code, result.stdout, "A bot plays SU" in result.stderr) == (2, "", True)
    assert store.private(table.id) == before


def test_reseat_names_what_is_wrong(table, client, run_reseat):
    imported = client.post("/api/v1/imports", data=table.get("/export").data).json["id"]
    for game, holder, words in [(table.id, "UN", "or spectator"), ("x", "NO", "no game"), (imported, "NO", "imported")]:
        result = run_reseat(game, holder)
        assert (result.exit_code, words in result.stderr) == (2, True)

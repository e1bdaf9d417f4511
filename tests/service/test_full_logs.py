"""Nobody can fill a log for free, and a full one can still be ended."""

import pytest

from workers.commands import limits, padding
from workers.commands.handler import handle
from workers.commands.messages import Reseat
from workers.commands.seats.tokens import hash_of


@pytest.fixture
def full(table, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_GAME", table.position)
    return table


@pytest.fixture
def small_allowance(monkeypatch):
    """One step, and one more for each event of play."""
    monkeypatch.setattr(padding, "FREE_STEPS", 1)
    monkeypatch.setattr(padding, "STEPS_PER_EVENT", 1)


def imports(table, game_id, token):
    archive = table.client.get(f"/api/v1/games/{game_id}/export", headers={"Authorization": f"Bearer {token}"})
    return table.client.post("/api/v1/imports", data=archive.data).status_code == 201


@pytest.mark.parametrize(
    "ending",
    [
        [("resign", "NO")],
        [("propose tie", "NO"), ("agree 1", "SU")],
        [("propose tie", "NO"), ("propose award SU because it is ahead", "NO"), ("agree 2", "SU")],
    ],
)
def test_a_full_game_is_joined_ended_and_imported(full, ending):
    full.join()
    assert [full.order(order).status_code for order in (None, "challenge 1 because why")] == [422, 422]
    assert {full.order(*step).status_code for step in ending} == {200}
    assert full.get().json["result"]
    assert imports(full, full.id, full.tokens["spectator"])


@pytest.mark.parametrize(
    ("order", "winner", "kind"), [("abandon", None, "abandoned"), ("win-by-silence", "SU", "silence")]
)
def test_a_full_game_is_ended_after_the_agreed_silence(full, monkeypatch, order, winner, kind):
    assert "silent for 0 of the 90 days" in full.order(order, "SU").json["detail"]
    monkeypatch.setattr("workers.commands.append.now", lambda: "2099-01-01T00:00:00Z")
    assert full.order(order, "SU").status_code == 200
    assert full.get().json["result"] == {"winner": winner, "kind": kind}
    assert imports(full, full.id, full.tokens["spectator"])


def test_a_full_game_takes_one_offer_of_a_draw_from_a_seat(full):
    assert [full.order(order).status_code for order in ("propose tie", "propose tie", "decline 1")] == [200, 422, 422]


def test_a_full_game_s_tokens_are_revoked(full, store):
    position, new = full.position, full.post("/token").json["token"]
    assert [full.get(who=who).status_code for who in ("NO", new)] == [401, 200]
    assert handle(store, Reseat(full.id, holder="NO", new_token_hash=hash_of("new"))).position == position + 1
    assert [full.get(who=new).status_code, full.post("/join", "new").status_code] == [401, 200]


def test_a_full_game_is_forked(full):
    fork = full.post("/forks").json
    assert imports(full, fork["id"], fork["spectator"])


@pytest.mark.usefixtures("small_allowance")
@pytest.mark.parametrize("connect", ["sqlite"], indirect=True)
class TestPadding:
    def test_token_swaps_go_on_working_but_stop_being_logged(self, table):
        start = table.position
        for _ in range(start + 5):
            old = table.tokens["spectator"]
            table.tokens["spectator"] = table.post("/token", json={"holder": "spectator"}).json["token"]
            assert table.get(who=old).status_code == 401
        assert table.position == start + (1 + start)

    @pytest.mark.parametrize(
        "loop",
        [
            ["challenge 1 because why", "withdraw {n}"],
            ["propose umpire", "decline {n}"],
            ["standing hold"],
            [None, "undo"],
        ],
    )
    def test_idle_orders_run_out_and_leave_the_game_playable(self, table, loop):
        table.join()
        while not any(order.startswith("move") for order in table.get("/orders").json["orders"]):
            table.play(lambda orders: orders[0])
        start = table.position
        table.opening = next(order for order in table.get("/orders").json["orders"] if order.startswith("move"))
        answers = (table.order(order and order.format(n=n)) for n in range(1, 2 * start + 10) for order in loop)
        refused = next(answer for answer in answers if answer.status_code != 200)
        assert "allowance" in refused.json["detail"]
        assert table.order("challenge 1 because the other seat has its own", "SU").status_code == 200
        assert table.play(lambda orders: orders[0]).status_code == 200
        assert [table.order(order).status_code for order in ("propose tie", "resign")] == [200, 200]

    def test_declarations_under_one_question_run_out(self, new_table):
        table = new_table(game="pacific-storm", scenario=None)
        offer = table.get("/orders", table.get(who="spectator").json["waiting"]).json
        pieces = table.get(who="spectator").json["pieces"]
        choices = (f"deploy {unit} to {piece['at']}" for unit, piece in pieces.items())
        order = next(order for order in choices if table.order(order, offer["seat"]).status_code == 200)
        answers = [table.order(order, offer["seat"]) for _ in range(offer["position"] + 2)]
        assert (answers[0].status_code, "allowance" in answers[-1].json["detail"]) == (200, True)

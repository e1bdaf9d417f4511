"""Two people at one table, on both stores."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from replay.log.codec import plain
from replay.log.store import StoreUnavailable
from replay.projection import fold, stored_game
from replay.projection.latest import following
from replay.projection.stored_game import StoredGame
from replay.viewer.frames import play_between
from workers.commands import same_piece
from workers.commands.handler import handle
from workers.commands.messages import Accepted, Order
from workers.commands.seats.tokens import hash_of


def command(table, seat, order, expected):
    token_hash = hash_of(table.tokens[seat])
    return Order(table.id, seat=seat, token_hash=token_hash, order=order, expected=expected, key=order, by_piece=True)


def test_only_the_same_piece_gets_in_the_way(table):
    seen = table.position
    table.give("Blue", "move Guards to 500,500", "say Look out")
    plain = table.order("move Hussars to 600,500", "Red", seen)
    assert (plain.status_code, plain.json["position"], "pieces" in plain.json) == (409, seen + 2, False)

    clash = table.late("Red", "move Guards, Hussars to 700,500", seen)
    assert (clash.status_code, clash.json["code"], clash.json["pieces"]) == (409, "stale", ["Guards"])
    assert f"Blue got to Guards first, at position {seen + 1}" in clash.json["detail"]

    for order in ("move Hussars to 500,500", "flip Hussars", "roll 2d6 for luck", f"challenge {seen + 1} because no"):
        assert table.late("Red", order, seen).status_code == 200
    assert [table.across(piece) for piece in ("Guards", "Hussars", "Militia")] == [500, 500, 300]


def test_a_removal_and_an_undo_touch_their_pieces(table):
    seen = table.position
    table.give("Blue", "remove Guards", "move Hussars to 600,600")
    assert table.late("Red", "flip Guards", seen).json["pieces"] == ["Guards"]
    seen = table.position
    table.give("Blue", "undo")
    assert table.late("Red", "flip Hussars", seen).json["pieces"] == ["Hussars"]
    assert table.late("Red", "flip Militia", seen).status_code == 200


def test_what_rests_on_a_position_cannot_be_late(table, new_table, monkeypatch):
    seen = table.position
    table.give("Red", "flip Guards", "flip Guards", "flip Guards")
    assert table.late("Red", "undo", seen).status_code == 409
    assert table.late("Red", "flip Militia", seen + 9).status_code == 409
    monkeypatch.setattr(same_piece, "FURTHEST_BEHIND", 2)
    assert table.late("Red", "flip Militia", seen).status_code == 409
    refereed = new_table()
    body = {"order": refereed.opening, "expected": refereed.position - 1, "by_piece": True}
    assert refereed.post("/commands", json=body).status_code == 409


def test_a_retry_takes_effect_once(table):
    seen = table.position
    table.give("Blue", "flip Militia")
    first = table.late("Red", "roll 2d6 for the attack", seen, key="once").json
    table.give("Blue", "flip Militia")
    assert table.late("Red", "roll 2d6 for the attack", seen, key="once").json == first
    assert table.position == first["position"] + 1


def test_of_many_at_once_one_side_gets_the_piece_and_nothing_else_is_refused(table, connect):
    seen, stores = table.position, {"Red": table.store, "Blue": connect()}
    orders = [(seat, f"place {seat}{n} at {400 + 50 * n},900") for n in range(6) for seat in stores]
    orders += [("Red", "move Guards to 800,100"), ("Blue", "move Guards to 900,100")]
    with ThreadPoolExecutor(4) as threads:
        outcomes = list(threads.map(lambda one: handle(stores[one[0]], command(table, *one, seen)), orders))
    *placed, red, blue = (isinstance(outcome, Accepted) for outcome in outcomes)
    assert all(placed)
    assert red != blue
    assert (table.position, table.across("Guards")) == (seen + 13, 800 if red else 900)


@pytest.mark.parametrize("rival", [True, False])
def test_an_append_that_is_lost_leaves_no_trace(table, connect, monkeypatch, rival):
    seen, append = table.position, table.store.append

    def interrupted(*arguments):
        monkeypatch.setattr(table.store, "append", append)
        if not rival:
            raise StoreUnavailable("The store is locked.")
        handle(connect(), command(table, "Blue", "flip Militia", seen))
        append(*arguments)

    monkeypatch.setattr(table.store, "append", interrupted)
    assert table.order("remove Guards", "Red", seen).status_code == (409 if rival else 503)
    table.give("Red", "move Guards to 640,100")
    assert table.across("Guards") == 640


def test_orders_and_refusals_thaw_nothing_and_read_only_the_end_of_the_log(table, monkeypatch):
    table.give("Red", *["flip Guards"] * 12)
    table.get("/orders", "Red")
    seen, read, lines = table.position, [], table.store.lines
    monkeypatch.setattr(StoredGame, "match", lambda *_: pytest.fail("the match was made again"))
    monkeypatch.setattr(table.store, "lines", lambda game, after, upto: read.append(after) or lines(game, after, upto))
    sent = [("Blue", "flip Guards"), ("Red", "flip Guards"), ("Red", "roll 1d6 for rain")]
    assert [table.late(*one, seen).status_code for one in sent] == [200, 409, 200]
    assert table.order("flip Nobody", "Red", seen + 4).status_code == 422
    assert table.order("flip Militia", "Red", seen + 4).status_code == 200
    assert min(read) == seen - 1
    assert table.get("/orders", "Red").json["position"] == seen + 5


def test_play_leaves_snapshots_for_the_next_process(table, monkeypatch):
    monkeypatch.setattr(stored_game, "SNAPSHOT_SURFACES_EVERY", 10)
    table.give("Red", *(f"move Guards to {x},300" for x in range(1, 10)), "undo")
    assert table.store.snapshot(table.id, "10:*")
    log = table.store.entries(table.id)
    assert fold.match_at(fold.WholeLog(log), len(log)).state.tabletop.spots["Guards"].x == table.across("Guards") == 8


def test_a_page_that_polls_gets_the_frames_of_a_whole_replay(table):
    for seat, order in [("Red", "flip Guards"), ("Red", "draw from Events to hand"), ("Blue", "remove Guards")] * 2:
        seen = table.position
        table.give(seat, order)
        if order.startswith("remove"):
            table.give(seat, "undo")
        game = StoredGame.open(table.store, table.id, ["Red"])
        whole = play_between(game, seen, game.head.position, game.head.position)
        assert table.get(f"/replay?after={seen}", "Red").json["frames"] == plain(whole["frames"])
        with following(game, seen) as history:
            assert fold.match_at(history, game.head.position).state.hands == game.match().state.hands

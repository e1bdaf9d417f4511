"""How much a table holds, and what each side may add to it."""

from replay.log.archive_limits import OPEN_TABLE
from workers.commands import limits, padding


def test_a_table_outgrows_a_refereed_game_and_a_full_one_can_be_ended(lay, monkeypatch):
    table = lay().join()
    monkeypatch.setattr(limits, "LONGEST_GAME", 1)
    monkeypatch.setattr(limits, "LONGEST_TABLE", table.position + 2)
    table.give("Red", "flip Guards", "result Red wins")
    assert "can still be resigned" in table.order("flip Guards", "Blue").json["detail"]

    old, table.tokens["Red"] = table.tokens["Red"], table.post("/token", "Red").json["token"]
    assert table.get(who=old).status_code == 401
    assert table.post("/forks", "Red").status_code == 201
    table.give("Blue", "propose tie", "result Red wins")
    assert table.get(who="Red").json["result"]["winner"] == "Red"
    limits.check_log(table.store.entries(table.id))


def test_play_is_not_idle_but_talk_and_handing_over_twice_are(lay, monkeypatch):
    monkeypatch.setattr(padding, "FREE_STEPS", 2)
    monkeypatch.setattr(padding, "STEPS_PER_EVENT", 0)
    table = lay().join()
    table.give("Blue", "say Hello", "your turn")
    assert [table.order(order, "Blue").status_code for order in ("say Hello", "your turn")] == [422, 422]
    table.give("Blue", "flip Guards", "roll 2d6 for rain", "set VP to 2", "turn 2", "draw from Events to hand")
    table.give("Red", "your turn")
    table.give("Blue", "your turn", "resign")


def test_one_side_cannot_fill_the_table(lay, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_TABLE", 40)
    table = lay().join()
    table.give("Blue", *["flip Guards"] * 32)
    assert "kept for the other side" in table.order("flip Guards", "Blue").json["detail"]
    table.give("Red", "flip Guards")


def test_a_table_never_outgrows_its_archive(lay, monkeypatch):
    table = lay()
    size = sum(map(len, table.store.lines(table.id)))
    monkeypatch.setattr(limits, "ROOM_FOR_NOTES", OPEN_TABLE.size - limits.RESERVE_BYTES - size - 1200)
    table.give("Red", "flip Guards")
    assert "bytes" in table.order("say " + "x" * 450, "Red").json["detail"]
    table.give("Red", "resign")

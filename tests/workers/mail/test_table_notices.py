"""At an open table, only a handover makes it somebody's turn."""

from tests.support.live_table import LiveTable
from tests.workers.mail.conftest import ask_for


def test_your_turn_sends_the_notice_and_other_orders_do_not(table, store, hook, posted):
    table = LiveTable(table.client, store, dice="declared").join()
    for seat in ("Red", "Blue"):
        ask_for(table, f"{hook.url}/{seat}", seat)
    table.give("Blue", "move Guards to 500,500", "undo", "roll 2d6 for rain", "roll 3 4", "say Ready")
    posted()
    assert hook.calls == []

    table.give("Blue", "your turn")
    table.give("Red", "flip Militia", "your turn", "result drawn")
    table.give("Blue", "result drawn")
    posted()
    assert [(path, body["kind"]) for path, body in hook.calls] == [("/Red", "turn"), ("/Blue", "turn"), ("/Red", "end")]
    assert any("Militia" in line for line in hook.calls[1][1]["events"])

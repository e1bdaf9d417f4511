import pytest

from tests.domain.games.coree1950.shorthand import orders, position, two_dice
from tests.domain.games.coree1950.table import allows, limits, play, refused


def support_after(turn, *lines, event=7):
    """NO's and SU's OPs in the turn after ``turn``."""
    game = play(position(turn, "SU operational", *lines), orders("SU end", two_dice(event), "roll 3 4"))
    return game.summary.tracks["op NO"], game.summary.tracks["op SU"]


@allows("5.4")
@pytest.mark.parametrize(("turn", "ops"), [("J2", (1, 0)), ("J3", (0, 1)), ("A3", (0, 2)), ("Ja1", (0, 2))])
def test_the_month_gives_each_side_its_ops(turn, ops):
    assert support_after(turn, "initiative 2") == ops


@allows("5.4", "5.1.2")
@pytest.mark.parametrize(("value", "ops"), [(4, (1, 2)), (3, (1, 2)), (2, (0, 2)), (1, (0, 3))])
def test_the_initiative_adds_an_op_except_at_2(value, ops):
    assert support_after("S1", f"initiative {value}") == ops


@allows("5.4", "5.2")
@pytest.mark.parametrize(("event", "ops"), [(5, (2, 2)), (10, (1, 1)), (11, (0, 2)), (12, (1, 3))])
def test_an_event_adds_or_takes_an_op(event, ops):
    assert support_after("S1", "initiative 3", event=event) == ops


@limits("5.4")
def test_ops_never_fall_below_nought():
    assert support_after("S1", "initiative 2", event=11) == (0, 2)


@limits("5.4")
def test_unused_ops_are_lost():
    assert support_after("S1", "initiative 2", "op NO 3", "op SU 3") == (0, 2)


@allows("5.4")
def test_using_an_op_lowers_the_count():
    start = position("O1", "SU combat", "op SU 2", "59: US-2, US-HQ-I", "54: NK-2")
    assert play(start, "SU attack 59 54 op").summary.tracks["op SU"] == 1


@limits("5.4")
def test_no_op_is_used_at_nought():
    assert refused(position("O1", "SU combat", "59: US-2, US-HQ-I", "54: NK-2"), "SU attack 59 54 op") == "8.1 C"

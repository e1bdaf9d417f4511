"""The common part, through the manual's small example."""

import msgspec
import pytest

from domain.errors import OutOfTurn, Unreadable, Untimely
from domain.match import Match
from domain.seating.state import SeatingFact
from domain.view.scene import Result
from examples.ferry import FERRY
from replay.log.codec import plain
from replay.projection.fold import freeze, thaw
from tests.domain.tableside.table import Table


@pytest.fixture
def table():
    return Table(FERRY, data={})


@pytest.mark.parametrize(("face", "result"), [(4, None), (5, Result("BLUE", "across the river"))])
def test_two_boats_cross_on_a_five(table, face, result):
    assert table.play(f"gather 2\ncross\nroll {face}").state.result == result


def test_red_wins_after_three_turns(table):
    table.play("gather 0\nwait\n" * 3)
    assert (table.state.result.winner, table.waiting) == ("RED", None)


@pytest.mark.parametrize("typed", ["4", "-1", "two", "2.5", "٢"])
def test_a_fact_is_typed_and_range_checked(table, typed):
    refusal = table.refusal(f"gather {typed}")
    assert (refusal.rule, refusal.hint) == ("1", "Give a whole number from 0 up to 3.")


def test_a_fact_is_logged_under_its_declarer_and_named_by_the_ruling_that_used_it(table):
    table.play("GATHER  02\ncross\nroll 1")
    [used] = table.rulings("crossing")[0].inputs
    assert (used.name, used.value) == ("fact 1, declared by BLUE in Turn 1", "gather 2")


def test_a_refused_order_is_not_listed_and_leaves_nothing_behind(table):
    before = table.play("gather 0").state.copy()
    assert [choice.order for choice in table.match.choices("BLUE")] == ["wait"]
    assert table.refused("cross") == "2"
    assert table.state == before


def test_a_waived_rule_stays_waived_until_the_roll_is_in(table):
    table.play("gather 0")
    table._remember(table.match.decide("BLUE", "cross", frozenset({"2"})).events)
    assert table.play("roll 6").rulings("crossing")[0].values["score"] == 6


@pytest.mark.parametrize(
    ("line", "kind", "hint"),
    [
        ("gathr 2", Unreadable, "Did you mean gather?"),
        ("gather", Unreadable, "Write 'gather BOATS'."),
        ("cross", Untimely, "How many boats did you find? Write 'gather BOATS'."),
        ("RED gather 1", OutOfTurn, "The game is waiting for BLUE: How many boats did you find?"),
    ],
)
def test_a_wrong_order_says_what_to_try(table, line, kind, hint):
    refusal = table.refusal(line)
    assert (type(refusal), refusal.hint) == (kind, hint)


def test_either_seat_may_declare_and_roll_while_a_question_waits(table):
    table.play("gather 1\nRED declare the bridge is down\nRED roll 2d10 for the fight for the ford")
    assert (table.waiting.seat, table.waiting.dice, table.waiting.sides) == ("RED", 2, 10)
    assert table.waiting.purpose == "the fight for the ford"
    table.play("roll 10 3\nroll for luck for once\nroll 6")
    assert table.waiting.question == "Will you cross?"
    assert table.sheet("Latest declared facts")[0] == ["2", "Turn 1", "RED", "declare the bridge is down"]


def test_players_place_move_and_remove_pieces_of_their_own_naming(table):
    table.play("RED place Men at Arms at East bank\nplace Scouts at west for RED\nmove scouts to east")
    pieces = table.match.scene().summary.pieces
    assert {name: (one.at, one.counter.seat) for name, one in pieces.items()} == {
        "Men at Arms": ("east", "RED"),
        "Scouts": ("east", "RED"),
    }
    assert table.refusal("move Scout to west").hint == "Did you mean Scouts?"
    assert table.refusal("place SCOUTS at west").hint == "Move it, or choose another name."
    assert list(table.play("remove Scouts").state.pieces) == ["Men at Arms"]


@pytest.mark.parametrize(
    "line", ["roll 21d6 for x", "roll d1 for x", "roll two for x", "place {x} at west", "place A at sea"]
)
def test_an_aside_past_its_limits_is_refused(table, line):
    assert table.refused(line) == "table"


def test_totals_follow_a_correction_and_only_the_rolls_made_since_are_listed(table):
    table.play("gather 1\ncross\nroll 1\ngather 0\ncross\nroll 2\nroll for the weather\nroll 3\ncorrect 2 = gather 3")
    assert table.match.summary().tracks == {"Boats BLUE": 4}
    assert table.sheet("Rolls made before a correction") == [["Turn 2", "the crossing", "'gather 0'"]]
    assert [ruling.values["score"] for ruling in table.rulings("crossing")] == [2, 3]
    assert table.play("correct 1 = gather 0").state.total("Boats") == 3


def test_a_correction_reaches_the_roll_that_is_waiting(table):
    assert table.play("gather 1\ncross\ncorrect 1 = gather 3\nroll 4").state.result.winner == "BLUE"


@pytest.mark.parametrize(
    ("correction", "rule"),
    [
        ("1 = gather 4", "1"),
        ("1 = gather 1", "dispute"),
        ("2 = gather 1", "dispute"),
        ("1 = void", "1"),
        ("1", "notation"),
    ],
)
def test_a_correction_is_checked_like_the_fact(table, correction, rule):
    assert table.play("gather 1").refused(f"correct {correction}") == rule


def test_every_position_can_be_shown_stored_and_read_back(table):
    table.play("gather 1\ndeclare rain\nplace A at west\ncross\nroll 1\ncorrect 1 = gather 2\ncorrect 2 = void")
    match = Match.before_play(table.match.edition)
    for event in table.events:
        if not isinstance(event.fact, SeatingFact):
            match.apply(msgspec.convert(plain(event.fact), type(event.fact)))
        match = thaw(match.edition, freeze(match))
        assert match.waiting()
        assert match.scene().summary.turn == match.state.turn
    assert plain(match.state) == plain(table.state)
    assert match.waiting() == table.waiting


def test_a_line_of_a_ledger_that_changes_is_not_told_as_a_new_one(table):
    table.play("gather 1\ncorrect 1 = gather 3")
    first, second = table.said("posting")
    assert "in place of" not in first
    assert second.startswith("Rewritten (Turn 1). Boats, BLUE: +3")
    assert second.endswith("in place of +1.")

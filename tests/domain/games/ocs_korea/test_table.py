"""The calendar, the table and its modifier."""

import pytest

from domain.errors import UnusableInput
from domain.waiting import Roll
from tests.domain.games.ocs_korea.table import Korea
from tests.domain.tableside.table import allows, limits


def turns(table):
    return [event.fact.turn for event in table.events if event.fact.name == "turn-began"]


@allows("calendar")
def test_turns_are_half_weeks_from_the_first_of_october():
    october = [f"{day} Oct 1950" for day in (1, 5, 8, 12, 15, 19, 22, 26, 29)]
    table = Korea().idle(10)
    assert turns(table) == [*october, "1 Nov 1950", "5 Nov 1950"]
    assert table.rulings("set-up")[0].sources == {"the days of the turns": "reconstructed"}


@allows("calendar")
def test_a_game_sets_its_own_days_and_a_short_month_skips_one():
    table = Korea(options={"turn-days": "1, 31"}).idle(8)
    assert [turn[:-5] for turn in turns(table)] == [
        *("1 Oct", "31 Oct", "1 Nov", "1 Dec", "31 Dec", "1 Jan", "31 Jan", "1 Feb", "1 Mar")
    ]
    assert turns(table)[-1] == "1 Mar 1951"
    assert table.rulings("set-up")[0].sources == {"the days of the turns": "owner"}


@limits("calendar")
@pytest.mark.parametrize(("last", "count"), [("1950-10-07", 2), ("1950-10-08", 3)])
def test_no_turn_falls_after_the_last_date(last, count):
    table = Korea(options={"last-turn": last}).idle(count)
    assert len(turns(table)) == count
    assert table.verbs == {"result"}


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("turn-days", days) for days in ("5/8", "1/8/5", "1/1", "1/32", "weekly", "")),
        *(("last-turn", day) for day in ("1950-09-30", "1951-02-29", "1953-07-28", "26 November")),
    ],
)
def test_an_impossible_calendar_is_refused(option, value):
    with pytest.raises(UnusableInput, match=option):
        Korea(options={option: value})


@allows("4.2c roll")
def test_the_communist_throws_two_dice_in_the_first_turn():
    table = Korea().play("end")
    assert table.waiting == Roll("COM", "4.2c roll", "intervention", 2)
    assert table.state.when == "1 Oct 1950, COM Reinforcement Phase"


@limits("4.2c roll")
def test_there_is_one_roll_a_turn_and_none_once_china_is_in():
    table = Korea().throw(9)
    assert table.refused("roll 6 6") == "calendar"
    table.play("end").throw(11).play("surprise\nroll 1\ndeploy all to Chosin distance 1\nend\nend")
    assert (table.state.when, table.waiting.seat) == ("8 Oct 1950, COM operations", "COM")


@allows("4.2c table")
@pytest.mark.parametrize(
    ("total", "result", "verbs"),
    [
        (10, "Limited", {"protect"}),
        (11, "Limited or Surprise", {"protect", "surprise"}),
        (12, "Limited or Massive Surprise", {"protect", "massive-surprise"}),
    ],
)
def test_each_row_offers_its_choices(total, result, verbs):
    table = Korea().throw(total)
    assert (table.last("intervention")["result"], table.verbs) == (result, verbs)


@allows("4.2c table")
def test_thirteen_is_read_as_twelve():
    table = Korea().limited(10, "Antung").throw(12)
    assert (table.last("intervention")["total"], table.verbs) == (13, {"protect", "massive-surprise"})


@limits("4.2c table", "4.2c limited")
def test_nine_allows_nothing():
    table = Korea().throw(9)
    assert table.last("intervention")["result"] == "No effect"
    assert "not what the game is waiting for" in table.refusal("protect Antung").reason


@limits("4.2c table", "4.2c surprise", "4.2c massive")
@pytest.mark.parametrize("options", [(), ("secret-rolls",)])
@pytest.mark.parametrize(
    ("total", "order"), [(10, "surprise"), (10, "massive-surprise"), (11, "massive-surprise"), (12, "surprise")]
)
def test_a_row_allows_only_its_own_surprise(options, total, order):
    assert Korea(*options).throw(total).refused(order) == "4.2c table"


@allows("4.2c modifiers")
def test_the_modifier_is_itemised():
    table = Korea().limited(10, "Antung").limited(10, "Chian", near=2, die=1).idle(7).throw(8)
    assert table.sheet("Modifier") == [
        ["The Limited of 1 Oct 1950", "+1"],
        ["The Limited of 5 Oct 1950", "+1"],
        ["Cancelling the Limited of 5 Oct 1950 (die 1, count 2)", "-1"],
        ["The date, 1 November or later", "+1"],
        ["Total", "+2"],
    ]
    ruling = table.rulings("intervention")[-1]
    assert [one.by for one in ruling.modifiers] == [1, 1, -1, 1]
    assert (ruling.values["total"], ruling.values["result"]) == (10, "Limited")


@limits("4.2c modifiers")
def test_november_adds_one_from_its_first_day_and_only_once():
    table = Korea().idle(8).throw(9)
    assert (table.state.turn, table.last("intervention")["total"]) == ("29 Oct 1950", 9)
    table.play("end").idle(10)
    assert [ruling.values["modifier"] for ruling in table.rulings("intervention")] == [0] * 9 + [1] * 10


@allows("4.2c modifiers")
@pytest.mark.parametrize("total", [10, 11, 12])
def test_a_limited_counts_whatever_row_it_came_from_even_if_it_protects_nothing(total):
    table = Korea().throw(total)
    assert table.modifier == "+0"
    assert table.play("protect none").modifier == "+1"
    assert table.state.phase == "COM operations"


def test_one_seat_cannot_end_the_game():
    table = Korea().play("sudden-death UN\nCOM deny")
    assert table.state.result is None
    table.play("sudden-death UN\nCOM confirm")
    assert (table.state.result.winner, table.state.result.kind) == ("UN", "Sudden Death victory")


def test_after_the_last_turn_the_seats_offer_results_in_turn_and_one_can_be_corrected():
    table = Korea(options={"last-turn": "1950-10-01"}).idle().play("COM result COM\nUN deny\nUN result draw\nconfirm")
    assert table.state.result.winner is None
    assert table.play("correct 2 = result UN").state.result.winner == "UN"

import pytest

from domain.errors import Refusal
from domain.spelling import spelt_as
from domain.tableside.forms import Answer, Form, choice, number, read, text
from replay.projection.fold import WholeLog, match_at
from workers.importers.record import transcribe

RECORD = """Game: coree1950
NO: North
[position]
turn O1
phase SU combat
vp NO 10
54: NK-27
59: US-2, UN-8/CW
60: US-7
63: US-HQ-IX
[play]
SU attack 59 54 with US-2 UN-8/CW
roll 2
"""


def state_after(record):
    transcript = transcribe(record.encode())
    assert transcript.error is None
    log = transcript.archive.entries
    return match_at(WholeLog(log), len(log)).state


@pytest.mark.parametrize(
    ("right", "typed"),
    [("O1", "01"), ("NO", "N0"), ("US-7", "US7"), ("US-2", "us2"), ("HQ-IX", "HQ-9"), ("60", "6O"), ("10", "1o")],
)
def test_a_look_alike_in_a_record_reads_as_the_real_name(right, typed):
    assert state_after(RECORD.replace(right, typed)) == state_after(RECORD)


def test_a_line_of_play_may_begin_with_a_look_alike_of_its_seat():
    record = "Game: coree1950\n[play]\nNO attack 51 56\n"
    assert state_after(record.replace("NO", "N0")) == state_after(record)


@pytest.mark.parametrize(
    ("word", "known", "meant"),
    [
        ("01", ["O1", "01"], "01"),
        ("10 corps", ["X Corps", "I Corps"], "X Corps"),
        ("US1", ["US-1", "US-I"], None),
        ("NK-III", ["NK-3", "NK-HQ-III"], None),
        ("12", ["1-2"], None),
        ("-1", ["1"], None),
        ("10", ["X"], None),
    ],
)
def test_a_look_alike_is_taken_only_where_it_has_one_reading(word, known, meant):
    assert spelt_as(word, known) == meant


MOVE = Form(
    "move {unit} {points}", "Move", [choice("unit", "Unit", ["US-7", "X Corps"]), number("points", "MP", 0, 20)]
)


def test_a_table_side_order_takes_look_alikes():
    assert read("move US7 1O", [MOVE], "A", "1")[1].order == "move US-7 10"
    assert Answer("A", "lose {units}", {"units": "us7, 10 Corps"}).names("units", ["X Corps", "US-7"], "1") == [
        "US-7",
        "X Corps",
    ]


def test_a_form_that_takes_the_order_as_typed_wins_over_a_look_alike():
    free = Form("move {name} {to}", "Move", [text("name", "Name"), text("to", "To")])
    assert read("move US7 1O", [MOVE, free], "A", "1")[1].values == {"name": "US7", "to": "1O"}


def test_look_alikes_that_fill_two_forms_are_refused():
    other = Form("move {ship} {points}", "Sail", [choice("ship", "Ship", ["US 7"]), number("points", "MP", 0, 20)])
    with pytest.raises(Refusal, match="cannot be 'US7'"):
        read("move US7 3", [MOVE, other], "A", "1")

"""The record's notation, apart from any game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.game import About, Reading
from domain.record import Headers, Line, Note, Order, Record, RecordError, read_record, record_text
from domain.record.model import MARKS

READINGS = [
    Reading("fog", "1", "Is there fog?", {"thin": "", "thick": ""}, ""),
    Reading("night-march", "2", "May they march by night?", {"no": "", "yes": ""}, ""),
]
ABOUT = About("duel", "Duel", "", ("RED", "BLUE"), {"1": "Dawn", "2b": "Dusk"}, 1, [], READINGS)
PLAY = "Game: duel\n[play]\n"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def read(text):
    return read_record(text, lambda name: ABOUT)


def error_in(text):
    try:
        return read(text).error
    except RecordError as error:
        return error


def test_headers_are_read_in_any_case_and_order():
    headers = read("red: Zoë\n\nSCENARIO : 2B\ngame: duel # ours\nOptions: FOG = Thick; night–march=yes\n").headers
    assert (headers.scenario, headers.players) == ("2b", {"RED": "Zoë"})
    assert headers.options == {"fog": "thick", "night-march": "yes"}


def test_what_is_not_given_takes_its_default():
    record = read("Game: duel")
    assert (record.headers.scenario, record.headers.options) == ("1", {"fog": "thin", "night-march": "no"})
    assert (record.position, record.orders, record.error) == (None, [], None)


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("Korea: the rematch\n\nGame: duel", "Korea: the rematch"),
        ("Game of the year\nGame: duel", "Game of the year"),
        ("Sent on Tuesday\nGame: duel\nTitle: Ours", "Ours"),
        ("Game: duel\nTitle: Match #3 – {again}  # a remark", "Match #3 – {again}"),
    ],
)
def test_a_title_is_kept_as_typed(head, title):
    assert read(head).headers.title == title


def test_position_lines_keep_their_numbers_and_lose_their_remarks():
    record = read("Game: duel\n[Position]\n\n# who is where\n54:\tA,  B # both\n[ PLAY ]\n")
    assert record.position == [Line(5, "54: A, B")]


def test_notes_may_be_several_span_lines_and_hold_a_hash():
    [order] = read(PLAY + "RED go {?! Rash} {Plan #2,\n   or so} # {dropped}\n{!!! \\{sic\\}}").orders
    assert order.notes == [Note("Rash", "?!"), Note("Plan #2,\nor so"), Note("!!! {sic}")]


def test_a_note_before_any_order_belongs_to_the_game():
    assert read(PLAY + "{A cold morning.}\nRED go").notes == [Note("A cold morning.")]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "Game: NAME"),
        ("\nRED go", 2, "no header names the game"),
        ("Game: duel\nScenaro: 1", 2, "Did you mean Scenario?"),
        ("Scenaro: 2b\nGame: duel", 1, "Did you mean Scenario?"),
        ("Scenario 2b\nGame: duel", 1, "Key: value"),
        ("RED go\nGame: duel", 1, "[play]"),
        ("Game: duel\nRED go", 2, "[play]"),
        ("Game: duel\nScenario: 9", 2, "Choose 1, 2b"),
        ("Game: duel\nTitle: A\nTitle: B", 3, "line 2 already"),
        ("Game: duel\nDice: loaded", 2, "declared or server"),
        ("Game: duel\nOptions: fog", 2, "name=choice"),
        ("Game: duel\nOptions: fog=pea", 2, "thin, thick"),
        ("Game: duel\nOptions: fog=thin\nOptions: fog=thick", 3, "already set"),
        ("Game: duel\nBots: GREEN=random", 2, "RED, BLUE"),
        ("Game: duel\nData: 1 or so", 2, "version"),
        ("Game: duel\nGame: duel", 2, "second record"),
        ("Game: duel\n[position]\nturn 1\nGame: duel", 4, "second record"),
        (PLAY + "RED go\n\ufeffGame: duel", 4, "second record"),
        (PLAY + "[play]", 3, "at most one"),
        (PLAY + "[position]", 3, "at most one"),
        (PLAY + "[moves]", 3, "'[position]' or '[play]'"),
        (PLAY + "Title: Late", 3, "Move it to the top"),
        (PLAY + "go north", 3, "RED or BLUE"),
        (PLAY + "RED", 3, "its order"),
        (PLAY + "RED go }", 3, "closes no note"),
        (PLAY + "RED go {oops\nBLUE go", 3, "not closed before the record ends"),
        (PLAY + "RED go {oops\nBLUE go {fine}", 3, "on line 4"),
        (PLAY + "RED " + "go " * 400, 3, "letters long"),
    ],
)
def test_a_fault_gives_its_line_and_what_would_be_accepted(text, line, words):
    error = error_in(text)
    assert (error.line, error.illegal) == (line, False)
    assert words in error.message


def test_the_orders_before_a_fault_are_kept():
    assert [str(order) for order in read(PLAY + "red: go\nroll 2\nwhat?\nBLUE go").orders] == ["RED go", "roll 2"]


PIECES = ["{", "}", "#", " # ", "\\", "\\n", "\\u0041", "\n", "\r", " ", "!", "?", ">", "[play]", "RED go", "Game: x"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)


@seeded
@given(texts, texts.filter(bool), texts, st.sampled_from(["", *MARKS]))
def test_any_text_comes_back_as_the_text_it_was(title, name, words, mark):
    notes = [Note(words, mark), Note(title)]
    headers = Headers("duel", "1", title, players={"RED": name})
    back = read(record_text(Record(headers, notes=notes, orders=[Order("RED", "go", notes, remark=words)])))
    assert (back.headers.title, back.headers.players, back.notes, back.error) == (title, {"RED": name}, notes, None)
    assert [(str(order), order.notes) for order in back.orders] == [("RED go", notes)]


@seeded
@given(st.sampled_from(["", "Game: duel\n", "Game: duel\nOptions:", "Game: duel\n[position]\n", PLAY]), texts)
def test_any_text_is_read_or_refused_at_one_of_its_lines(opening, rest):
    text = opening + rest
    if error := error_in(text):
        assert 1 <= error.line <= text.count("\n") + text.count("\r") + 1


@pytest.mark.parametrize("margin", ["", "    ", "> "])
def test_a_note_keeps_the_indentation_of_a_list_within_a_list(margin):
    note = "Losses:\nNorth 2\n\n- East\n  - coast road\n- West"
    [order] = read("".join(margin + line for line in f"{PLAY}RED go {{{note}}}".splitlines(keepends=True))).orders
    assert [one.text for one in order.notes] == [note]

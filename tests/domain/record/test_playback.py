"""How written lines are fitted to forced steps, offers and throws, in a game that only follows a script."""

from dataclasses import dataclass

import pytest

from domain.errors import Refusal, Unreadable
from domain.events import Event, Fact
from domain.game import About
from domain.games import GAMES
from domain.waiting import Choice, Decision, Draw, Roll
from workers.importers.record import transcribe

SCRIPT = [
    (Decision("A", "1", "Open."), ["open"]),
    (Decision("B", "2", "Yield.", forced="yield 1"), ["yield 1"]),
    (Draw("A", "3", "the chit", ("Last-Chit",)), []),
    (Decision("B", "4", "Yield again?"), ["yield 1", "yield 2"]),
    (Decision("A", "5", "Pursue?", default="pursue none"), ["pursue none", "pursue far"]),
    (Decision("B", "6", "Rest.", forced="rest"), ["rest"]),
    (Roll("A", "7", "the weather"), []),
    (Decision("A", "8", "Close."), ["close"]),
]
TO_THE_OFFER = ["A open", "B yield 2"]


@dataclass
class State:
    step: int = 0


@dataclass(frozen=True)
class Stepped(Fact[State], name="stepped"):
    def apply(self, state):
        state.step += 1


class Scripted:
    about = About("script", "Script", "", ("A", "B"), {"1": ""}, 1, [], [])
    state_type = State
    facts = {"stepped": Stepped}

    def rules(self, setup):
        return self

    def open(self):
        return []

    def waiting(self, state):
        return SCRIPT[state.step][0] if state.step < len(SCRIPT) else None

    def choices(self, state):
        return [Choice(order, order) for order in SCRIPT[state.step][1]]

    def spell(self, order):
        if "?" in order:
            raise Unreadable("That is no order.")
        return order.lower()

    def decide(self, state, order, waive):
        if order not in SCRIPT[state.step][1]:
            raise Refusal(SCRIPT[state.step][0].rule, "Not now.")
        return [Event(Stepped())]

    def resolve(self, state, outcome):
        return [Event(Stepped())]


@pytest.fixture(autouse=True)
def scripted_game(monkeypatch):
    monkeypatch.setitem(GAMES, "script", Scripted())
    monkeypatch.setattr("workers.importers.record.load_data", lambda game, version: {})


def play(*lines):
    """Play begins on line 3."""
    return transcribe("\n".join(["Game: script", "[play]", *lines]).encode())


def orders(transcript):
    return [entry.order for entry in transcript.archive.entries if entry.order]


@pytest.mark.parametrize(
    "forced",
    [[], ["b YIELD 1"], ["draw last-chit"], ["B yield 1", "A draw Last-Chit"], ["draw LAST-CHIT", "B yield 1"]],
)
def test_forced_steps_may_be_written_in_any_order_or_left_out(forced):
    transcript = play("A open", *forced, "B yield 2")
    assert (orders(transcript), transcript.error) == (["open", "yield 1", "draw Last-Chit", "yield 2"], None)


def test_a_forced_step_is_matched_only_once():
    assert orders(play("A open", "B yield 1", "B yield 1")) == ["open", "yield 1", "draw Last-Chit", "yield 1"]


def test_a_line_is_a_free_repeat_of_a_forced_step_when_the_next_line_needs_it_to_be():
    transcript = play("A open", "B yield 1 {Again}", "A pursue far")
    assert orders(transcript) == ["open", "yield 1", "draw Last-Chit", "yield 1", "pursue far", "rest"]
    assert not transcript.archive.entries[transcript.archive.commentary[0].at - 1].forced


def test_a_repeat_that_does_not_help_leaves_nothing_behind():
    assert play("A open", "B yield 1 {Alas}", "A close").archive == play("A open", "B yield 1 {Alas}").archive


@pytest.mark.parametrize("line", ["A yield 1", "B draw Last-Chit", "draw Other"])
def test_a_line_that_is_not_the_forced_step_is_refused(line):
    assert play("A open", line).error.line == 4


def test_a_forced_step_cannot_be_written_after_a_later_free_one():
    assert play(*TO_THE_OFFER, "draw Last-Chit").error.line == 5


def test_a_note_stands_at_the_first_entry_of_its_step_even_a_forced_one():
    archive = play("A open", "draw Last-Chit {! Luck}", "B yield 1 {Alas}").archive
    assert [(archive.entries[note.at - 1].order, note.data) for note in archive.commentary] == [
        ("draw Last-Chit", {"text": "Luck", "mark": "!"}),
        ("yield 1", {"text": "Alas", "mark": ""}),
    ]


@pytest.mark.parametrize("lines", [["roll 4"], ["A roll 4"], ["B rest", "roll 4"], ["A pursue none", "roll 4"]])
def test_an_offer_that_is_passed_over_takes_its_default(lines):
    transcript = play(*TO_THE_OFFER, *lines)
    assert (orders(transcript)[4:], transcript.error) == (["pursue none", "rest", "roll 4"], None)


def test_an_offer_stays_open_when_the_record_stops():
    assert orders(play(*TO_THE_OFFER))[-1] == "yield 2"


def test_a_wrong_answer_to_an_offer_is_refused_by_the_offers_rule():
    error = play(*TO_THE_OFFER, "A pursue home").error
    assert (error.line, error.rule, error.illegal) == (5, "5", True)


def test_a_refused_line_leaves_no_default_behind():
    assert play(*TO_THE_OFFER, "roll 9").archive == play(*TO_THE_OFFER).archive


def test_a_missing_roll_says_what_was_awaited():
    assert "waiting for one die for the weather" in play(*TO_THE_OFFER, "A close").error.message


def test_a_surplus_roll_says_what_was_awaited():
    assert "waiting for A: Close." in play(*TO_THE_OFFER, "roll 4", "roll 4").error.message


def test_an_unreadable_order_is_not_called_illegal():
    error = play("A what?").error
    assert (error.line, error.illegal) == (3, False)
    assert "'A what?'" in error.message

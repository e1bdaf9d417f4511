"""What a record must carry for a game that is played by prompts."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from domain.record import Headers, Order, Record, read_record, record_text
from domain.seating.disputes.motions import proposed_in, read_motion
from replay.export.record import write_record
from tests.domain.creation import patrol
from tests.domain.creation.test_solitaire import played, state_of
from workers.importers.record import transcribe

free_text = st.text(st.sampled_from(list("a \"'’–#{}:;,=\\[>!\u00a0\u200bé")), min_size=1, max_size=12)


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(free_text)
@example('the "3rd" {Bn}: #2 for Game: it’s  here')
@example("#" * 990)
def test_any_text_in_an_order_or_an_option_reads_back(text):
    motto = f"a{text[:290]}z"
    record = Record(Headers("patrol", "1", options={"motto": motto}), orders=[Order("A", f"declare {text}")])
    back = read_record(record_text(record), lambda name: patrol.Patrol.about)
    assert ([order.text for order in back.orders], back.headers.options["motto"]) == ([f"declare {text}"], motto)


def test_a_free_roll_and_an_aside_out_of_turn_read_back():
    archive = played("B declare rain", "A roll 2d6 for a ford for 2", "roll 3 4", "A declare mud", options="rival")
    assert (state_of(archive).said, state_of(archive).miles) == (["B: rain", "a ford for 2", "A: mud"], [7])
    assert transcribe(write_record(archive).encode()).archive == archive


def test_an_aside_leaves_an_offer_open(monkeypatch):
    offer = patrol.Decision("A", "1", "Far?", default="report 2", prompts=(patrol.REPORT,), asides=(patrol.DECLARE,))
    monkeypatch.setattr(patrol.PatrolRules, "waiting", lambda _, state: None if state.miles else offer)
    assert state_of(played("B declare rain", "A report 8", options="rival")).miles == [8]


@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_a_corrected_order_in_quotes_keeps_its_own_because_and_for(quotes):
    order = 'declare the "Ajax" left because of fog for 2'
    remedy = proposed_in(read_motion(f'propose correct 7 = {quotes[0]}{order}{quotes[1]} for 1 because a "slip"'))
    assert (remedy.unquoted, remedy.dispute, remedy.reason) == (f"7 = {order}", 1, 'a "slip"')
    archive = played(f"A correct 7 = {quotes[0]}{order}{quotes[1]} because a slip")
    assert state_of(transcribe(write_record(archive).encode()).archive).said == [f"corrected: 7 = {order}"]

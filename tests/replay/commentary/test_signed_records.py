"""A record's date, its annotator, and each side's plan and post-mortem."""

import pytest
from msgspec.structs import replace

from domain.record import RecordError
from replay.aar.options import ReportOptions
from replay.aar.sections.authors import particulars, signed
from replay.commentary.current import current
from replay.export.formats import export
from replay.export.record import left_out
from workers.importers.record import transcribe

RECORD = """Annotated game
Game: coree1950
Date: 2024-03-09
Annotator: Żaneta Kim
[position]
turn O1
phase SU combat
54: NK-27
59: US-2, UN-8/CW
63: US-HQ-IX
[play]
[plan su] {Take Hwachon.}
SU attack 59 54 {Now or never.}
[drawing] {red 59 54 | The way in}
[note private annotator] {I had forgotten the river.}
roll 2
[postmortem NO] {One division was too few.}
"""


def game(text=RECORD):
    transcript = transcribe(text.encode())
    if transcript.error:
        raise transcript.error
    return transcript.archive


def test_they_are_written_back():
    text = export(game(), "record", ReportOptions(whole=True)).content.decode()
    for line in ("Date: 2024-03-09", "Annotator: Żaneta Kim", "[plan SU] {Take Hwachon.}", "[postmortem NO] {One"):
        assert line in text
    assert "{red 59 54 | The way in}" in text
    assert current(game(text).commentary) == current(game().commentary)
    assert not any("who wrote" in sentence for sentence in left_out(game()))


def test_a_spectators_record_lacks_the_annotators_private_note():
    assert b"river" not in export(game(), "record").content


def test_the_notes_are_signed_and_the_report_is_dated():
    remarks = current(game().commentary)
    assert {signed(one, {}) for one in remarks if not one.private} == {"Żaneta Kim"}
    assert particulars(game().entries, remarks) == {"Played": "2024-03-09", "Annotated by": "Żaneta Kim"}


def test_a_live_game_is_dated_by_its_first_and_last_events():
    first, second, *_ = game().entries
    log = [replace(first, time="2024-03-09T10:00:00Z"), replace(second, time="2024-04-02T23:00:00Z")]
    assert particulars(log, []) == {"Played": "9 March 2024 to 2 April 2024"}
    assert particulars(log[:1], []) == {"Played": "9 March 2024"}


@pytest.mark.parametrize(
    ("old", "new", "said"), [("plan su", "plan XX", "Line 12: .* no side 'XX'"), ("Kim", "m" * 100, "Line 4: .* 100")]
)
def test_a_fault_names_its_line(old, new, said):
    with pytest.raises(RecordError, match=said):
        game(RECORD.replace(old, new))

"""Records of Corée 1950 as people save them, and as they are exported."""

import re
from dataclasses import replace
from importlib.resources import files

import pytest

from config.games import bundled_files
from domain.seating.disputes.facts import Rewound
from domain.seating.state import Joined
from replay.export.record import write_record
from replay.log.archive import Archive, Comment
from replay.projection.fold import WholeLog, match_at
from service.examples import example_archives
from workers.engine.log_writer import LogWriter
from workers.importers.record import LARGEST_RECORD, transcribe

EXAMPLE = files("examples").joinpath("rulebook-example.txt").read_text(encoding="utf-8")


def played(text, overlay=None):
    transcript = transcribe(text if isinstance(text, bytes) else text.encode(), overlay)
    assert transcript.error is None
    return transcript.archive


def last(archive):
    return match_at(WholeLog(archive.entries), len(archive.entries))


def line_of(words):
    return EXAMPLE[: EXAMPLE.index(words)].count("\n") + 1


def with_fact(archive, fact):
    log_writer = LogWriter(last(archive), archive.entries[-1].hash, earlier=lambda: archive.entries)
    log_writer.note(fact)
    return replace(archive, entries=[*archive.entries, *log_writer.entries])


SAVED = {
    "BOM and CRLF": EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR alone": EXAMPLE.replace("\n", "\r"),
    "Notepad's UTF-16": EXAMPLE.encode("utf-16"),
    "Windows-1252 with dashes": EXAMPLE.replace("-", "–").encode("cp1252"),
    "non-breaking spaces and hyphens": EXAMPLE.replace(" ", "\u00a0").replace("-", "\u2011"),
    "tabs": EXAMPLE.replace(" ", "\t"),
    "lower case": EXAMPLE.lower(),
    "upper case": EXAMPLE.upper(),
    "quoted twice": re.sub("(?m)^", "> > ", EXAMPLE),
    "double spaced": EXAMPLE.replace("\n", "\n\n"),
    "under a title": "Our game\n\n" + EXAMPLE,
    "the game's own title": EXAMPLE.replace("coree1950", "Corée 1950"),
    "QG, a town and a leading zero": EXAMPLE.replace("-HQ-", "-QG-").replace("57:", "Seoul:").replace(" 58", " 058"),
    "server dice": EXAMPLE.replace("declared", "server"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_record_reads_the_same_however_it_was_saved(form):
    assert last(played(SAVED[form])).state == last(played(EXAMPLE)).state


def test_two_records_run_together_are_refused_where_the_second_begins():
    transcript = transcribe((EXAMPLE * 2).encode())
    assert (transcript.error.line, transcript.archive) == (EXAMPLE.count("\n") + 1, played(EXAMPLE))


def test_a_record_with_no_orders_is_a_game_at_its_start():
    assert last(played("Game: coree1950")).summary().turn == "T0"


def test_a_fault_in_the_position_names_its_line_and_near_spellings():
    error = transcribe(EXAMPLE.replace("54: NK-27", "54: NK-277").encode()).error
    assert (error.line, error.illegal) == (line_of("54: NK-27"), False)
    assert "Did you mean NK-27" in error.message


def test_a_line_missing_from_the_position_is_laid_at_its_heading():
    assert transcribe(EXAMPLE.replace("turn O1", "").encode()).error.line == line_of("[position]")


def test_an_illegal_order_comes_with_the_game_before_it():
    transcript = transcribe(EXAMPLE.replace("attack 60 55", "attack 60 54").encode())
    assert (transcript.error.line, transcript.error.illegal) == (line_of("SU attack 60 55"), True)
    assert transcript.archive == played(EXAMPLE[: EXAMPLE.index("SU attack 60 55")])


@pytest.mark.parametrize(
    "raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"#" * (LARGEST_RECORD + 1), b"Game: chess"], ids=["png", "huge", "chess"]
)
def test_a_file_that_is_no_record_gives_an_error_and_no_game(raw):
    transcript = transcribe(raw)
    assert (transcript.archive, transcript.error.line, transcript.error.illegal) == (None, 1, False)


def test_an_unknown_version_of_the_data_is_refused_at_its_header():
    assert transcribe(b"Game: coree1950\nData: 999").error.line == 2


def test_an_export_reads_back_to_the_same_archive():
    archive = played(EXAMPLE)
    assert played(write_record(archive)) == archive


def test_an_export_heads_each_phase():
    remarks = [line for line in write_record(played(EXAMPLE)).splitlines() if line.startswith("#")]
    assert remarks == ["# Turn O1, SU tactical", "# Turn O1, SU combat"]


def test_an_export_leaves_out_what_was_rewound_if_no_note_speaks_of_it():
    archive = played(EXAMPLE)
    archive = Archive.of(archive.entries, archive.commentary[:2])
    attack = next(entry.position for entry in archive.entries if entry.order == "attack 59 54")
    rewound = with_fact(archive, Rewound(to=attack - 1, by=["umpire"], remedy="rewind"))
    back = played(write_record(rewound))
    assert back.entries == archive.entries[: attack - 1]
    assert [note.data["text"] for note in back.commentary[1:]] == ["An infiltration, so the division tires."]


def test_a_name_or_a_note_never_becomes_a_header_or_an_order():
    words = "Ann}\nScenario: 2\n[play]\nSU end # {"
    archive = with_fact(played(EXAMPLE), Joined("SU", words, "00"))
    note = Comment(comment=1, at=1, kind="note", author="SU", time=None, data={"text": words, "mark": ""})
    back = played(write_record(Archive.of(archive.entries, [note])))
    assert (last(back).state, last(back).seating.players) == (last(archive).state, {"SU": words})
    assert [comment.data for comment in back.commentary] == [note.data]


def test_a_game_with_an_owners_values_reads_back_only_with_them():
    overlay = {"crt.csv": bundled_files("coree1950")["crt.csv"].replace(b"6,EC,EN", b"6,EN,EN")}
    archive = played(EXAMPLE, overlay)
    text = write_record(archive)
    assert "--data DIR" in transcribe(text.encode()).error.message
    assert played(text, overlay) == archive


def test_the_examples_are_the_rulebooks_and_a_finished_game_that_says_bots_played_it():
    rulebook, bots = map(last, example_archives())
    assert rulebook.summary().pieces["NK-27"].at == "eliminated"
    assert (bots.waiting(), set(bots.seating.bots)) == (None, {"NO", "SU"})
    assert "played by bots" in bots.seating.title

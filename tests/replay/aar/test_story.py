"""The report's document: what it says of a game, and what its writer can change."""

from base64 import b64encode
from dataclasses import replace
from importlib.resources import files

import pytest

from config.games import bundled_files
from domain.errors import UnusableInput
from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.audit import audit
from replay.document import Aside, Chart, Heading, Items, Map, Paragraph, Picture, Table
from replay.log.archive import Comment
from workers.importers.record import transcribe


def example(name, more="", overlay=None):
    transcript = transcribe(files("examples").joinpath(name).read_bytes() + more.encode(), overlay)
    assert transcript.error is None
    return transcript.archive


@pytest.fixture(scope="module")
def bots():
    return example("bot-game.txt")


@pytest.fixture(scope="module")
def whole(bots):
    return report(bots, depth="full")


@pytest.fixture(scope="module")
def rulebook():
    return example("rulebook-example.txt")


def report(archive, **options):
    return build(archive, ReportOptions(**options))


def every(kind, document):
    return [block for block in document.blocks if isinstance(block, kind)]


def text_of(paragraph):
    return "".join(span.text for span in paragraph.spans)


def said(document):
    return {paragraph.id: text_of(paragraph) for paragraph in every(Paragraph, document)}


def annotated(archive, *remarks):
    plain = {"at": 1, "author": "SU", "time": None}
    comments = [Comment(comment=number, **plain | remark) for number, remark in enumerate(remarks, 1)]
    return replace(archive, commentary=comments)


def note(text, **more):
    return {"kind": "note", "data": {"text": text, "mark": ""}, **more}


def notes(document):
    return [text_of(aside.blocks[-1]) for aside in every(Aside, document)]


def test_every_combat_is_in_its_turn_and_in_the_appendix_with_the_audits_numbers(bots, whole):
    *by_turn, combats, rolls = every(Table, whole)
    rulings = [ruling for ruling in audit(bots.entries).rulings if ruling["kind"] == "combat"]
    figures = ("attack", "defence", "column", "die")
    expected = [
        [str(one["position"]), one["turn"], *(str(one["values"][name]) for name in figures), one["values"]["result"]]
        for one in rulings
    ]
    listed = [
        [*row[:2], *(cell.replace("\N{EN DASH}", "None") for cell in row[4:8]), row[8][:2]] for row in combats.rows
    ]
    assert listed == expected
    assert [row for table in by_turn for row in table.rows] == combats.rows
    assert [int(row[0]) for row in rolls.rows] == [entry.position for entry in bots.entries if entry.type == "rolled"]
    assert bots.entries[-1].hash in said(whole)["hash"]


def test_the_account_tells_the_story(whole):
    words = said(whole)
    assert "Seoul fell to the North on the third attack." in words["turn-J2-NO"]
    assert "six" in words["turn-A2-NO"]
    assert "The South stormed ashore at Inchon." in words["turn-S2-SU"]
    assert "army was cut off" in words["turn-S3-close"]
    assert "China entered the war." in words["turn-O3-NO"]
    assert whole.facts["Result"] == "The North won an operational victory"


def test_a_victory_that_took_no_ground_is_told_neither_as_a_capture_nor_as_a_defeat(whole):
    (wonju,) = [sentence for sentence in said(whole)["turn-T0-NO"].split(". ") if "Wonju" in sentence]
    assert wonju.endswith("won at Wonju but stayed outside.")


def test_each_turning_point_has_its_reason(whole):
    words = said(whole)
    assert "until late September, and it earned seven victory points" in words["point-57-193"]
    assert words["point-tide-934"].startswith("The South stormed ashore at Inchon, mid September. In the three turns")


def test_names_of_paragraphs_and_images_are_unique(whole):
    names = [one.id for one in every(Paragraph, whole)] + [one.name for one in every(Map | Chart, whole)]
    assert all(names)
    assert len(set(names)) == len(names)


def test_the_examples_notes_say_first_that_a_model_wrote_them(whole):
    assert "model-written" in notes(whole)[0]
    assert len(notes(whole)) > 12


def test_a_summary_of_some_turns_keeps_to_them_and_does_not_give_the_ending_away(bots):
    document = report(bots, first_turn="j1", last_turn="A3", depth="summary")
    assert [one.text for one in every(Heading, document) if one.level == 2] == [
        "Turns J1 to J3, July: The North took Seoul",
        "Turns A1 to A3, August: The North took Taegu",
    ]
    assert document.facts["Result"] == "Undecided as of turn A3"
    assert every(Chart, document)[0].series[0].values == [0, 2, 3, 4, 7, 10]
    assert not every(Table, document)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"last_turn": "X9"}, "no turn 'X9'. Its turns are O1."),
        ({"seat": "UN"}, "no seat 'UN'. Choose from NO, SU."),
        ({"sections": ["maps"]}, "no section 'maps'"),
    ],
)
def test_an_unknown_choice_is_refused_with_those_that_there_are(rulebook, options, message):
    with pytest.raises(UnusableInput, match=message):
        report(rulebook, **options)


def test_only_the_chosen_sections_appear(rulebook):
    assert [one.text for one in every(Heading, report(rulebook, sections=["disputes"]))] == [
        "Disputes and corrections",
        "Conclusion",
    ]


def test_a_position_with_no_play_still_makes_a_report():
    typed = b"Game: coree1950\n[position]\nturn O1\nphase SU tactical\n59: US-2\n[play]\n"
    document = report(transcribe(typed).archive)
    assert [one.name for one in every(Map, document)] == ["map-opening"]
    assert said(document)["conclusion"].startswith("The game was still undecided in early October.")


def test_what_a_rewind_dropped_is_marked_in_the_appendix_and_kept_out_of_the_story():
    document = report(example("dispute.txt"))
    combats, rolls = every(Table, document)
    assert [row[-1] for row in rolls.rows] == ["2 (dropped)", "4"]
    assert [row[-1].endswith("(dropped)") for row in combats.rows] == [True, False]
    assert [name for name in said(document) if name.startswith("battle")] == ["battle-13"]
    assert "disputes position 5" in every(Items, document)[0].items[0][-1].text
    assert document.facts["Options"] == "reduced-armour = loses, adopted in play"


def test_a_resignation_is_the_result():
    assert report(example("rulebook-example.txt", "\nNO resign\n")).facts["Result"] == "The South won by resignation"


def test_an_owners_values_are_declared():
    overlay = {"crt.csv": bundled_files("coree1950")["crt.csv"].replace(b"6,EC,EN", b"6,EN,EN")}
    facts = report(example("rulebook-example.txt", overlay=overlay)).facts
    assert facts["Values unlike the bundled ones"] == "crt die 6 column 0 EN (for EC)"


def test_a_generated_paragraph_can_be_replaced_or_hidden(rulebook):
    edits = [
        {"kind": "paragraph", "data": {"id": name, "text": text}}
        for name, text in (("turn-O1-SU", "*Mine*"), ("opening", ""))
    ]
    before, after = said(report(rulebook)), said(report(annotated(rulebook, *edits)))
    del before["opening"]
    assert after == before | {"turn-O1-SU": "Mine"}


def test_a_private_note_is_only_in_its_own_seats_report(rulebook):
    archive = annotated(rulebook, note("Open", author="NO"), note("Diary", private=True))
    assert [notes(report(archive, seat=seat)) for seat in (None, "NO", "SU")] == [["Open"], ["Open"], ["Open", "Diary"]]
    assert notes(report(archive, seat="SU", authors=["su"])) == ["Diary"]


def test_every_kind_of_remark_takes_its_place_in_the_order_of_play(rulebook):
    picture = {"content": b64encode(b"pixels").decode(), "media_type": "image/png", "caption": "The table"}
    drawing = {"arrows": [{"path": ["59", "54"], "colour": "red"}], "highlights": []}
    document = report(
        annotated(
            rulebook,
            {"kind": "picture", "at": 20, "data": picture},
            {"kind": "view", "at": 11, "data": {"areas": ["54"], "caption": "Hwachon"}},
            {"kind": "drawing", "at": 3, "data": drawing},
            {"kind": "bookmark", "at": 4, "data": {"label": "Here"}},
            {"kind": "title", "data": {"text": "Our war"}},
            {"kind": "introduction", "data": {"text": "Once"}},
        )
    )
    placed = [getattr(block, "name", "bookmark") for block in every(Map | Picture | Aside, document)]
    assert placed[2:] == ["drawing-3", "bookmark", "view-2", "picture-1"]
    assert (document.title, text_of(document.blocks[0])) == ("Our war", "Once")

"""The report's document: what it says of a game, and what its writer can change."""

import re
from base64 import b64encode
from collections import Counter
from dataclasses import replace
from importlib.resources import files

import pytest

from config.games import bundled_files
from domain.errors import UnusableInput
from replay.aar.options import ReportOptions
from replay.aar.paragraphs import paragraphs_of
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
def usual(bots):
    return report(bots)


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


def test_it_opens_with_who_won_and_why(usual):
    assert said(usual)["overview"].startswith(
        "The North won an operational victory, with the score 21 to 8 in victory points. "
        "It banked 14 points before the South scored"
    )
    assert usual.facts["Result"] == "North Korea and China won an operational victory."


def test_the_default_is_a_few_chapters_cut_where_the_game_turned_and_ten_minutes_long(usual):
    chapters = [one.text for one in every(Heading, usual) if one.level == 2 and not one.text.startswith("Every")]
    assert 4 <= len(chapters) <= 7
    assert any(one.startswith("Mid September") and one.endswith("The South landed at Inchon") for one in chapters)
    assert any(one.startswith("Late October") and one.endswith("China entered the war") for one in chapters)
    assert len(" ".join(said(usual).values()).split()) < 2500


def test_a_full_report_keeps_every_turn(whole):
    assert len([one for one in every(Heading, whole) if one.text.startswith("Turn ")]) == 22


def test_no_stock_phrase_comes_five_times(usual):
    # Names and numbers are not phrases.
    runs = re.findall(r"(?:\b[a-z]+ ){3,}[a-z]+\b", " ".join(said(usual).values()))
    phrases = Counter(tuple(words[at : at + 4]) for words in map(str.split, runs) for at in range(len(words) - 3))
    assert phrases.most_common(1)[0][1] < 5, phrases.most_common(3)


def test_it_tells_causes_by_name(usual):
    text = " ".join(said(usual).values())
    for cause in ("Americans came into the line", "the 1st Marine Division", "cut off", "initiative passed"):
        assert cause in text
    assert not re.search(r"\b(NK|SK|US|CH|UN)-\w", text)


@pytest.mark.parametrize(("turn", "place"), [("S1", "Tanyang"), ("D3", "Sinuiju"), ("Ja1", "Kunu-ri")])
def test_a_place_lost_to_a_counter_attack_is_told_so(whole, turn, place):
    assert any(place in one and "counter-attack" in one for one in said(whole)[f"turn-{turn}-NO"].split(". "))


def test_a_place_is_not_taken_twice_without_being_lost_between(usual):
    assert re.search(
        r"Inchon fell to the NK.* The South had retaken Inchon in mid July, but only in the course of a retreat",
        " ".join(said(usual).values()),
    )


def test_a_victory_that_took_no_ground_is_told_neither_as_a_capture_nor_as_a_defeat(whole):
    assert "won a fight at Wonju, but not the ground." in said(whole)["turn-T0-NO"]


def test_each_turning_point_is_choice_or_luck_and_has_its_effect(usual):
    points = {name: text for name, text in said(usual).items() if name.startswith("point-")}
    assert all(re.search("choice|chose|[Ll]uck", text) for text in points.values())
    assert "until late September, and it earned seven points" in points["point-57-193"]
    assert re.search("[Ll]uck.* two chances in six", points["point-57-1884"])


def test_every_paragraph_has_the_positions_that_it_rests_on(rulebook):
    positions = {one.id: one.positions for one in paragraphs_of(rulebook, ReportOptions())}
    assert all(positions.values())
    assert [rulebook.entries[at - 1].type for at in positions["turn-O1-close"]] == ["eliminated"]


def test_a_rewrite_stays_in_its_place_however_the_chapters_are_cut(bots, usual):
    chapter_close = next(name for name in said(usual) if name.endswith("-close"))
    names = ["turn-J1-SU", "turn-J2-NO", "battle-287", chapter_close, "turn-S3-close", "point-tide-934"]
    edits = ({"kind": "paragraph", "data": {"id": name, "text": f"Mine: {name}"}} for name in names)
    texts = [text_of(one) for one in every(Paragraph, report(annotated(bots, *edits)))]
    assert [text.removeprefix("Mine: ") for text in texts if text.startswith("Mine")] == names
    assert not any("Seoul fell" in text and "third attack" in text for text in texts)


def test_the_winner_goes_by_their_own_name():
    record = b"Game: coree1950\nSU: Ann\n[position]\nturn O1\nphase SU tactical\n59: US-2\n[play]\nNO resign\n"
    assert said(report(transcribe(record).archive))["overview"].startswith("Ann, playing the South, won by resignation")


def test_names_of_paragraphs_and_images_are_unique(whole):
    names = [one.id for one in every(Paragraph, whole)] + [one.name for one in every(Map | Chart, whole)]
    assert all(names)
    assert len(set(names)) == len(names)


def test_the_examples_notes_say_first_that_a_model_wrote_them(whole):
    assert "model-written" in notes(whole)[0]
    assert len(notes(whole)) > 12


def test_a_summary_of_some_turns_keeps_to_them_and_does_not_give_the_ending_away(bots):
    document = report(bots, first_turn="j1", last_turn="A3", depth="summary")
    chapters = [one.text for one in every(Heading, document) if one.level == 2]
    assert "early July" in chapters[0].replace("Early", "early")
    assert "late August" in chapters[-1]
    assert not re.search("banked|September", " ".join(said(document).values()))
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
    assert said(document)["overview"].startswith("The game was still undecided in early October.")


def test_what_a_rewind_dropped_is_marked_in_the_appendix_and_kept_out_of_the_story():
    document = report(example("dispute.txt"))
    combats, rolls = every(Table, document)
    assert [row[-1] for row in rolls.rows] == ["2 (dropped)", "4"]
    assert [row[-1].endswith("(dropped)") for row in combats.rows] == [True, False]
    assert [name for name in said(document) if name.startswith("battle")] == ["battle-13"]
    assert said(document)["turn-O1-SU"].endswith("the result was a retreat. The log ends there.")
    assert "rests on one combat (not counting one taken back)" in said(document)["hash"]
    assert "disputes position 5" in every(Items, document)[0].items[0][-1].text
    assert document.facts["Options"] == "reduced-armour = loses, adopted in play"


def test_a_resignation_is_the_result():
    resigned = report(example("rulebook-example.txt", "\nNO resign\n"))
    assert resigned.facts["Result"] == "North Korea and China resigned, so South Korea and the UN won."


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

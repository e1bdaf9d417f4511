"""What a record keeps of the commentary, and what it says of the rest."""

from contextlib import closing
from dataclasses import replace

import pytest

from replay.aar.options import ReportOptions
from replay.aar.paragraphs import paragraphs_of
from replay.commentary.current import current
from replay.export.record import left_out, write_record
from replay.log.archive import Comment
from replay.log.sqlite.store import SqliteStore
from tests.replay.commentary.conftest import image, picture
from tests.support.paths import EXAMPLES
from tests.system.secrets.worlds import World
from workers.importers.detect import read_source
from workers.importers.record import transcribe

EXAMPLE = (EXAMPLES / "rulebook-example.txt").read_text("utf-8")
OPENING = "Game: coree1950\n[position]\nturn O1\nphase SU tactical\n54: NK-27\n65: SK-2, SK-HQ-I\n[play]\n"
TABLE = """Game: open-table
Sides: Red, Blue
[play]
Red place Guards at 0101
Blue challenge 3 because why
Red turn Morning
Red say Here I come, over the river.
Red move Guards to 0102
Red turn Evening
Red move Guards to 0103
Blue say That was a long way to come for nothing.
Blue remove Guards
"""
COMBAT = 11
"""In the example, the attack is position 9 and its roll is 10."""
STROKES = {
    "arrows": [{"path": ["59", "54", "48"], "colour": "red"}],
    "caption": "The way north; or | not",
    "highlights": [{"area": "57", "colour": "blue"}],
}


@pytest.fixture
def sqlite(tmp_path):
    with closing(SqliteStore(tmp_path / "games.sqlite3")) as store:
        yield store


def played(text):
    return read_source(text.encode()).whole()


def said(archive):
    return [(one.at, one.kind, one.data) for one in current(archive.commentary)]


def annotated(archive, *remarks):
    comments = [
        Comment(comment=number, at=at, kind=kind, author="SU", time=None, data=data)
        for number, (at, kind, data) in enumerate(remarks, 1)
    ]
    return replace(archive, commentary=comments)


def test_every_kind_that_text_can_hold_reads_back_in_its_place():
    remarks = [
        (0, "title", {"text": "! A {long} summer #3"}),
        (0, "introduction", {"text": "We met on Friday.\n\n[play]"}),
        (2, "note", {"text": "On the set-up.", "mark": ""}),
        (COMBAT, "note", {"text": "On the combat.", "mark": "?!"}),
        (COMBAT - 1, "note", {"text": "[bookmark] On its roll.", "mark": ""}),
        (COMBAT, "drawing", STROKES),
        (14, "bookmark", {"label": ""}),
        (14, "view", {"areas": ["57", "58"], "caption": "Seoul | east"}),
        (0, "conclusion", {"text": "Never again."}),
        (0, "paragraph", {"id": "turn O1] +1", "text": ""}),
    ]
    archive = annotated(played(EXAMPLE), *remarks)
    assert archive.entries[COMBAT - 1].type == "fought"
    back = played(write_record(archive))
    assert (back.entries, said(back)) == (archive.entries, remarks)
    assert left_out(back) == []


@pytest.mark.parametrize("taking_back", ["SU undo", "both rewind 2 because it was a slip"])
def test_a_note_on_an_order_that_was_taken_back_stays_on_it(taking_back):
    archive = played(f"{OPENING}SU move SK-2 60 {{The coast road stays open.}}\n{taking_back}\nSU move SK-2 64")
    back = played(write_record(archive))
    assert back == archive
    assert back.entries[back.commentary[0].at - 1].order == "move SK-2 60"


@pytest.mark.parametrize(
    ("rewind", "back_by", "kept"), [("rewind", 1, ["correct 1 = near 2"]), ("rewind before", 0, [])]
)
def test_a_correction_outlives_a_rewind_in_the_record_if_it_did_in_the_game(rewind, back_by, kept):
    text = (EXAMPLES / "ocs-korea.txt").read_text("utf-8").partition("COM move Inf-2a")[0]
    text += "COM challenge 3 because of the dice\nboth correct 1 = near 2 because two are near {So they are.}\n"
    at = next(entry.position for entry in played(text).entries if entry.type == "correction-ordered")
    archive = played(f"{text}both {rewind} {at - back_by}")
    for one in (archive, played(write_record(archive))):
        assert [entry.data.get("kept", []) for entry in one.entries if entry.type == "rewound"] == [kept]


def test_a_live_games_positions_are_numbered_afresh(sqlite):
    world = World(sqlite, "pacific-storm")
    first = world.position + 1  # The two joins come before it, and a record has none.
    seat, order = next((who, one) for who in ("PRC", "US") for one in world.ask(who, "/orders").json["orders"])
    world.play(f"{seat} {order}", f"US propose rewind {first - 1}", "PRC agree 1")
    for kind, data in [("note", {"text": "Too soon."}), ("picture", picture(image()))]:
        assert world.ask("US", "/commentary", {"kind": kind, "at": first, "data": data}).status_code == 201
    world.play("US resign")
    answer = world.ask("US", "/export?format=record")
    back = read_source(answer.data).whole()
    assert [entry.data["to"] for entry in back.entries if entry.type == "rewound"] == [first - 3]
    assert said(back) == [(first - 2, "note", {"text": "Too soon.", "mark": ""})]
    assert "1 picture; 1 proposal; who wrote each note; times." in answer.headers["Staffride-Remarks"]


def test_a_note_on_a_dispute_is_kept_and_said_to_have_moved():
    archive = played(f"{OPENING}SU move SK-2 60\nNO challenge 3 because it was cut off {{Was it?}}\nSU end")
    assert said(played(write_record(archive))) == [(3, "note", {"text": "Was it?", "mark": ""})]
    assert left_out(archive) == [
        "Left out of the record, and kept in the archive: 1 dispute.",
        "Moved to the event before, since the record lacks its own: 1 note.",
    ]


def reworded(archive):
    """What each reworded paragraph would have said, by the words that replace it."""
    return {one.replacement: one.text for one in paragraphs_of(archive, ReportOptions()) if one.replacement}


@pytest.mark.parametrize(
    ("record", "kinds"),
    [
        (EXAMPLE.replace("SU attack 59 54", "NO challenge 3 because why\nSU attack 59 54", 1), {"battle"}),
        (TABLE, {"chapter", "talk"}),
    ],
    ids=["refereed", "table"],
)
def test_each_reworded_paragraph_follows_its_events_to_their_new_positions(record, kinds):
    disputed = played(record)
    names = [one.id for one in paragraphs_of(disputed, ReportOptions()) if one.id.partition("-")[0] in kinds]
    assert {name.partition("-")[0] for name in names} == kinds
    archive = annotated(disputed, *((0, "paragraph", {"id": name, "text": f"Was {name}."}) for name in names))
    back = played(write_record(archive))
    assert (len(back.entries), reworded(back)) == (len(archive.entries) - 1, reworded(archive))


def test_a_reworded_turning_point_is_renumbered_and_a_turn_is_not():
    disputed = played(EXAMPLE.replace("SU attack 59 54", "NO challenge 3 because why\nSU attack 59 54", 1))
    names = [f"point-54-{COMBAT + 1}", f"turn-{COMBAT + 1}"]
    archive = annotated(disputed, *((0, "paragraph", {"id": name, "text": "A rout."}) for name in names))
    assert [one.data["id"] for one in played(write_record(archive)).commentary] == [f"point-54-{COMBAT}", names[1]]


def test_a_reworded_paragraph_of_play_that_was_taken_back_replaces_no_other():
    game = played("Game: open-table\nSides: Red, Blue\n[play]\nRed say Kept.\nRed place A at 0101\nboth rewind 3")
    archive = annotated(game, (0, "paragraph", {"id": "chapter-4-steps", "text": "Red set up."}))
    back = played(write_record(archive))
    assert (back.commentary[0].data["id"], back.entries[3].order) == ("chapter-4-steps", game.entries[3].order)


def test_a_redealt_forks_record_says_where_it_stops_when_written_and_when_read(sqlite):
    world = World(sqlite, "pacific-storm", dice="server")
    while not any(entry.seal for entry in sqlite.entries(world.id)):
        seat = world.ask("US").json["waiting"]
        world.play(f"{seat} {world.ask(seat, '/orders').json['orders'][0]}")
    fork = world.ask("spectator", "/forks", {}).json
    world.id, world.tokens = fork["id"], fork["seats"]
    answer = world.play("US resign").ask("US", "/export?format=record")
    assert "reads back only as far as" in answer.headers["Staffride-Remarks"]
    assert "not the whole game" in read_source(answer.data).remarks[0]


def test_braces_that_open_like_a_tag_are_a_plain_note_as_they_always_were():
    assert said(played(OPENING + "{[title] So}")) == [(1, "note", {"text": "[title] So", "mark": ""})]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("[bookmark]\nSU end", "on a line of its own"),
        ("[title +1] {x}", "Write '[title] {its words}'"),
        ("[paragraph] {x}", "[paragraph ID]"),
        ("[note private XX] {x}", "private to NO, SU or annotator"),
        ("[drawing] {pink 59 54}", "pink"),
        ("[drawing] {red 59 Atlantis}", "Atlantis"),
        ("[title] {" + "x" * 201 + "}", "200"),
        ("[bookmrak] {x}", "tag is one of note, bookmark"),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_tag_is_refused_at_its_line(lines, reason):
    transcript = transcribe(f"{OPENING}SU move SK-2 60\n{lines}".encode())
    assert (transcript.error.line, len(transcript.archive.entries)) == (9, 3)
    assert reason in transcript.error.message


def test_no_order_is_passed_over_after_the_line_that_stops_play():
    assert "delete its '[sealed]'" in transcribe(f"{OPENING}[sealed]\nSU end".encode()).error.message

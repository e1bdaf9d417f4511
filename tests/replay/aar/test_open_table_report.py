"""Reports and diagrams of a game with no rules."""

from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image

from domain.errors import UnusableInput
from domain.table.facts import LogOpened
from domain.view.captions import Talk
from domain.view.surfaces import Change, Spot
from examples.ford import example_game
from replay.aar.analysis.reading import chronicle
from replay.aar.options import ReportOptions
from replay.aar.paragraphs import paragraphs_of
from replay.aar.report import build
from replay.aar.tabletop.sides import shades_of
from replay.diagram.surface import Painter, Shade, Window, busiest
from replay.diagram.surface.comparison import compared
from replay.diagram.surface.window import usual_side
from replay.document import Aside, Heading, Map
from replay.export.formats import REPORTS, export
from replay.log.archive import Archive, Comment
from replay.projection.fold import WholeLog, match_at
from service.app import create_app
from tests.support.open_table import Kept, hex_at
from tests.support.pictures import BLACK, BLUE, GREEN, RED, YELLOW, near, pictured_game
from workers.commands.handler import InlineDispatcher
from workers.commands.importing import import_archive


def played(*remarks):
    table = Kept()
    table.act(talk=[Talk("<b>2:1</b> on the ridge", "Ann")], spots={"p0": hex_at(30)})
    table.roll("Ann", 3, 4)
    table.act("Bob", removed=["p2"])
    table.act("Bob", talk=[Talk("Never played", "Bob")], removed=["p1"])
    table.go_back(5)
    comments = [
        Comment(comment=number, at=at, kind=kind, author="Cy", time=None, data=data)
        for number, (at, kind, data) in enumerate(remarks, 1)
    ]
    return Archive.of(table.log, comments)


def of_kind(archive, kind, **options):
    return [block for block in build(archive, ReportOptions(**options)).blocks if isinstance(block, kind)]


def quarters():
    game = pictured_game()
    return match_at(WholeLog(game.entries), 2).summary().tabletop, game.pictures


def test_a_chapter_gives_the_talk_with_its_rolls_and_the_losses_that_stand():
    texts = {one.id: one.text for one in paragraphs_of(played(), ReportOptions())}
    assert [text for name, text in texts.items() if name.startswith("talk-")] == [
        "Ann: <b>2:1</b> on the ridge [2d6: 3 and 4]"
    ]
    assert texts["chapter-2-left"] == "Taken off Map: Unit 2."


def test_a_roll_is_not_put_into_another_players_mouth():
    table = Kept()
    table.act(talk=[Talk("Your roll", "Ann")])
    table.roll("Bob", 6)
    texts = [one.text for one in paragraphs_of(table.archive, ReportOptions()) if one.id.startswith("talk-")]
    assert texts == ["Ann: Your roll\nBob [1d6: 6]"]


def test_of_much_talk_the_plain_words_are_chosen_and_a_roll_keeps_what_was_said_of_it():
    table = Kept()
    for number in range(120):
        table.act(talk=[Talk(f"{number}/3, 2/{number} & 7/9 v. 1/{number} 3-1 +2", "Ann")])
    table.act(talk=[Talk("Everything we have goes in against the ridge", "Ann")])
    table.roll("Ann", 1)
    table.act("Bob", talk=[Talk("And the ridge does not so much as wake up", "Bob")])
    texts = [one.text for one in paragraphs_of(table.archive, ReportOptions(depth="summary")) if "talk-" in one.id]
    assert len(texts) < 100
    assert texts[-1] == (
        "Ann: Everything we have goes in against the ridge [1d6: 1]\nBob: And the ridge does not so much as wake up"
    )


def test_of_much_talk_an_answer_comes_with_its_question_and_a_sequel_never_comes_alone():
    table = Kept()

    def say(player, text, then=0):
        table.act(player, talk=[Talk(text, player)])
        for step in range(then):
            table.act(spots={"p0": hex_at(step)})

    for number in range(30):
        say("Ann", f"Unit {number} " + "1/2 " * 30, then=4)
    say("Ann", "Did you roll for the ridge?", then=8)
    say("Bob", "Yes, and I love what your guns did to my poor brave men up there!", then=40)
    say("Bob", "That was the finest thing that I have seen in all my years at this table!")
    texts = [one.text for one in paragraphs_of(table.archive, ReportOptions(depth="summary")) if "talk-" in one.id]
    assert (
        texts[-1]
        == "Ann: Did you roll for the ridge?\nBob: Yes, and I love what your guns did to my poor brave men up there!"
    )


def test_a_short_turn_is_told_in_order_with_each_roll_among_its_steps():
    text = " ".join(one.text for one in paragraphs_of(example_game(), ReportOptions()))
    order = ["Red moves Guns from 0504", "ford, 11 against 6: 4", "Blue flips Guards", "2 against 2: 1", "Thorn holds"]
    assert sorted(order, key=text.index) == order
    assert text.count("draws Fair") == 1


def key_of(figure):
    return [text.text for text in fromstring(figure.svg).iterfind("{*}g[@id='key']/{*}text")]


def test_an_open_tables_maps_have_a_key_to_their_shades_and_arrows():
    opening, morning, *_ = of_kind(example_game(), Map)
    assert key_of(opening) == ["Where Red's pieces stand", "Where Blue's pieces stand"]
    assert key_of(morning)[2:] == ["One of the longest moves, straight from start to end"]


def test_an_imports_piece_is_shaded_only_for_a_side_that_made_most_of_its_moves():
    table = Kept()
    table.act(sides={"Ann": "North", "Bob": "South"})
    moves = {"p0": ["Ann"] * 3 + ["Bob"], "p1": ["Ann", "Bob"] * 2, "p2": ["Bob"]}
    for piece, players in moves.items():
        for step, player in enumerate(players):
            table.act(player, spots={piece: hex_at(30 + step)})
    [shade] = shades_of(chronicle(table.log, ()))
    assert (shade.meaning, shade.pieces) == ("Pieces moved mostly by North", {"p0"})


def test_a_shade_tints_the_ground_round_its_pieces_and_not_the_counter():
    table, pictures = quarters()
    sheet = Painter(pictures).paint(table, Window("Map", 200, 200, 800, 600), 400, [Shade("", "#0000ff", {"1"})])
    beside = 50 + round(0.8 * usual_side(table, "Map") / 2)
    expected = {(50, 50): BLACK, (beside, 50): (RED[0] // 2, RED[1] // 2, (RED[2] + 255) // 2), (150, 50): RED}
    assert all(near(sheet.getpixel(point), colour) for point, colour in expected.items())


def test_a_marked_turn_begins_a_chapter_that_can_be_chosen():
    game = played((5, "turn", {"label": "Dusk"}))
    assert [one.text for one in of_kind(game, Heading) if one.level == 2] == ["1.vlog", "Dusk"]
    assert [one.text for one in of_kind(game, Heading, first_turn="dusk") if one.level == 2] == ["Dusk"]
    assert "chapter-5-left" in [one.id for one in paragraphs_of(game, ReportOptions())]
    with pytest.raises(UnusableInput, match=r"Its chapters are 1\.vlog, Dusk"):
        build(game, ReportOptions(last_turn="Dawn"))


@pytest.mark.parametrize("format", REPORTS)
def test_every_format_is_written_with_notes_at_any_point(format):
    here, there = ({"surface": "Map", "x": x, "y": 90} for x in (-40, 300))
    game = played(
        (3, "drawing", {"arrows": [{"path": [here, there], "colour": "blue"}]}),
        (4, "view", {"areas": [here, there], "caption": "The ridge"}),
        (6, "note", {"text": "Rash"}),
    )
    assert {"drawing-1-1", "view-2"} <= {one.name for one in of_kind(game, Map)}
    assert "taken back" in of_kind(game, Aside)[0].blocks[0].spans[0].text
    made = export(game, format, ReportOptions(first_turn="1.vlog", depth="summary", sections=["turns"]))
    assert made.content.startswith(b"%PDF") or b"The ridge" in b"".join([made.content, *made.files.values()])


def test_a_painting_has_the_board_and_the_counter_in_their_places():
    table, pictures = quarters()
    sheet = Painter(pictures).paint(table, Window("Map", 200, 200, 800, 600), 400)
    expected = {(50, 50): BLACK, (100, 50): RED, (300, 50): GREEN, (50, 250): BLUE, (300, 250): YELLOW}
    assert all(near(sheet.getpixel(point), colour) for point, colour in expected.items())
    surface = table.surfaces["Map"]
    table.surfaces["Map"] = replace(surface, layers=[replace(surface.layers[0], upside_down=True)])
    assert near(Painter(pictures).paint(table, Window("Map", 0, 0, 200, 200), 100).getpixel((5, 5)), YELLOW)


def test_far_apart_action_gets_a_window_each_with_the_busiest_first():
    crowd, straggler = [(5000, 5000), (5040, 5000)], (100, 100)
    first, second = busiest(quarters()[0], "Map", [straggler, *crowd])
    assert [first.holds(point) for point in (*crowd, straggler)] == [True, True, False]
    assert second.holds(straggler)


def test_a_piece_that_differs_is_ringed_where_it_was_and_where_it_is():
    before, pictures = quarters()
    [pair] = compared(before, replace(before, spots={"1": Spot("Map", 400, 300)}), pictures).pairs
    places = []
    for svg in map(fromstring, (pair.before, pair.after)):
        ring, painting = svg.find(".//{*}circle"), svg.find("{*}image").get("href").partition(",")[2]
        x, y = (1.5 * float(ring.get(axis)) for axis in ("cx", "cy"))
        assert near(Image.open(BytesIO(b64decode(painting))).getpixel((x, y)), BLACK)
        places.append(x)
    assert places[0] < places[1]
    assert compared(before, before, pictures).pairs == []


def test_the_routes_give_the_findings_and_their_pictures(store):
    table = Kept()
    table.writer.note(LogOpened(file="2.vlog", change=Change(spots={"p0": hex_at(9)})))
    client = create_app(store, InlineDispatcher(store)).test_client()
    url = f"/api/v1/games/{import_archive(store, table.archive)}/findings"
    [finding] = client.get(url).json["findings"]
    assert (finding["kind"], finding["position"]) == ("changed-between-logs", 3)
    assert [pair["surface"] for pair in client.get(f"{url}/3/pictures").json["pairs"]] == ["Map"]
    assert client.get(f"{url}/4/pictures").status_code == 404

"""The page of a game that was played elsewhere: its log, search, strides, and a piece's history."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from domain.games.open_table import gone_back, played_elsewhere
from domain.table.deeds import with_deeds
from domain.table.facts import Acted, LogOpened
from domain.view.captions import Dice, Talk
from domain.view.surfaces import Change, Face, Spot, Surface
from replay.export.offline_page import offline_page
from replay.log.archive import Archive, Comment
from replay.log.sqlite.store import SqliteStore
from tests.browser.support.reading import assert_at, read
from workers.commands.importing import import_archive
from workers.engine.log_writer import LogWriter

MARKUP = "<b>Take</b> that"
PLACES = {"Bayeux": 100, "Caen": 200, "Saint-Lô": 300, "Falaise": 400}


def at(place):
    return Spot("Normandy", PLACES[place], 100, place)


def move(piece, place, player="Ann"):
    return Acted(player=player, change=Change(spots={piece: at(place)}))


def say(player, text):
    return Acted(player=player, talk=[Talk(text, player)])


def game(idle_steps=0):
    faces = {"a": Face("7 Armoured"), "b": Face("21 Panzer")}
    opening = Change([Surface("Normandy", 500, 300)], faces, {"a": at("Bayeux"), "b": at("Falaise")})
    sides = {"Ann": "Allies", "Bo": "Axis"}
    facts = [
        LogOpened(file="first.vlog", change=opening, sides=sides, revealed=True),  # Position 2
        say("Ann", "Off we go."),
        move("a", "Caen"),
        move("a", "Saint-Lô"),  # 5
        Acted(player="Ann", rolls=[Dice("Ann", "1d6", 1, 6, [4], 4, "4")]),
        say("Bo", MARKUP),
        LogOpened(file="abandoned.vlog"),
        move("b", "Caen", "Bo"),
        gone_back(7, "A later log goes on from here."),  # 10
        LogOpened(file="second.vlog"),
        Acted(player="Bo", change=Change(removed=["a"])),
        *(
            move("b", list(PLACES)[step % 2], "Bo") if step % 3 else say("Bo", f"Hm {step}")
            for step in range(idle_steps)
        ),
    ]
    writer = LogWriter.create(played_elsewhere(f"A game of {len(facts)} steps"))
    for fact in facts:
        writer.note(with_deeds(fact, writer.match.state.tabletop) if isinstance(fact, Acted) else fact)
    return Archive.of(writer.entries)


@pytest.fixture(scope="module")
def games(live_server):
    with closing(SqliteStore(live_server.database)) as store:
        return {name: import_archive(store, game(steps)) for name, steps in {"short": 0, "long": 2300}.items()}


def show(page, address):
    page.goto(address)
    page.wait_for_selector("#table:not([aria-busy])")


def assert_lists(page, positions):
    expect(page.locator("#log .line .number")).to_have_text(list(map(str, positions)))


def test_the_log_is_talk_with_the_moves_and_dropped_logs_folded(page, games):
    show(page, f"/games/{games['short']}")
    assert_lists(page, [1, 2, 3, 6, 7, 10, 11])
    expect(page.locator('#log [data-at="7"] .said')).to_have_text(f"Bo {MARKUP}")
    folds = ["2 steps by Ann: 7 Armoured", "2 steps that the players went back on: abandoned.vlog"]
    expect(page.locator("#log .fold")).to_have_text([*folds, "1 step by Bo: 7 Armoured"])
    for words in folds[::-1]:
        page.get_by_text(words).click()
    assert_lists(page, [1, 2, 3, 4, 5, 6, 7, 8, 10, 11])
    expect(page.locator("#tabs button:visible")).to_have_text(["Log", "Luck", "Findings", "Notes", "Report"])
    expect(page.locator("#panels")).to_contain_text("shown to every reader")
    words = page.locator("body").text_content().replace("Settle a dispute", "")  # A ruling sheet needs no rules.
    assert not re.search("dispute|what if|bookkeeping|combat|battle|phase", words, re.I)


def test_a_search_finds_a_place_a_unit_or_a_player(page, games):
    show(page, f"/games/{games['short']}")
    for query, found in {
        "caen": [4, 5],
        "saint-lo": [5, 12],
        "7 armoured bo": [12],
        "nowhere": [],
        "BO": [7, 12],
    }.items():
        page.fill("#search", query)
        assert_lists(page, found)
    page.press("#search", "Enter")
    assert_at(page, 7)


def test_stepping_by_remark_roll_and_log_passes_over_a_dropped_log(page, games):
    show(page, f"/games/{games['short']}")
    for key, position in [("Shift+ArrowRight", 3), ("r", 6), ("l", 11), ("ArrowUp", 2), ("Shift+ArrowRight", 3)]:
        page.keyboard.press(key)
        assert_at(page, position)


def test_a_piece_tells_its_whole_history(page, games):
    show(page, f"/games/{games['short']}?at=4")
    page.click("#event .touched button")
    expect(page.locator("#details .picked")).to_contain_text("7 ArmouredCaen (Normandy)")
    told = ["2Placed at Bayeux (Normandy).", "4Moved from Bayeux to Caen.Ann", "5Moved from Caen to Saint-Lô.Ann"]
    expect(page.locator("#details .history a")).to_have_text([*told, "12Removed.Bo"])
    page.locator("#details .history a").last.click()
    expect(page.locator("#details .picked")).to_contain_text("Not on the table")


def test_the_first_picture_does_not_wait_for_the_whole_game_and_a_far_move_does(page, games):
    held = []
    page.route("**/replay?after=0&*", lambda route: held.append(route))
    page.goto(f"/games/{games['long']}?at=2113")
    expect(page.locator("#caption")).to_have_text("Bo Hm 2100")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_have_text("2114 / 2312")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_have_text("2114 / 2312")
    held[0].continue_()
    assert_at(page, 2)
    assert page.locator("#log .line").count() < 100
    page.locator("#log").evaluate("(log) => (log.scrollTop = log.scrollHeight)")
    expect(page.locator("#log")).to_contain_text("Hm 30")


def test_the_tabletop_is_right_after_any_seek(page, games):
    places = """async ([id, positions]) => {
        const { Timeline } = await import("/static/core/timeline.js");
        const timeline = new Timeline(await (await fetch(`/api/v1/games/${id}/replay`)).json());
        return positions.map((at) => ["a", "b"].map((piece) => timeline.scene(at).tabletop.spots[piece]?.at ?? null));
    }"""
    expected = {
        4: ["Caen", "Falaise"],
        2312: [None, "Caen"],
        9: ["Saint-Lô", "Caen"],
        10: ["Saint-Lô", "Falaise"],
        2001: [None, "Bayeux"],
        2000: [None, "Caen"],
        1: [None, None],
    }
    page.goto("/static/icon.svg")
    assert read(page, places, [games["long"], list(expected)]) == list(expected.values())


def test_a_marked_turn_is_named_and_stepped_to_in_the_one_file_replay(page, tmp_path):
    mark = Comment(comment=1, at=5, kind="turn", author="Ann", time=None, data={"label": "7 June"})
    file = tmp_path / "game.html"
    file.write_text(offline_page(Archive("game", game().entries, [mark])), "utf-8")
    show(page, file.as_uri())
    expect(page.locator("#turn")).to_have_text("first.vlog")
    page.keyboard.press("ArrowDown")
    assert_at(page, 5)
    page.keyboard.press("End")
    expect(page.locator("#turn")).to_have_text("7 June")

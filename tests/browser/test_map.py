"""The map alone on the real page's markup, so that what it emits can be heard and overlays can be given to it."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from replay.viewer.frames import replay_document
from tests.browser.support.clicks import click_area, click_piece

MAP_ALONE = """
import { createMap } from "./map/map.js";
import { Page } from "./core/page.js";
import { Timeline } from "./core/timeline.js";
window.show = (text, position) => {
    const replay = JSON.parse(text);
    document.getElementById("notice").hidden = true;
    document.getElementById("table").hidden = false;
    Object.assign(window, { game: new Page(replay, new Timeline(replay)), picks: [], keys: [] });
    game.on("pick", ({ area, piece }) => picks.push([area, piece ?? null]));
    document.addEventListener("keydown", ({ key }) => keys.push(key));
    createMap(game);
    game.go(position);
};
"""
LAYOUT = "JSON.stringify(document.getElementById('map').layout)"


@pytest.fixture(scope="module")
def documents(examples):
    return {name: json.dumps(replay_document(archive)) for name, archive in examples.items()}


@pytest.fixture
def show(page, examples):
    def show(document, position=2):
        page.route("**/game.js", lambda route: route.fulfill(body=MAP_ALONE, content_type="text/javascript"))
        page.goto(f"/games/{examples['rulebook'].id}")
        page.evaluate("([document, position]) => show(document, position)", [document, position])
        page.wait_for_selector("#map .trace", state="attached")

    return show


def layout(page, position=None):
    if position:
        page.evaluate("(position) => game.go(position)", position)
    return {"shapes": [], "images": [], **json.loads(page.evaluate(LAYOUT))}


def view(page):
    drawn = layout(page)
    return [*drawn["xaxis"]["range"], *drawn["yaxis"]["range"]]


def breadth(page):
    west, east, _, _ = view(page)
    return east - west


def position_of(document, words):
    return next(at for at, frame in enumerate(json.loads(document)["frames"], 1) if words in frame["text"])


def test_every_counter_can_be_picked_even_from_the_bottom_of_a_pile(page, show, documents):
    show(documents["bots"])
    for piece in ("SK-7", "SK-CAP", "SK-HQ-I"):
        click_piece(page, piece)
    click_piece(page, "SK-6")
    click_area(page, "16")
    picks = [["57", None], ["57", "SK-7"], ["57", "SK-CAP"], ["57", "SK-HQ-I"], ["59", "SK-6"], ["16", None]]
    assert page.evaluate("picks") == picks


def test_a_drag_pans_and_picks_nothing_and_the_arrows_stay_with_the_page(page, show, documents):
    show(documents["rulebook"])
    west = view(page)[0]
    page.mouse.move(600, 400)
    page.mouse.down()
    page.mouse.move(680, 400, steps=2)
    page.mouse.up()
    page.wait_for_function("(west) => document.getElementById('map').layout.xaxis.range[0] < west", arg=west)
    assert page.evaluate("picks") == []
    page.keyboard.press("ArrowRight")
    assert page.evaluate("keys") == ["ArrowRight"]


def test_the_keyboard_walks_picks_zooms_and_gives_the_arrows_back(page, show, documents):
    show(documents["bots"])
    page.focus("#map")
    for _ in range(6):
        if page.locator("#inspector li").count():
            break
        page.keyboard.press("ArrowDown")
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    (area, none), (same, piece) = page.evaluate("picks")
    assert (none, same) == (None, area)
    assert page.evaluate("(piece) => game.timeline.scene(2).pieces[piece].at", piece) == area
    before = breadth(page)
    for key in ("Shift+Tab", "+", "Escape", "ArrowLeft"):
        page.keyboard.press(key)
    assert breadth(page) == pytest.approx(before / 1.5)
    assert [key for key in page.evaluate("keys") if key.startswith("Arrow")] == ["ArrowLeft"]


def test_two_fingers_pinch(page, show, documents):
    page.set_viewport_size({"width": 390, "height": 844})
    show(documents["rulebook"])
    before = breadth(page)
    touch = page.context.new_cdp_session(page)
    for kind, xs in [("touchStart", (160, 220)), ("touchMove", (130, 250)), ("touchEnd", ())]:
        fingers = [{"x": x, "y": 280, "id": finger} for finger, x in enumerate(xs)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_function("() => !document.getElementById('map').style.getPropertyValue('--shift')")
    assert breadth(page) == pytest.approx(before / 2)
    assert page.evaluate("picks") == []


def test_a_game_opens_on_the_whole_board_and_the_view_follows_only_when_asked(page, show, documents):
    show(documents["bots"])
    west, east, south, north = view(page)
    areas = json.loads(documents["bots"])["board"]["areas"]
    assert all(west < x < east and south < y < north for area in areas for ring in area["outline"] for x, y in ring)
    for _ in range(3):
        page.click("#zoom-in")
    chosen = view(page)
    layout(page, position_of(documents["bots"], "retreats from Pusan"))
    assert view(page) == chosen
    page.click("#follow")
    west, east, south, north = view(page)
    x, y = next(area["centre"] for area in areas if area["name"] == "Pusan")
    assert west < x < east
    assert south < y < min(north, chosen[2])


def test_a_combat_keeps_its_arrows_and_losses_until_the_next_order(page, show, documents):
    advance = position_of(documents["bots"], "advance into Chunchon")
    show(documents["bots"], advance)
    drawn = layout(page)
    assert [shape["name"] for shape in drawn["shapes"]] == ["attack", "retreat", "advance"]
    assert sum("d21f12" in image["source"] for image in drawn["images"]) == 1
    following = layout(page, position_of(documents["bots"], "attack Inchon"))
    assert [shape["name"] for shape in following["shapes"]] == ["attack"]
    assert not any("d21f12" in image["source"] for image in following["images"])
    assert layout(page, advance) == drawn


def test_an_eliminated_piece_is_struck_out_where_it_fell(page, show, documents):
    at = position_of(documents["bots"], "is eliminated")
    show(documents["bots"], at)
    document = json.loads(documents["bots"])
    centre = next(
        area["centre"] for area in document["board"]["areas"] if [area["id"]] == document["frames"][at - 1]["areas"]
    )
    crosses = [[image["x"], image["y"]] for image in layout(page)["images"] if "M16%2016L84" in image["source"]]
    assert crosses == [pytest.approx(centre, abs=0.05)]


def test_no_counter_hides_one_of_another_zone_in_a_crowded_perimeter(page, show, documents):
    show(documents["bots"], position_of(documents["bots"], "retreats from Pusan"))
    pieces = page.evaluate("game.timeline.scene(game.position).pieces")
    counters = [image for image in layout(page)["images"] if image.get("name") in pieces]
    assert len(counters) > 30
    for one, other in combinations(counters, 2):
        if pieces[one["name"]]["at"] != pieces[other["name"]]["at"]:
            apart = max(abs(one[axis] - other[axis]) for axis in "xy")
            assert apart > 0.85 * (one["sizex"] + other["sizex"]) / 2, (one["name"], other["name"])


def test_overlays_come_and_go_and_markup_in_names_and_labels_stays_text(page, show, documents):
    markup = '<a href="/">x</a><b>'
    show(documents["rulebook"].replace("North Zone", json.dumps(markup)[1:-1]))
    expect(page.locator("#map")).to_contain_text(markup)
    bare = layout(page)
    marks = {
        "areas": [{"id": "57", "colour": "#00ff00", "label": markup}, {"id": "nowhere", "colour": "#00ff00"}],
        "paths": [{"areas": ["57", "58"], "colour": "#00ff00", "arrow": True}],
        "pieces": ["US-7"],
    }
    page.evaluate("(marks) => game.overlay('test', marks)", marks)
    marked = layout(page)
    assert [shape["fillcolor"] for shape in marked["shapes"]] == ["#00ff00"]
    wash, outline, label = (image["source"] for image in marked["images"] if image not in bare["images"])
    words = """(source) => new DOMParser()
        .parseFromString(decodeURIComponent(source.split(",")[1]), "image/svg+xml").documentElement.textContent"""
    assert [page.evaluate(words, source) for source in (wash, outline, label)] == ["", "", markup]
    page.evaluate("game.overlay('test')")
    assert layout(page) == bare

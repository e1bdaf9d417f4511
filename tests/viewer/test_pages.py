import json
import re
from itertools import groupby
from math import dist

import pytest
from playwright.sync_api import expect

from replay.log.codec import ruling_of
from replay.projection import WholeLog, match_at, walk

GAMES = ["rulebook", "bots"]

COUNTERS = """() => {
    const map = document.getElementById("map");
    const painted = new Set([...map.querySelectorAll("image")].map((image) => image.href.baseVal));
    return (map.layout.images ?? [])
        .filter(({ name, source }) => name && !name.startsWith("area ") && painted.has(source))
        .map(({ name, x, y, source }) => ({ name, x, y, svg: decodeURIComponent(source) }));
}"""
PICTURE = """() => [...document.querySelectorAll("#caption, #map :is(image, .shapelayer path, .js-fill, .js-line)")]
    .map((node) => [node.textContent, node.href?.baseVal, ...["x", "y", "d"].map((name) => node.getAttribute(name))])"""
TRACE = "(name) => document.getElementById('map').data.find((trace) => trace.name === name)"
VIEW = "() => ['xaxis', 'yaxis'].flatMap((axis) => document.getElementById('map').layout[axis].range)"


def read(page, script, argument=None):
    """Playwright is slow to hand over large values, and quick with one string."""
    return json.loads(page.evaluate(f"(argument) => JSON.stringify(({script})(argument))", argument))


def visit(page, archive, query=""):
    page.goto(f"/games/{archive.id}{query}")
    wait_for_map(page)


def wait_for_map(page):
    page.wait_for_selector("#map .scatterlayer .trace", state="attached")


def assert_at(page, position):
    expect(page.locator("#position")).to_have_text(re.compile(f"^{position} /"))
    expect(page.locator("#log [aria-current]")).to_have_attribute("data-at", str(position))


def assert_shows(page, archive, position):
    """The page against the projection, which knows nothing of frames."""
    assert_at(page, position)
    match = match_at(WholeLog(archive.entries), position)
    board, summary = match.rules.board(), match.rules.scene(match.state).summary
    areas = {area.id: area for area in board.areas}
    counters = {counter["name"]: counter for counter in read(page, COUNTERS)}
    assert counters.keys() == {name for name, piece in summary.pieces.items() if piece.at in areas}
    for name, counter in counters.items():
        piece = summary.pieces[name]
        assert f">{piece.face}</text>" in counter["svg"]
        assert (">F</text>" in counter["svg"]) == ("fatigued" in piece.marks)
        if not areas[piece.at].off_map:
            assert min(areas, key=lambda one: dist(areas[one].centre, (counter["x"], counter["y"]))) == piece.at
    for seat in match.seats:
        trace = read(page, TRACE, f"control {seat}")
        held = [area for area in board.areas if summary.control.get(area.id) == seat]
        corners = {tuple(point) for area in held for ring in area.outline for point in ring}
        assert set(zip(trace["x"], trace["y"], strict=True)) - {(None, None)} == corners
    expect(page).to_have_url(re.compile(rf"\?at={position}$"))


def turn_starts(archive):
    turns = ((match.summary().turn, entry.position) for entry, _, match in walk(archive.entries) if entry.position > 1)
    return [next(run)[1] for _, run in groupby(turns, key=lambda pair: pair[0])]


def first_attack(archive):
    for entry, fact, match in walk(archive.entries):
        caption = match.caption(fact, ruling_of(entry))
        if any(arrow.kind == "attack" for arrow in caption.arrows):
            return entry.position, caption
    raise AssertionError("the game has no attack")


def test_the_home_page_leads_to_each_game_at_its_set_up(page, examples):
    page.goto("/")
    for archive in examples.values():
        expect(page.locator(f"#games a[href='/games/{archive.id}']")).to_be_visible()
    page.get_by_text("The rulebook's example").click()
    wait_for_map(page)
    assert_shows(page, examples["rulebook"], 2)
    assert len(read(page, COUNTERS)) == 12


@pytest.mark.parametrize("name", GAMES)
def test_buttons_keys_and_slider_step_both_ways_without_a_request(page, examples, name):
    archive = examples[name]
    last = len(archive.entries)
    visit(page, archive)
    requests = []
    page.on("request", lambda request: request.url.startswith("http") and requests.append(request.url))
    for button, position in [("forward", 3), ("last", last), ("back", last - 1), ("first", 1)]:
        page.click(f"#{button}")
        assert_shows(page, archive, position)
    for key, position in [("ArrowLeft", 1), ("ArrowRight", 2), ("End", last), ("ArrowRight", last), ("Home", 1)]:
        page.keyboard.press(key)
        assert_at(page, position)
    for position in (2 * last // 3, last // 3):
        page.fill("#slider", str(position))
        assert_shows(page, archive, position)
    page.keyboard.press("ArrowLeft")
    assert_shows(page, archive, last // 3 - 1)
    assert requests == []


def test_every_position_is_drawn_the_same_from_either_side(page, examples):
    archive = examples["rulebook"]
    visit(page, archive, "?at=1")

    def pictures(key):
        for _ in archive.entries:
            yield read(page, PICTURE)
            page.keyboard.press(key)

    forwards = list(pictures("ArrowRight"))
    assert forwards[0] != forwards[-1]
    assert list(pictures("ArrowLeft")) == forwards[::-1]


def test_a_whole_game_steps_by_turn_both_ways(page, examples):
    archive = examples["bots"]
    starts = turn_starts(archive)
    visit(page, archive)
    for position in [*starts[1:], len(archive.entries)]:
        page.keyboard.press("ArrowDown")
        assert_at(page, position)
    expect(page.locator("#result")).not_to_be_empty()
    for position in reversed(starts):
        page.keyboard.press("ArrowUp")
        assert_at(page, position)
    for button, position in [("turn-forward", starts[1]), ("turn-back", starts[0])]:
        page.click(f"#{button}")
        assert_shows(page, archive, position)


def test_a_line_of_the_log_goes_to_its_event_and_its_arrow(page, examples):
    archive = examples["rulebook"]
    position, caption = first_attack(archive)
    visit(page, archive)
    expect(page.locator("#map .shapelayer path")).to_have_count(0)
    page.locator("#log .line", has_text=caption.text).first.click()
    assert_shows(page, archive, position)
    expect(page.locator("#caption")).to_have_text(caption.text)
    expect(page.locator("#map .shapelayer path")).to_have_count(len(caption.arrows))


def test_a_combat_shows_its_figures_and_shifts(page, examples):
    visit(page, examples["rulebook"])
    page.locator("#log [data-kind=combat]").first.click()
    figures = set(page.locator("#event dl div").all_text_contents())
    assert figures >= {"attack18", "defence6", "base10", "column12", "die2", "resultRE"}
    assert sorted(page.locator("#event li b").all_text_contents()) == ["+1", "+1", "+2", "−2"]


def test_the_end_of_the_rulebook_example_shows_its_tracks_and_stacks(page, examples):
    visit(page, examples["rulebook"], "?at=999999")
    assert_at(page, len(examples["rulebook"].entries))
    expect(page.locator("#tracks tr", has_text="OP").locator("td")).to_have_text(["0", "1"])
    counter = next(counter for counter in read(page, COUNTERS) if counter["name"] == "SK-2")
    (left, right, bottom, top), box = page.evaluate(VIEW), page.locator("#map").bounding_box()
    page.mouse.move(
        box["x"] + box["width"] * (counter["x"] - left) / (right - left),
        box["y"] + box["height"] * (top - counter["y"]) / (top - bottom),
    )
    expect(page.locator("#inspector h2")).to_contain_text("60 Kangnung")
    assert sorted(page.locator("#inspector li").all_text_contents()) == ["SK-1Mar", "SK-2fatigued"]


def test_zoom_and_pan_survive_a_step(page, examples):
    visit(page, examples["rulebook"], "?at=nonsense")
    opening = page.evaluate(VIEW)
    page.click("#zoom-in")
    zoomed = page.evaluate(VIEW)
    page.mouse.move(600, 400)
    page.mouse.down()
    page.mouse.move(700, 450, steps=3)
    page.mouse.up()
    page.wait_for_function(f"(left) => ({VIEW})()[0] < left", arg=zoomed[0])
    chosen = page.evaluate(VIEW)
    assert chosen[1] - chosen[0] == pytest.approx((opening[1] - opening[0]) / 1.5)
    page.keyboard.press("End")
    assert_at(page, len(examples["rulebook"].entries))
    assert page.evaluate(VIEW) == pytest.approx(chosen)


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (390, 844)])
def test_the_map_the_buttons_and_the_event_fit_the_screen(page, examples, width, height):
    page.set_viewport_size({"width": width, "height": height})
    visit(page, examples["rulebook"], "?at=11")
    for part in ("#map", "#steps", "#slider", "#caption"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_markup_in_names_and_notes_stays_text(page, examples):
    markup = '<a href="/">x</a> &amp; <b>'

    def rename(route):
        document = route.fetch().json()
        document["title"] = document["players"]["NO"] = document["frames"][1]["text"] = markup
        document["commentary"][0] |= {"at": 2, "data": {"text": markup, "mark": ""}}
        next(area for area in document["board"]["areas"] if area["id"] == "57")["name"] = markup
        document["board"]["counters"]["US-7"]["label"] = markup
        route.fulfill(json=document)

    page.route("**/replay", rename)
    visit(page, examples["rulebook"])
    for part in ("#title", "#sides", "#caption", "#event .note", "#log", "#map"):
        expect(page.locator(part)).to_contain_text(markup)
    svg = next(counter["svg"] for counter in read(page, COUNTERS) if counter["name"] == "US-7").split(",", 1)[1]
    words = "(svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('text').textContent"
    assert page.evaluate(words, svg) == markup


def test_a_token_opens_a_private_game_and_leaves_the_address(page):
    game = page.request.post("/api/v1/games", data={"game": "coree1950", "scenario": "1"}).json()
    page.goto(f"/games/{game['id']}#token={game['seats']['NO']}")
    wait_for_map(page)
    expect(page).to_have_url(re.compile(r"\?at=2$"))
    page.reload()
    wait_for_map(page)
    assert_at(page, 2)


def test_a_game_that_cannot_be_read_gives_the_servers_reason(page, console):
    reason = page.request.get("/api/v1/games/nonesuch/replay").json()["detail"]
    page.goto("/games/nonesuch")
    expect(page.locator("#notice-text")).to_have_text(reason)
    assert "Failed to load resource" in console.pop()

import re
from itertools import groupby
from math import dist

import pytest
from playwright.sync_api import expect

from replay.log.codec import ruling_of
from replay.projection.fold import WholeLog, match_at, walk
from tests.browser.support.reading import assert_at, doctor, read, visit, wait_for_map

GAMES = ["rulebook", pytest.param("bots", marks=pytest.mark.slow)]

COUNTERS = """() => {
    const map = document.getElementById("map");
    const painted = new Set([...map.querySelectorAll("image")].map((image) => image.href.baseVal));
    return (map.layout.images ?? [])
        .filter(({ name, source }) => name && !name.startsWith("area ") && painted.has(source))
        .map(({ name, x, y, source }) => ({ name, x, y, svg: decodeURIComponent(source) }));
}"""
PICTURE = """() => [...document.querySelectorAll(
        "#event, #clock, #standing table, #log [aria-current], #map :is(image, .shapelayer path, .js-fill, .js-line)"
    )].map((node) => [node.textContent, node.href?.baseVal, ...["x", "y", "d"].map((key) => node.getAttribute(key))])"""
# Every step runs all of the page's own code. Plotly paints only the sampled ones, since it would take minutes.
WALK = f"""async (samples) => {{
    const [paint, pictures] = [Plotly.react, {{}}];
    for (let position = 2; position <= Math.max(...samples); position++) {{
        Plotly.react = samples.includes(position) ? paint : () => {{}};
        document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowRight", bubbles: true }}));
        if (!samples.includes(position)) continue;
        await new Promise(requestAnimationFrame);
        pictures[position] = ({PICTURE})();
    }}
    return pictures;
}}"""
TRACE = "(name) => document.getElementById('map').data.find((trace) => trace.name === name)"


def assert_shows(page, archive, position):
    """The page against the projection, which knows nothing of frames."""
    assert_at(page, position)
    match = match_at(WholeLog(archive.entries), position)
    board, summary = match.presenter.board(), match.presenter.scene(match.state).summary
    areas = {area.id: area for area in board.areas}
    counters = {counter["name"]: counter for counter in read(page, COUNTERS)}
    assert counters.keys() == {name for name, piece in summary.pieces.items() if piece.at in areas}
    for name, counter in counters.items():
        piece = summary.pieces[name]
        assert not piece.face or f">{piece.face}</text>" in counter["svg"]
        assert (">F</text>" in counter["svg"]) == ("fatigued" in piece.marks)
        if not areas[piece.at].off_map:
            assert min(areas, key=lambda one: dist(areas[one].centre, (counter["x"], counter["y"]))) == piece.at
    for seat in match.seats:
        trace = read(page, TRACE, f"wash {seat}")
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
    link = page.locator(f"#games a[href='/games/{examples['rulebook'].id}']")
    expect(link).to_contain_text("The rulebook's example")
    link.click()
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


@pytest.mark.slow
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


@pytest.mark.slow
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
    for button, position in [("jump-forward", starts[1]), ("jump-back", starts[0])]:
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


@pytest.mark.slow
def test_a_whole_game_looks_the_same_stepped_through_as_jumped_into(page, examples):
    archive = examples["bots"]
    samples = range(len(archive.entries), 2, -301)
    visit(page, archive, "?at=1")
    stepped = read(page, WALK, list(samples))
    assert len({str(picture) for picture in stepped.values()}) == len(samples)
    for position in [*samples[1:], samples[0]]:
        page.fill("#slider", str(position))
        assert read(page, PICTURE) == stepped[str(position)]


def test_a_position_past_the_end_shows_the_end_and_its_tracks(page, examples):
    visit(page, examples["rulebook"], "?at=999999")
    assert_at(page, len(examples["rulebook"].entries))
    expect(page.locator("#tracks tr", has_text="OP").locator("td")).to_have_text(["0", "1"])


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (390, 844)])
def test_the_map_the_buttons_and_the_event_fit_the_screen(page, examples, width, height):
    page.set_viewport_size({"width": width, "height": height})
    visit(page, examples["rulebook"], "?at=11")
    for part in ("#map", "#steps", "#slider", "#caption"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_markup_in_names_and_notes_stays_text(page, examples):
    markup = '<a href="/">x</a> &amp; <b>'

    def rename(document):
        document["title"] = document["players"]["NO"] = document["frames"][1]["text"] = markup
        document["commentary"][1] |= {"at": 2, "blocks": [{"spans": [{"text": markup}]}]}
        for area in document["board"]["areas"]:
            if area["id"] in ("57", "58"):  # A capital, which the map names, and a zone that the log can filter by.
                area |= {"name": markup, "label": markup, "title": markup}

    doctor(page, rename)
    visit(page, examples["rulebook"])
    for part in ("#title", "#sides", "#caption", "#event .note", "#log", "#filter-zone", "#map"):
        expect(page.locator(part)).to_contain_text(markup)


def test_a_game_that_cannot_be_read_gives_the_servers_reason(page, console):
    reason = page.request.get("/api/v1/games/nonesuch/replay").json()["detail"]
    page.goto("/games/nonesuch")
    expect(page.locator("#notice-text")).to_have_text(reason)
    assert "Failed to load resource" in console.pop()

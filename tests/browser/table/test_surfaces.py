"""The map of a game on surfaces, on a tiny game whose every pixel is known."""

from contextlib import closing

import pytest
from PIL import Image as Painting
from playwright.sync_api import expect

from domain.games.open_table import played_elsewhere
from domain.table.facts import Acted, LogOpened
from domain.view.surfaces import Change, Face, Image, Layer, Spot, Surface
from replay.export.offline_page import offline_page
from replay.log.archive import Archive
from replay.log.sqlite.store import SqliteStore
from replay.pictures.raster import encode
from tests.browser.support.reading import read
from tests.browser.test_notes import add, entry, press, save
from workers.commands.importing import import_archive
from workers.engine.log_writer import LogWriter

RED, BLUE, GREEN, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (0, 160, 0), (255, 255, 255), (0, 0, 0)
OPENING, MOVE, FLIP, REMOVAL, DISCARD = range(2, 7)

ON_SCREEN = """([x, y]) => {
    const map = document.getElementById("map");
    const { left, top, width } = map.getBoundingClientRect();
    const [[west, east], [, north]] = [map.layout.xaxis.range, map.layout.yaxis.range];
    return [left + ((x - west) * width) / (east - west), top + ((y + north) * width) / (east - west)];
}"""
SHOWS = f"""([layer, point, wanted]) => {{
    const canvas = document.querySelector(`#map > .${{layer}}`);
    const [[x, y], {{ left, top }}] = [({ON_SCREEN})(point), canvas.getBoundingClientRect()];
    const probe = new OffscreenCanvas(1, 1).getContext("2d");
    probe.drawImage(canvas, Math.round((left - x) * devicePixelRatio), Math.round((top - y) * devicePixelRatio));
    const found = probe.getImageData(0, 0, 1, 1).data;
    return wanted ? found[3] > 0 && wanted.every((value, index) => Math.abs(found[index] - value) < 40) : !found[3];
}}"""


@pytest.fixture(scope="module")
def archive(live_server):
    """Two boards side by side, the second upside down. Each is green, with a black corner and a fine white line."""
    board = Painting.new("RGB", (1200, 900), GREEN)
    board.paste(BLACK, (0, 0, 100, 100))
    board.paste(WHITE, (600, 0, 602, 900))
    sign = Painting.new("RGB", (320, 320), BLACK)
    sign.paste(WHITE, (158, 0, 162, 320))
    plain = [Painting.new("RGB", (60, 60), colour) for colour in (RED, BLUE)]
    rasters = [encode(one) for one in (board, sign, *plain)]
    ground, lined, red, blue = (raster.name for raster in rasters)
    boards = [Layer(0, 0, 1200, 900, ground), Layer(1200, 0, 1200, 900, ground, upside_down=True)]
    charts = [Surface(f"Chart number {number}", 600, 400) for number in range(1, 13)]
    faces = {
        "tank": Face("Tank", [Image(60, 60, red)]),
        "gun": Face("Gun", [Image(60, 60, red)]),
        "crew": Face("Crew <b>", [Image(60, 60, blue)]),
        "bridge": Face("Bridge", [Image(120, 20, red, x=40)], angle=90),
        "scout": Face("Scout"),
        "sign": Face("Sign", [Image(30, 30, lined)]),
    }
    spots = {
        "tank": Spot("Field", 400, 400, order=1),
        "gun": Spot("Field", 800, 400, "Ford", order=2),
        "crew": Spot("Field", 800, 400, "Ford", height=1, order=2),
        "bridge": Spot("Field", 600, 450, order=3),
        "scout": Spot("Field", 400, 600, order=4),
        "sign": Spot("Field", 550, 560),
    }
    field = Surface("Field", 2400, 900, boards, stack_step=(20, -20))
    writer = LogWriter.create(played_elsewhere("A skirmish"))
    writer.note(LogOpened(file="one", change=Change([*charts, field], faces, spots)))
    for change in (
        Change(spots={"tank": Spot("Field", 500, 300, order=5)}),
        Change(faces={"tank": Face("Tank, hit", [Image(60, 60, blue)])}),
        Change(removed=["scout"]),
        Change(faces={"card": Face("Card")}, spots={"card": Spot("Chart number 12", 100, 100)}),
    ):
        writer.note(Acted(player="Ann", change=change))
    pictures = {raster.name: raster.content for raster in rasters}
    archive = Archive("skirmish", writer.entries, pictures=pictures)
    with closing(SqliteStore(live_server.database)) as store:
        import_archive(store, archive)
    return archive


def visit(page, position, address="/games/skirmish"):
    page.goto(f"{address}?at={position}")
    page.wait_for_selector("#tab-journal")
    page.wait_for_selector("#table:not([aria-busy=true]) #map .main-svg", state="attached")


def assert_shows(page, point, colour, layer="pieces"):
    page.wait_for_function(SHOWS, arg=[layer, point, colour])


def click(page, point):
    page.mouse.click(*page.evaluate(ON_SCREEN, point))


def shapes(page):
    return set(read(page, "() => (document.getElementById('map').layout.shapes ?? []).map(({ name }) => name)"))


def shown_tab(page):
    return page.locator("#surfaces [aria-selected=true]")


def test_boards_and_counters_are_painted_where_they_lie(page, archive):
    visit(page, OPENING)
    expect(shown_tab(page)).to_have_text("Field")
    assert_shows(page, (778, 422), RED)  # The gun shows from under its crew, who lie up and to the right.
    assert_shows(page, (810, 390), BLUE)
    assert_shows(page, (600, 540), RED)  # The bridge's offset turns with it.
    assert_shows(page, (680, 450), None)
    page.click("#zoom-all")
    for point, colour in {(50, 50): BLACK, (1250, 50): GREEN, (2350, 850): BLACK}.items():
        assert_shows(page, point, colour, "ground")


def test_zooming_in_reaches_the_full_resolution_of_a_dense_screen(chromium, live_server, archive):
    with chromium.new_context(base_url=live_server.url, device_scale_factor=2) as context:
        page = context.new_page()
        visit(page, OPENING)
        assert (
            page.evaluate("() => { const one = document.querySelector('.ground'); return one.width / one.clientWidth }")
            == 2
        )
        assert_shows(page, (542, 560), BLACK)  # From afar, the sign is decoded too small to hold its white line.
        for _ in range(4):
            page.click("#zoom-in")
        assert_shows(page, (550, 560), WHITE)
        assert_shows(page, (601, 500), WHITE, "ground")
        assert_shows(page, (604, 500), GREEN, "ground")


def test_a_step_shows_what_it_did_and_the_map_follows(page, archive):
    visit(page, OPENING)
    assert_shows(page, (400, 400), RED)
    page.keyboard.press("ArrowRight")
    assert_shows(page, (400, 400), None)
    assert_shows(page, (500, 300), RED)
    assert shapes(page) == {"lit", "move"}
    page.keyboard.press("ArrowRight")
    assert_shows(page, (500, 300), BLUE)
    assert shapes(page) == {"lit"}
    page.keyboard.press("ArrowRight")
    assert shapes(page) == {"removed"}
    page.keyboard.press("ArrowRight")
    expect(shown_tab(page)).to_have_text("Chart number 12")
    page.keyboard.press("ArrowLeft")
    expect(shown_tab(page)).to_have_text("Field")


def test_a_stack_opens_on_a_click_and_by_keyboard(page, archive):
    visit(page, OPENING)
    assert_shows(page, (778, 422), RED)
    click(page, (778, 422))
    expect(page.locator("#inspector.held h2")).to_have_text("Ford")
    expect(page.locator("#inspector li")).to_have_text(["Crew <b>", "Gun"])
    page.click("#inspector .close")
    page.focus("#map")
    for key in ("ArrowRight", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#details h2")).to_have_text("Gun")


def test_a_picked_piece_shows_its_trail_so_far(page, archive):
    visit(page, MOVE)
    assert_shows(page, (500, 300), RED)
    click(page, (500, 300))
    trail = "() => document.getElementById('map').data.filter(({ name }) => name === 'trail').map(({ x }) => x)"
    assert read(page, trail) == [[400, 500]]
    page.click("#back")
    assert read(page, trail) == [[400]]


def test_drawings_views_and_turns_are_kept_and_shown_again(page, archive):
    visit(page, OPENING)
    page.click("#tab-notes")
    with page.expect_navigation(url=lambda url: "skirmish" not in url):
        press(page, "Annotate my own copy")
    page.click("#tab-notes")
    press(page.locator("#writer"), "Draw")
    assert_shows(page, (400, 400), RED)
    for point in ((410, 410), (700, 300), (500, 500), (503, 503)):
        click(page, point)
    save(page)
    add(page, "Begin a turn here", "The turn’s name", "Dawn")
    expect(page.locator("#turn")).to_have_text("Dawn")
    page.click("#surfaces >> text=Chart number 3")
    add(page, "Put this view in the report", "Caption", "The chart")
    expect(entry(page, "view")).to_be_visible()

    ask = "async () => (await import('/static/core/api.js')).gameRequest('/commentary')"
    kept = {remark["kind"]: remark["data"] for remark in read(page, ask)["remarks"]}
    [arrow], [highlight] = kept["drawing"]["arrows"], kept["drawing"]["highlights"]
    assert arrow["path"][0] == {"surface": "Field", "x": 400, "y": 400}
    assert (arrow["path"][1]["x"], highlight["area"]["y"]) == pytest.approx((700, 500), abs=3)
    assert {corner["surface"] for corner in kept["view"]["areas"]} == {"Chart number 3"}
    page.reload()
    page.click("#tab-notes")
    expect(entry(page, "view")).to_be_visible()
    assert {"overlay", "highlight"} <= shapes(page)
    entry(page, "view").locator("a").click()
    expect(shown_tab(page)).to_have_text("Chart number 3")


def test_the_one_file_replay_works_on_a_phone(page, archive, tmp_path):
    file = tmp_path / "replay.html"
    file.write_text(offline_page(archive), "utf-8")
    page.set_viewport_size({"width": 360, "height": 740})
    visit(page, MOVE, file.as_uri())
    assert_shows(page, (500, 300), RED)
    assert_shows(page, (500, 400), GREEN, "ground")
    expect(page.locator("#surfaces button")).to_have_count(13)
    expect(shown_tab(page)).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

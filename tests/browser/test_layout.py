"""The map comes first: it has half the window, nothing lies over it, and its names and key can be trusted."""

import re
from itertools import pairwise
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.support.clicks import click_piece
from tests.browser.support.reading import read, visit, wait_for_map
from tests.browser.support.seated import LiveGame
from tests.support.paths import EXAMPLES

SHARE = """() => {
    const { left, top, right, bottom } = document.getElementById("map").getBoundingClientRect();
    return ((Math.min(right, innerWidth) - left) * (Math.min(bottom, innerHeight) - top)) / innerWidth / innerHeight;
}"""
OVER_THE_MAP = """() => {
    const map = document.getElementById("map");
    const box = map.getBoundingClientRect();
    const over = ({ left, top, right, bottom }) =>
        left < box.right - 1 && right > box.left + 1 && top < box.bottom - 1 && bottom > box.top + 1;
    const parts = document.querySelectorAll("#bar *, #inspector, #key, #left, #right, #play");
    return [...parts].filter((one) => over(one.getBoundingClientRect())).map((one) => one.id);
}"""
# Each name and number as lettered, and for a name in view the area that the map finds under its middle.
NAMES = """() => {
    const map = document.getElementById("map");
    const box = map.getBoundingClientRect();
    const [[west, east], [, north]] = [map.layout.xaxis.range, map.layout.yaxis.range];
    const scale = box.width / (east - west);
    const under = (x, y) => {
        const [clientX, clientY] = [box.left + (x - west) * scale, box.top + (north - y) * scale];
        if (!map.contains(document.elementFromPoint(clientX, clientY))) return null;
        map.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
        return map.dataset.piece ? null : map.dataset.area;
    };
    return map.data.filter(({ mode }) => mode === "text").flatMap(({ name, x, y, text, ids }) => {
        const found = (n) => (name.endsWith("numbers") ? null : under(x[n], y[n]));
        return ids.map((id, n) => ({ id, text: text[n], at: [x[n], y[n]], under: found(n) }));
    });
}"""
COUNTERS = """() => {
    const { images, xaxis, yaxis, width } = document.getElementById("map").layout;
    const within = (value, { range: [least, most] }) => least < value && value < most;
    const scale = width / (xaxis.range[1] - xaxis.range[0]);
    return images.filter(({ name }) => name).map(({ name, source, x, y, sizex }) =>
        ({ name, source, pixels: sizex * scale, seen: within(x, xaxis) && within(y, yaxis) }));
}"""


@pytest.fixture
def sandbox(page, examples):
    def sandbox(example, at):
        post = page.context.request.post
        if example in examples:
            game = examples[example].id
        else:
            game = post("/api/v1/imports", data=(EXAMPLES / f"{example}.txt").read_bytes()).json()["id"]
        return LiveGame(page, made=post(f"/api/v1/games/{game}/forks", data={"at": at}).json())

    return sandbox


def winds_round(ring, x, y):
    """The winding number, where the page counts crossings."""
    sides = ((y1, y2, (x2 - x1) * (y - y1) - (x - x1) * (y2 - y1)) for (x1, y1), (x2, y2) in pairwise(ring))
    return sum((y1 <= y < y2 and side > 0) - (y2 <= y < y1 and side < 0) for y1, y2, side in sides)


def ground_at(areas, point):
    """An island is drawn after its seas."""
    return next((one["id"] for one in reversed(areas) if any(winds_round(r, *point) for r in one["outline"])), None)


def lettered(page, areas):
    """Checks every name, and gives the ids of the areas that have one."""
    names, labels = read(page, NAMES), {area["id"]: area["title"] for area in areas}
    assert [name for name in names if ground_at(areas, name["at"]) != name["id"]] == []
    assert [name for name in names if name["under"] not in (None, name["id"])] == []
    assert all(name["text"].replace("<br>", " ") in labels[name["id"]] for name in names)
    return {name["id"] for name in names}


def card_of(source):
    """A counter's corners and colour."""
    return re.search(r'<rect x="4" y="4"[^>]* rx="(\d+)" fill="(#\w+)"', unquote(source)).groups()


@pytest.mark.parametrize(
    ("example", "at"),
    [("bots", 430), ("korean-war", 250), ("ocs-korea", 150), ("pacific-storm", 250), ("red-beach-one", 250)],
)
def test_a_players_map_has_half_the_window_and_true_names_and_key(page, sandbox, example, at):
    game = sandbox(example, at)
    game.sit(page, next(iter(game.links)))
    wait_for_map(page)
    document = game.ask("/replay")
    assert page.evaluate(SHARE) >= 0.5
    if document["table_side"]:
        expect(page.locator("#sheets summary").first).to_be_in_viewport()

    page.click("#zoom-all")
    page.click("#show-key")
    counters = read(page, COUNTERS)
    keyed = page.locator("#legend .counter:visible").evaluate_all("(all) => all.map((one) => one.src)")
    blanks = {card_of(source) for source in keyed if "<text" not in unquote(source)}
    assert counters
    assert {card_of(one["source"]) for one in counters} <= blanks

    areas = document["board"]["areas"]
    named = lettered(page, areas)
    expect(page.locator("#inspector")).to_be_visible()
    assert page.evaluate(OVER_THE_MAP) == []
    for _ in range(2):
        page.evaluate("[1, 2].forEach(() => document.getElementById('zoom-in').click())")
        named |= lettered(page, areas)
        if len(named) == len(areas):
            break
    assert named == {area["id"] for area in areas}


def test_on_a_phone_the_action_can_be_read_and_what_a_tap_opens_is_on_the_screen(page, examples):
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, examples["bots"], "?at=430")
    for _ in range(3):
        seen = [one for one in read(page, COUNTERS) if one["seen"]]
        assert seen
        assert min(one["pixels"] for one in seen) >= 28
        page.keyboard.press("c")
    click_piece(page, next(one["name"] for one in read(page, COUNTERS) if one["seen"]))
    expect(page.locator("#details .picked")).to_be_in_viewport(ratio=1)
    expect(page.locator("#map")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.set_viewport_size({"width": 1366, "height": 768})
    assert page.evaluate(SHARE) >= 0.5

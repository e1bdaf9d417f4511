"""Refereed games on their owner's map, in the page."""

from playwright.sync_api import expect

from tests.browser.play.test_disputes import elsewhere
from tests.browser.support.clicks import click_area, click_piece
from tests.browser.support.seated import LiveGame, type_order
from tests.support.owners_map import TOWNS, choices, matched, scan
from tests.support.pictures import BLUE, YELLOW, near

ON_SCREEN = """([x, y]) => {
    const map = document.getElementById("map");
    const box = map.getBoundingClientRect();
    const [[west, east], [, north]] = [map.layout.xaxis.range, map.layout.yaxis.range];
    const scale = box.width / (east - west);
    return [box.left + (x - west) * scale, box.top + (north + y) * scale];
}"""
GROUND = """async ([x, y]) => {
    await (await ownModule("core/pictures.js")).picturesSettled();
    await new Promise((painted) => setTimeout(painted, 100));
    const canvas = document.querySelector("#map canvas.ground");
    const box = canvas.getBoundingClientRect();
    const probe = new OffscreenCanvas(1, 1).getContext("2d");
    probe.drawImage(canvas, Math.round(box.left - x), Math.round(box.top - y));
    return [...probe.getImageData(0, 0, 1, 1).data];
}"""


def created(page, game, **more):
    files = {"name": "scan.png", "mimeType": "image/png", "buffer": scan()}
    made = page.context.request.post("/api/v1/tables", multipart={"choices": choices(game, **more), "files": files})
    assert made.ok, made.text()
    return LiveGame(page, made=made.json())


def test_a_counter_is_dragged_on_the_map_while_the_referee_keeps_its_own_pieces(page):
    game = created(page, "ocs-korea", counters=[{"name": "X Corps", "side": "UN", "at": "0505"}])
    game.sit(page, "UN")
    page.click("#zoom-all")
    page.mouse.move(*page.evaluate(ON_SCREEN, [240, 302]))
    page.mouse.down()
    page.mouse.move(*page.evaluate(ON_SCREEN, [445, 250]), steps=4)
    page.mouse.up()
    expect(page.locator("#event")).to_contain_text("moves X Corps from 0505 to 0904")
    assert game.ask("")["pieces"]["X Corps"]["at"] == "0904"

    click_piece(page, "HQ-1")
    expect(page.locator("#details")).to_contain_text("Intervention Box")
    type_order(page, "end")
    expect(page.locator("#play")).not_to_contain_text("Your turn: The United Nations")


def test_corees_zones_are_picked_over_the_scan(page):
    game = created(page, "coree1950", maps=[matched(page.context.request.get("/api/v1/catalogue").json())])
    page.goto(game.links["spectator"])
    click_area(page, "57")
    expect(page.locator("#details")).to_contain_text("Seoul")
    x, y = TOWNS["Seoul"]
    assert near(page.evaluate(GROUND, page.evaluate(ON_SCREEN, [x, y + 30])), BLUE)
    assert near(page.evaluate(GROUND, page.evaluate(ON_SCREEN, TOWNS["Pusan"])), YELLOW)


def test_a_chinese_piece_that_may_move_is_dragged_from_the_schematic_onto_the_map(page):
    game = created(page, "ocs-korea")
    elsewhere(game, "UN", "end")
    elsewhere(game, "COM", "roll 6 4", "protect Antung, Chian")
    elsewhere(game, "UN", "near 0", "roll 3")
    game.sit(page, "COM")
    page.click("#zoom-all")
    shelf = page.get_by_role("group", name="From the schematic")
    shelf.get_by_role("button", name="Inf-2a").hover()
    assert not shelf.get_by_role("button", name="HQ").count()  # Two are pinned, and the rest are in the box.
    page.mouse.down()
    page.mouse.move(*page.evaluate(ON_SCREEN, [445, 250]), steps=4)
    page.mouse.up()
    expect(shelf.get_by_role("button", name="Inf-2a")).to_have_count(0)
    assert game.ask("")["pieces"]["Inf-2a"]["at"] == "0904"

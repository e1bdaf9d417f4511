"""The figures are those of the rulebook's worked example, and of its printed combat table."""

import re

import pytest
from playwright.sync_api import expect

from replay.log.codec import ruling_of
from replay.projection.fold import WholeLog, match_at
from tests.browser.support.clicks import click_area, click_piece

FIRST_COMBAT, OVERRUN = 11, 16


def working_at(archive, position):
    return match_at(WholeLog(archive.entries), position).presenter.working(ruling_of(archive.entries[position - 1]))


def test_an_overrun_has_no_table_and_no_chances(examples):
    working = working_at(examples["rulebook"], OVERRUN)
    assert (working.cell, working.chances, working.closing[-1].value) == (None, {}, "DE")


def test_every_combats_cell_holds_the_result_that_was_recorded(examples):
    entries = examples["bots"].entries
    presenter = match_at(WholeLog(entries), 1).presenter
    rolled = [entry for entry in entries if entry.type == "fought" and not entry.data["overrun"]]
    assert len(rolled) > 20
    for entry in rolled:
        working = presenter.working(ruling_of(entry))
        table = presenter.board().tables[working.cell.table]
        row = table.cells[table.rows.index(working.cell.row)]
        assert row[table.columns.index(working.cell.column)] == entry.data["result"]
        assert sum(working.chances.values()) == working.out_of == 6


def test_a_line_is_broken_just_when_its_piece_is_isolated_and_only_by_the_enemy(examples):
    log, cuts = WholeLog(examples["bots"].entries), 0
    for position in range(100, len(log.log), 300):
        match = match_at(log, position)
        scene, counters = match.presenter.scene(match.state), match.presenter.board().counters
        pieces = scene.summary.pieces
        broken = {name: line for name, line in scene.supply.items() if not line.holds}
        assert set(broken) == {name for name, piece in pieces.items() if "isolated" in piece.marks}
        assert all(line.path[0] == pieces[name].at for name, line in scene.supply.items())
        for name, line in broken.items():
            enemy = {piece.at for other, piece in pieces.items() if counters[other].seat != counters[name].seat}
            assert set(line.cut_at) <= enemy
            cuts += len(line.cut_at)
    assert cuts


@pytest.fixture
def combat(page, examples):
    page.goto(f"/games/{examples['rulebook'].id}?at={FIRST_COMBAT}")
    page.wait_for_selector("#event .card")
    return page


def test_a_combats_card_shows_its_working_and_stays_for_its_consequences(combat):
    card = combat.locator("#event .card:has(.grid)")
    expect(card.locator(".figure .label")).to_have_text(["Attack", "Defence", "Ratio", "Column", "Result"])
    expect(card.locator("td.lit")).to_have_text("RE")
    expect(card.locator("th.on[scope=row]")).to_have_text("2")

    terrain = card.locator(".shift", has=combat.get_by_text("Terrain", exact=True))
    drawn = "JSON.stringify([map.layout.images, map.layout.shapes, map.layout.annotations, map.data])"
    unlit = combat.evaluate(drawn)
    terrain.locator("button.rule-number").hover()
    expect(terrain.get_by_role("tooltip")).to_contain_text(re.compile("terrain", re.IGNORECASE))
    combat.wait_for_function(f"unlit => {drawn} !== unlit", arg=unlit)

    card.get_by_text("Reconstructed values").click()
    for _ in range(3):
        combat.click("#forward")
    expect(combat.locator("#slider")).to_have_value("14")
    expect(card.locator("details[open]")).to_have_count(1)
    expect(card.locator("h3 a")).to_have_attribute("href", f"?at={FIRST_COMBAT}")
    combat.click("#forward")
    expect(card).to_have_count(0)


def test_a_counter_and_an_area_tell_their_stories_without_a_request(combat):
    asked = []
    combat.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    click_piece(combat, "US-7")
    expect(combat.locator("#details .supply")).to_contain_text("Line of communication")
    combat.locator("#details .history a", has_text="US-7 moves").click()
    expect(combat.locator("#slider")).to_have_value("3")
    click_area(combat, "54")
    expect(combat.locator("#details h2")).to_contain_text("(54)")
    expect(combat.locator("#details .history [data-kind=combat]")).to_have_count(2)
    assert asked == []


def test_a_click_on_a_chart_seeks_and_moves_only_its_cursor(combat):
    combat.get_by_role("tab", name="Charts").click()
    expect(combat.locator("#charts h3")).to_have_text(["Victory points", "Strength in the field", "Zones held"])
    lines = combat.locator("#charts .chart").first.locator(".js-line")
    expect(lines).to_have_count(2)
    assert len(set(lines.evaluate_all("lines => lines.map(line => line.style.strokeDasharray)"))) == 2
    combat.evaluate("""() => {
        const react = Plotly.react;
        window.redrawn = 0;
        Plotly.react = (graph, ...rest) => ((redrawn += Boolean(graph.closest("#charts"))), react(graph, ...rest));
    }""")
    track = combat.locator(".chart-track").first
    track.click(position={"x": track.bounding_box()["width"] - 2, "y": 20})
    expect(combat.locator("#slider")).to_have_value("25")
    expect(track.locator("i")).to_have_attribute("style", "left: 100%;")
    assert combat.evaluate("redrawn") == 0

import msgspec
import pytest
from playwright.sync_api import expect

from replay.export.formats import export
from replay.log.archive import Archive
from replay.viewer.assets import plotly_js

MARKUP = "</script><!--<script><img src=x onerror=alert(1)> </body>"
LOOK = """() => JSON.stringify([
    ...["event", "clock", "standing"].map(id => document.getElementById(id).textContent),
    map.layout.images, map.layout.shapes, map.data.map(({ x, y }) => [x, y]),
])"""
SETTLED = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def whole_game(examples, tmp_path_factory):
    note = msgspec.structs.replace(
        examples["rulebook"].commentary[1], comment=1, at=700, data={"text": MARKUP, "mark": ""}
    )
    path = tmp_path_factory.mktemp("offline") / "game.html"
    path.write_bytes(export(Archive.of(examples["bots"].entries, [note]), "replay").content)
    return path


@pytest.mark.slow
def test_a_whole_game_is_at_most_two_megabytes_larger_than_plotly(whole_game):
    assert 0 < whole_game.stat().st_size - plotly_js().stat().st_size <= 2_000_000


@pytest.mark.slow
def test_the_file_works_with_no_network_and_a_position_looks_the_same_by_any_route(page, whole_game):
    def look(position):
        expect(page.locator("#slider")).to_have_value(str(position))
        page.evaluate(SETTLED)
        return page.evaluate(LOOK)

    asked = []
    page.route(lambda url: not url.startswith("file:"), lambda route: (asked.append(route.request.url), route.abort()))
    page.goto(f"{whole_game.as_uri()}?at=700")
    linked = look(700)
    expect(page.locator("#event .note")).to_contain_text(MARKUP)
    assert "default-src 'none'" in page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")

    page.keyboard.press("Home")
    assert look(1) != linked
    for key in ["ArrowDown"] * 6 + ["ArrowRight"] * 6 + ["End", "ArrowUp"]:
        page.keyboard.press(key)
    page.locator("#slider").fill("700")
    assert look(700) == linked

    page.goto("about:blank")
    page.goto(f"{whole_game.as_uri()}#at=701")
    look(701)
    page.keyboard.press("ArrowLeft")
    assert look(700) == linked
    assert asked == []

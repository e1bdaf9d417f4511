import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.support.clicks import click_area, click_piece
from tests.browser.support.reading import assert_at, read, visit, wait_for_map
from tests.browser.support.seated import LiveGame

MARKUP = "<img src=x onerror=alert(1)> [go](javascript:alert(1))"
BLUE = "#1f6fe0"
PICTURE_SHOWN = "() => document.querySelector('#event img')?.naturalWidth === 1600"
PAINTED = "() => [...document.querySelectorAll('#map image')].map((image) => unescape(image.href.baseVal)).join()"
DRAWN = "() => document.getElementById('map').layout.shapes.filter(({ name }) => name === 'overlay')"


@pytest.fixture
def game(page):
    return LiveGame(page, scenario="1")


@pytest.fixture
def photo(tmp_path):
    """Larger than a picture is kept, so the page scales it down."""
    path = tmp_path / "table.png"
    Image.new("RGB", (2400, 1200), "olive").save(path)
    return path


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def save(page):
    press(page.locator("#writer"), "Save")
    expect(page.locator("#writer .said")).to_have_text("Saved.")


def add(page, kind, label, words):
    press(page.locator("#writer"), kind)
    page.locator("#writer").get_by_label(label, exact=True).fill(words)
    save(page)


def entry(page, kind):
    return page.locator(f"#remarks > [data-kind={kind}]")


def kept_in(game):
    return {remark["kind"]: remark["data"] for remark in game.ask("/commentary")["remarks"]}


def test_a_player_writes_every_kind_of_entry_and_edits_and_withdraws_them(page, game, photo, tmp_path):
    game.sit(page, "NO")
    here = game.ask("/orders")["position"]

    page.keyboard.press("a")
    page.keyboard.insert_text(f"A **bold** start. {MARKUP}\n\n- [Seoul](https://example.org/seoul)")
    page.get_by_label("!? Interesting").check()
    page.keyboard.press("Control+Enter")
    expect(page.locator("#event .note strong")).to_have_text("bold")
    expect(page.locator("#event .note")).to_contain_text(MARKUP)
    expect(page.locator("#event .note :is(a, img)")).to_have_attribute("href", "https://example.org/seoul")
    expect(page.locator(f"#log [data-at='{here}'] .mark")).to_have_text("!?")
    expect(page.locator("#marks [data-mark=note]")).to_have_text("!?")

    press(page.locator("#writer"), "Draw")
    page.get_by_label("Blue").check()
    click_piece(page, "NK-105")
    for area in ("58", "57", "57"):
        click_area(page, area)
    press(page.locator("#palette"), "Save")
    expect(entry(page, "drawing")).to_contain_text("1 arrow and 1 highlight")
    assert [shape["fillcolor"] for shape in read(page, DRAWN)] == [BLUE]
    assert BLUE in page.evaluate(PAINTED)
    expect(page.get_by_role("button", name="Commit")).to_have_count(0)

    press(page.locator("#writer"), "Picture")
    page.get_by_label("A PNG, JPEG or WebP").set_input_files(photo)
    add(page, "Picture", "Caption", "Our table")
    page.wait_for_function(PICTURE_SHOWN)
    page.click("#zoom-in")
    add(page, "Put this view in the report", "Caption", "The border")
    add(page, "Bookmark", "Label", "The eve")
    for kind in ("Title", "Introduction", "Conclusion"):
        add(page, kind, f"The report’s {kind.lower()}", f"My {kind}")

    written = kept_in(game)
    for kind in ("picture", "view"):
        press(entry(page, kind), "Edit")
        page.get_by_label("Caption").fill("At dawn")
        save(page)
        expect(entry(page, kind)).to_contain_text("At dawn")
    press(entry(page, "note"), "Withdraw")
    press(entry(page, "note"), "Yes, withdraw")
    expect(entry(page, "note")).to_have_count(0)

    kept = kept_in(game)
    assert list(kept) == ["drawing", "picture", "view", "bookmark", "title", "introduction", "conclusion"]
    assert kept["drawing"] == {
        "arrows": [{"path": ["52", "58"], "colour": "blue"}],
        "highlights": [{"area": "57", "colour": "blue"}],
        "caption": "",
    }
    assert kept["view"] == written["view"] | {"caption": "At dawn"}
    assert "58" in kept["view"]["areas"]
    assert "1" not in kept["view"]["areas"]
    assert game.orders_given() == []

    file = tmp_path / "game.html"
    headers = {"Authorization": f"Bearer {game.tokens['spectator']}"}
    file.write_bytes(game.request.get(f"{game.url}/export?format=replay", headers=headers).body())
    page.goto(f"{file.as_uri()}?at=1")
    page.click("#tab-notes")
    assert read(page, DRAWN) == []
    entry(page, "bookmark").get_by_role("link").click()
    assert_at(page, here)
    page.wait_for_function(PICTURE_SHOWN)
    assert [shape["fillcolor"] for shape in read(page, DRAWN)] == [BLUE]
    expect(page.locator("#notes .action")).to_have_count(0)


def test_the_other_seat_gets_a_public_note_without_a_reload_and_never_a_private_one(page, browser, game):
    with browser.new_page() as other:
        game.sit(other, "SU")
        other.click("#tab-notes")
        game.sit(page, "NO")
        page.click("#tab-notes")
        page.get_by_label("Private until the game ends").check()
        add(page, "Note", "Your note", "I shall feint")
        expect(page.get_by_label("Private until the game ends")).to_be_checked()
        page.get_by_label("Private until the game ends").uncheck()
        add(page, "Note", "Your note", "Good luck")
        expect(entry(page, "note").locator("cite")).to_have_text(["NO · private", "NO"])

        expect(entry(other, "note")).to_contain_text(["Good luck"])
        assert "feint" not in other.content()
        expect(other.locator("#remarks button")).to_have_count(0)


def test_a_visitor_on_a_phone_draws_by_keyboard_in_a_copy_of_their_own(page, examples):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, examples["rulebook"], "?at=11")
    page.click("#tab-notes")
    press(page, "Annotate my own copy")
    page.wait_for_selector("#writer form", state="attached")
    wait_for_map(page)
    assert examples["rulebook"].id not in page.url
    assert_at(page, 11)

    page.keyboard.press("d")
    for key in ("Enter", "ArrowDown", "Enter", "Control+Enter"):
        page.keyboard.press(key)
    expect(entry(page, "drawing")).to_contain_text("1 arrow")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_an_uploaded_note_is_marked_unproved_and_a_note_keeps_its_layout(page):
    game = LiveGame.resumed(page, "Game: coree1950\nScenario: 1\n[play]\nNO attack 52 58 {Said by anyone}")
    game.sit(page, "NO")
    page.click("#tab-notes")
    add(page, "Note", "Your note", "Said by me")
    expect(entry(page, "note").filter(has_text="anyone")).to_contain_text("unproved")
    expect(entry(page, "note").filter(has_text="Said by me").locator("cite")).to_have_text("NO")

    add(
        page, "Note", "Your note", "Losses:\nNorth 2\n\n- East\n  - coast road\n\n| Side | Lost |\n|-|-|\n| South | 1 |"
    )
    laid_out = entry(page, "note").filter(has_text="Losses")
    expect(laid_out.locator("p br")).to_have_count(1)
    expect(laid_out.locator("ul ul li")).to_have_text("coast road")
    expect(laid_out.locator("td")).to_have_text(["South", "1"])

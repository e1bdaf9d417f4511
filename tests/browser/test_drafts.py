"""Typed words outlive a reload, a lost answer and another tab."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.support.clicks import click_area
from tests.browser.support.reading import wait_for_map
from tests.browser.support.seated import LiveGame
from tests.browser.test_notes import add, entry, kept_in, press, save

PRIVATE = "Private until the game ends"


@pytest.fixture
def game(page):
    game = LiveGame(page, scenario="1")
    game.sit(page, "NO")
    page.click("#tab-notes")
    return game


def reload(page, tab="notes"):
    page.reload()
    wait_for_map(page)
    page.click(f"#tab-{tab}")


def written(game):
    return [remark["data"]["text"] for remark in game.ask("/commentary", "NO")["remarks"]]


def write_elsewhere(game, kind, text, **fields):
    body = {"kind": kind, "data": {"text": text}, **fields}
    return game.ask("/commentary", "NO", method="POST", data=body)["number"]


def take_failed_requests(console):
    console[:] = [line for line in console if "Failed to load resource" not in line]


def test_an_unsaved_entry_of_any_kind_outlives_a_reload_and_keeps_its_position(page, game, tmp_path):
    writer, here = page.locator("#writer"), game.ask("")["position"]
    Image.new("RGB", (40, 20), "olive").save(tmp_path / "table.png")
    page.get_by_label("Your note").fill("Half a thought")
    page.get_by_label("!? Interesting").check()
    press(writer, "Picture")
    page.get_by_label("A PNG, JPEG or WebP").set_input_files(tmp_path / "table.png")
    for kind, label in {"Bookmark": "Label", "Title": "The report’s title", "Put this view": "Caption"}.items():
        writer.get_by_role("button", name=kind).click()
        writer.get_by_label(label).fill(f"My {label}")
    press(writer, "Draw")
    for area in ("57", "57"):
        click_area(page, area)
    game.ask("/commands", "NO", method="POST", data={"order": "attack 52 58", "expected": here})

    reload(page)
    page.keyboard.press("End")
    expect(writer).to_contain_text("This has not been saved yet.")
    for kind in ("Draw", "Note", "Picture", "Bookmark", "Title", "Put this view in the report"):
        press(writer, kind)
        save(page)

    kept = kept_in(game)
    assert kept["note"] == {"text": "Half a thought", "mark": "!?"}
    assert kept["drawing"]["highlights"] == [{"area": "57", "colour": "red"}]
    assert (kept["bookmark"]["label"], kept["view"]["caption"]) == ("My Label", "My Caption")
    assert (kept["title"]["text"], kept["picture"]["media_type"]) == ("My The report’s title", "image/png")
    assert {remark["at"] for remark in game.ask("/commentary")["remarks"] if remark["kind"] != "title"} == {here}
    reload(page)
    expect(page.get_by_label("Your note")).to_have_value("")


def test_the_private_box_keeps_its_tick_and_each_tab_its_own_words(page, browser, game):
    page.get_by_label(PRIVATE).check()
    add(page, "Note", "Your note", "Dear diary")
    reload(page)
    expect(page.get_by_label(PRIVATE)).to_be_checked()

    page.get_by_label("Your note").fill("From the first tab")
    with browser.new_page() as other:
        other.goto(page.url)
        expect(other.get_by_label("Your note")).to_have_value("From the first tab")
        other.click("#tab-notes")
        other.get_by_label("Your note").fill("From the second tab")
    reload(page)
    expect(page.get_by_label("Your note")).to_have_value("From the first tab")


@pytest.mark.parametrize(("kind", "words"), [("note", "Once"), ("note", "Better put"), ("conclusion", "Better put")])
def test_saving_again_after_a_lost_answer_stores_once(page, game, console, kind, words):
    def lose_the_answer(route):
        answer = route.fetch()
        return route.abort() if route.request.method == "POST" else route.fulfill(response=answer)

    text = page.locator("#writer textarea")
    press(page.locator("#writer"), kind.title())
    text.fill("Once")
    page.route("**/commentary", lose_the_answer)
    press(page.locator("#writer"), "Save")
    expect(page.locator("#writer .said")).to_contain_text("did not answer")
    page.unroute("**/commentary")
    assert written(game) == ["Once"]

    reload(page)
    text.fill(words)
    save(page)
    assert written(game) == [words]
    take_failed_requests(console)


def test_a_stale_tab_keeps_its_words_and_replaces_newer_ones_only_when_it_has_shown_them(page, game, console):
    writer, said = page.locator("#writer"), page.locator("#writer .said")
    add(page, "Note", "Your note", "First")
    press(entry(page, "note"), "Edit")
    page.get_by_label("Your note").fill("Mine")
    write_elsewhere(game, "note", "Newer", replaces=1)
    press(writer, "Save")
    expect(said).to_contain_text("Newer")
    expect(page.get_by_label("Your note")).to_have_value("Mine")
    assert written(game) == ["Newer"]
    save(page)

    press(writer, "Title")
    page.get_by_label("The report’s title").fill("My title")
    title = write_elsewhere(game, "title", "Another title")
    press(writer, "Save")
    expect(said).to_contain_text("Another title")
    assert written(game) == ["Mine", "Another title"]

    game.ask(f"/commentary/{title}", "NO", method="DELETE")
    press(writer, "Save")
    expect(said).to_contain_text("withdrawn")
    save(page)
    assert written(game) == ["Mine", "My title"]
    take_failed_requests(console)


def test_a_reworded_paragraph_outlives_the_saving_of_another_and_a_reload(page, game, console):
    page.click("#tab-report")
    first, second = (page.locator("#preview .paragraph").nth(index) for index in (0, 1))
    for item, words in ((first, "One"), (second, "Two")):
        press(item, "Reword")
        item.get_by_label("Your words").fill(words)
    press(first, "Save")
    expect(first).to_contain_text("Reworded")
    expect(second.get_by_label("Your words")).to_have_value("Two")

    reload(page, "report")
    expect(second.get_by_label("Your words")).to_have_value("Two")
    newer = {"kind": "paragraph", "data": {"id": second.get_attribute("aria-label"), "text": "Newer"}}
    game.ask("/commentary", "NO", method="POST", data=newer)
    press(second, "Save")
    expect(page.locator("#report .message")).to_contain_text("Newer")
    assert written(game) == ["One", "Newer"]
    assert "409" in console.pop()
    press(second, "Save")
    expect(second).to_contain_text("Reworded")
    assert written(game) == ["One", "Two"]

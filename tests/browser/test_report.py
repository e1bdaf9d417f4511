"""The Report tab."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from replay.log.archive_file import read_archive
from tests.browser.support.seated import PATIENCE, LiveGame

RECORD = b"Game: coree1950\n[position]\nturn O1\nphase SU combat\n54: NK-27\n59: US-2\n[play]\nSU attack 59 54\n"


@pytest.fixture
def tab(page):
    LiveGame(page).sit(page, "NO")
    page.get_by_role("tab", name="Report").click()
    return page.locator("#report")


def download(tab, name):
    with tab.page.expect_download(timeout=PATIENCE) as started:
        tab.get_by_role("button", name=name, exact=True).click()
    return started.value


def test_a_reworded_paragraph_is_in_the_report_that_the_tab_downloads(tab):
    first = tab.locator("#preview .paragraph").first
    expect(tab.locator("#preview img").first).to_be_attached(timeout=PATIENCE)
    first.get_by_role("button", name="Hide").click()
    expect(first).to_contain_text("Hidden", timeout=PATIENCE)
    first.locator(".words").click(position={"x": 5, "y": 5})
    first.get_by_label("Your words").fill("It rained all June")
    first.get_by_role("button", name="Save").click()
    expect(first).to_contain_text("Reworded", timeout=PATIENCE)

    tab.get_by_label("Format").select_option("bbcode")
    tab.get_by_label("Images' address").fill("https://example.org/aar/")
    bundle = ZipFile(download(tab, "Make the report").path())
    posts = b"".join(bundle.read(name) for name in bundle.namelist() if not name.endswith(".png"))
    assert b"It rained all June" in posts
    assert b"[img]https://example.org/aar/" in posts

    first.get_by_role("button", name="Restore").click()
    expect(first).not_to_contain_text("It rained", timeout=PATIENCE)


def test_a_private_game_can_be_downloaded_as_an_archive(tab):
    saved = download(tab, "Archive")
    assert saved.suggested_filename == f"{read_archive(Path(saved.path()).read_bytes()).id}.jsonl"


def test_a_download_is_a_spectators_until_the_seat_chooses_its_own_view(tab, tmp_path):
    assert "private" not in download(tab, "Replay in one file").suggested_filename
    tab.get_by_label("Point of view").select_option("NO")
    download(tab, "Typed record")
    expect(tab).to_contain_text("Left out of the record")
    saved = download(tab, "Replay in one file")
    assert saved.suggested_filename.endswith("-NO-private.html")
    saved.save_as(file := tmp_path / saved.suggested_filename)
    tab.page.goto(file.as_uri())
    expect(tab.page.locator("#private-view")).to_contain_text("NO's own view")
    expect(tab.page.locator("#private-view")).to_be_visible(timeout=PATIENCE)


def test_an_uploader_signs_a_plan_and_keeps_a_note_private(page):
    made = page.context.request.post("/api/v1/imports?public=true", data=RECORD).json()
    page.goto(f"/games/{made['id']}?at=3#token={made['annotator']}")
    page.click("#tab-notes")
    writer = page.locator("#writer")

    def add(kind, label, words, private=False):
        writer.get_by_role("button", name=kind, exact=True).click()
        writer.get_by_label(label).fill(words)
        if kind != "Your name":
            writer.get_by_label("Private: for you alone").set_checked(private)
        writer.get_by_role("button", name="Save").click()
        expect(page.locator("#remarks")).to_contain_text(words, timeout=PATIENCE)

    add("Your name", "The name that signs", "Ann Lee")
    add("Plan", "Its plan", "Hold Hwachon")
    add("Note", "Your note", "I forgot the river", private=True)
    expect(page.locator("#remarks")).to_contain_text("Ann Lee · private")
    expect(page.locator("#readers")).to_contain_text("Anyone who has this game")
    writer.get_by_text("Go on from another device").click()
    assert writer.get_by_label("Your link").input_value().endswith(made["annotator"])

    page.click("#tab-report")
    preview = page.locator("#preview")
    expect(preview.locator("blockquote").locator(".words, cite")).to_have_text(["Hold Hwachon", "Ann Lee"])
    page.get_by_label("Point of view").select_option("annotator")
    expect(preview).to_contain_text("I forgot the river", timeout=PATIENCE)


def test_an_uploader_edits_in_place_and_publishes_a_draft_with_a_picture(page, tmp_path):
    record = RECORD.replace(b"[position]", b"Annotator: Ann\n[position]") + b"{Now or never.}\n[plan SU] {Go north.}\n"
    made = page.context.request.post("/api/v1/imports", data=record).json()
    page.goto(f"/games/{made['id']}#token={made['annotator']}")
    page.click("#tab-report")
    tab, preview = page.locator("#report"), page.locator("#preview")
    edits = {
        "h4": "Hwachon",
        "h5": "Before the storm",
        ":text('Go north.')": "Go east.",
        ":text('Now or never.')": "Too soon.",
    }
    for old, new in edits.items():
        preview.locator(old).first.click()
        preview.get_by_label("Your words").fill(new)
        preview.get_by_role("button", name="Save").click()
        expect(preview.locator(".words", has_text=new).first).to_be_visible()
        expect(preview.locator("form")).to_have_count(0)
    expect(preview.locator("cite")).to_have_text(["Anonymous"] * 2)

    tab.get_by_label("Format").select_option("draft")
    text = Path(download(tab, "Make the report").path()).read_text()
    assert all(words in text for words in ("# Hwachon\n", "## Before the storm\n", "> Go east.", "> Too soon."))
    (tmp_path / "draft.md").write_text(f"{text}\nIt rained.\n\n![Our table](table.png)\n", "utf-8-sig", newline="\r\n")
    Image.new("RGB", (300, 200), "green").save(tmp_path / "table.png")
    tab.get_by_text("Set an edited draft").click()
    tab.get_by_label("Pictures that it names").set_input_files(tmp_path / "table.png")
    expect(tab).to_contain_text("Using table.png")
    tab.get_by_label("The draft").set_input_files(tmp_path / "draft.md")
    expect(preview.locator("figcaption").last).to_have_text("Our table")
    tab.get_by_label("Format").select_option("html")
    assert "It rained." in Path(download(tab, "Make the report").path()).read_text()

    tab.get_by_role("button", name="Publish", exact=True).click()
    page.goto(tab.get_by_label("The public page").input_value())
    expect(page.locator("h1")).to_have_text("Hwachon")
    expect(page.locator("main")).to_contain_text("It rained.")
    expect(page.get_by_alt_text("Our table")).to_have_js_property("naturalWidth", 300)

"""An uploader's name, private notes and plans, in the Notes tab and the report's preview."""

from playwright.sync_api import expect

from tests.browser.support.seated import PATIENCE

RECORD = b"Game: coree1950\n[position]\nturn O1\nphase SU combat\n54: NK-27\n59: US-2\n[play]\nSU attack 59 54\n"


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
    expect(preview.locator("blockquote")).to_have_text("Hold HwachonAnn Lee", timeout=PATIENCE)
    page.get_by_label("Point of view").select_option("annotator")
    expect(preview).to_contain_text("I forgot the river", timeout=PATIENCE)

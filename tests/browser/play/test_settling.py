"""Settling a dispute from the home page, and from a stored game."""

from playwright.sync_api import expect

STACKS = {
    "Songju (85)": ["NK-4", "NK-105", "NK-12arm", "NK-HQ-I"],
    "Taegu (86)": ["US-1Cav", "US-70/1Cav", "SK-1"],
    "Pusan (96)": ["US-HQ-I", "SK-HQ-I"],
}
QUESTION = "Must SU retreat from Taegu on an RE?"
CLAIMS = {"NO": "at initiative 4 an RE obliges the SU to retreat", "SU": "Taegu is <b>inside</b> the perimeter {#9.6}"}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def piece(page, name):
    return page.get_by_role("group", name=name, exact=True)


def lay_out_taegu(page):
    settings = {"Turn": "A2 (August)", "Phase": "NO combat", "Initiative": "4", "Air": "S1", "NO's OPs": "1"}
    for label, choice in settings.items():
        page.get_by_label(label, exact=True).select_option(label=choice)
    for zone, pieces in STACKS.items():
        page.get_by_label("Put pieces in a zone").select_option(label=zone)
        for name in pieces:
            press(page, name)
    piece(page, "US-1Cav").get_by_label("Fatigued").check()
    piece(page, "SK-1").get_by_label("Side up").select_option("reduced")


def test_the_taegu_retreat_is_settled_with_no_notation(page):
    page.goto("/")
    page.get_by_role("link", name="Settle a dispute").click()
    lay_out_taegu(page)
    piece(page, "NK-4").get_by_label("Real values").fill("strong")
    page.get_by_label("The question").fill(QUESTION)
    for seat, claim in CLAIMS.items():
        page.get_by_label(f"{seat} claims").fill(claim)
    page.reload()
    expect(page.locator("#fault")).to_contain_text("strong")
    piece(page, "NK-4").get_by_label("Real values").fill("14-4")
    press(page, "Attack Taegu (86) from Songju (85), with an OP")
    press(page, "4")
    page.get_by_label("Your table read it as").select_option("gave RE")
    page.get_by_role("button", name="Hold Taegu").click()
    page.get_by_label("The umpire’s verdict").select_option("stand")
    expect(page.locator("#record")).to_contain_text("roll 4 gave RE\nSU hold\nNO challenge")
    expect(page.locator("#record")).to_contain_text("umpire stand for 1")
    record = page.locator("#record").inner_text()

    press(page, "Get the ruling sheet")
    sheet = page.frame_locator("#ruling-sheet iframe").locator("body")
    for words in (QUESTION, *CLAIMS.values(), "is legal under rules", "9.6", "the ruling stands"):
        expect(sheet).to_contain_text(words)
    with page.expect_download() as download:
        press(page, "Save as PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    press(page, "Close")

    page.get_by_role("button", name="Remove SU: Hold").click()
    page.get_by_text("Another order, legal or not").click()
    page.get_by_label("Does what").select_option(label="Retreat")
    page.get_by_label("Unit", exact=True).select_option("SK-1")
    page.get_by_label("To", exact=True).select_option(label="Songju (85)")
    expect(page.get_by_label("Who", exact=True)).to_have_value("SU")
    press(page, "Add this order")
    press(page, "Get the ruling sheet")
    for words in ("rule 8.3 refuses", *CLAIMS.values()):
        expect(sheet).to_contain_text(words)

    game_id = page.request.post("/api/v1/imports", data=record).json()["id"]
    page.goto(f"/games/{game_id}?at=3")
    press(page, "Settle a dispute")
    page.get_by_text("Add the question").click()
    page.get_by_label("The question").fill("Was the OP worth two columns?")
    press(page, "Put it on the sheet")
    expect(sheet).to_contain_text("Was the OP worth two columns?")
    press(page, "Change the position, as a record")
    typed = page.get_by_label("The position as a record")
    typed.fill(typed.input_value().replace("op NO 1", "op NO 0"))
    press(page, "Get the ruling sheet")
    for words in ("Was the OP worth two columns?", "refuses"):
        expect(sheet).to_contain_text(words)

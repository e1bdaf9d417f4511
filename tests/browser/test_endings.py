"""Two pages that stay open across the end of a game."""

from playwright.sync_api import expect

from tests.browser.play.test_disputes import act, elsewhere, heed
from tests.browser.support.seated import LiveGame
from tests.support.paths import ROOT

SHEETS_AND_LOG = "() => [...document.querySelectorAll('#sheets, #log .line')].map((one) => one.textContent)"


def test_a_correction_after_the_end_reaches_both_pages_and_changes_their_victor(page, browser):
    *played, last = (ROOT / "examples/ocs-korea.txt").read_text().strip().splitlines()
    game = LiveGame.resumed(page, "\n".join(played))
    with browser.new_page() as other:
        game.sit(other, "COM")
        game.sit(page, "UN")
        elsewhere(game, *last.split(maxsplit=1))
        for tab in (page, other):
            expect(tab.locator("#play h3")).to_have_text("The game is over")
        beaten = page.locator("#result").inner_text()

        page.click("#tab-disputes")
        remedy = page.locator("#remedy")
        remedy.get_by_text("Propose, with no dispute").click()
        remedy.get_by_label("Remedy").select_option("correct fact")
        remedy.locator("[name^='value:']").select_option("UN")
        remedy.get_by_label("Reason").fill("miscounted")
        act(page, "Propose it")
        heed(other, "awaits your answer")
        expect(other.locator(".proposal").get_by_role("row", name="Result").first).to_contain_text(
            "The United Nations won"
        )
        act(other, "Agree")

        victor = page.locator("#sides li", has=page.get_by_text("UN", exact=True)).locator("span")
        name = victor.evaluate("(side) => side.firstChild.data")
        assert name not in beaten
        for tab in (page, other):
            expect(tab.locator("#result")).to_contain_text(name)


def test_the_end_opens_secrets_and_private_notes_and_later_notes_still_arrive(page, browser):
    def note(text, **fields):
        game.ask("/commentary", "US", method="POST", data={"kind": "note", "at": 2, "data": {"text": text}, **fields})

    game = LiveGame(page, game="pacific-storm", dice="declared")
    with browser.new_page() as other:
        game.sit(other, "US")
        game.sit(page, "PRC")
        elsewhere(game, "PRC", "ready", "draw c4i", "draw spec-ops")
        drawn = elsewhere(game, "US", "ready", "draw rods", "draw bmd")
        note("I hold the rods", private=True)
        expect(page.locator("#position")).to_have_text(f"{drawn} / {drawn}")
        page.keyboard.press("ArrowLeft")
        assert "rods" not in str(page.evaluate(SHEETS_AND_LOG)).lower()

        elsewhere(game, "US", "resign")
        expect(page.locator("#remarks")).to_contain_text("I hold the rods")
        expect(page.locator("#sheets")).to_contain_text("Rods")
        expect(other.locator("#sheets")).to_contain_text("Spec Ops")
        expect(page.get_by_label("Private until the game ends")).to_be_hidden()
        note("Well played")
        expect(page.locator("#remarks")).to_contain_text("Well played")

"""From a ruling's card to a correction and an award, with what each page shows before anyone agrees."""

from playwright.sync_api import expect

from tests.browser.play.test_disputes import act, elsewhere, heed
from tests.browser.support.seated import LiveGame, caught_up


def test_a_combat_is_disputed_from_its_card_and_each_remedy_shows_its_effect(page, browser, console):
    game = LiveGame(page, scenario="1", dice="declared")
    with browser.new_page() as north:
        north.on("pageerror", lambda error: console.append(error.stack))
        game.sit(north, "NO")
        elsewhere(game, "NO", "attack 52 58", "advance none")
        events = game.ask("/events")["events"]
        [combat] = [event["position"] for event in events if (event.get("ruling") or {}).get("kind") == "combat"]
        game.sit(page, "SU")
        page.locator("#slider").fill(str(combat + 1))
        page.get_by_role("button", name=f"Dispute the combat at position {combat}").click()
        page.get_by_label("What is wrong").fill("it scored four points")
        act(page, "Open the dispute")
        assert game.ask("")["disputes"][0]["at"] == combat

        heed(north, "Dispute 1 awaits your answer")
        dispute = north.locator("#dispute-1")
        dispute.get_by_text("Propose a remedy").click()
        dispute.get_by_label("Remedy").select_option("correct")
        dispute.get_by_label("What to correct").select_option(label="Victory points")
        dispute.get_by_label("The side").select_option("SU")
        dispute.get_by_label("What it should be").fill("4")
        expect(dispute.locator(".changes td")).to_have_text(["0", "4"])
        dispute.get_by_label("Reason").fill("so it did")
        act(north, "Propose it")
        expect(page.locator(".proposal .changes td")).to_have_text(["0", "4"])
        act(page, "Agree")
        assert game.ask("")["tracks"]["vp SU"] == 4

        page.get_by_role("button", name="Win by silence…").click()
        page.get_by_role("button", name="Yes: win by silence").click()
        expect(page.locator("#business-message")).to_contain_text("silent for 0 of the 90 days")
        assert "422" in console.pop()
        remedy = page.locator("#remedy")
        remedy.get_by_text("Propose, with no dispute").click()
        remedy.get_by_label("Remedy").select_option("award")
        remedy.get_by_label("Winner").select_option("SU")
        remedy.get_by_label("Reason").fill("<b>time</b> is up")
        act(page, "Propose it")
        awarded = "The game was awarded to South Korea and the UN."
        expect(north.locator(".proposal .changes td")).to_have_text(["not decided", awarded])
        north.get_by_role("button", name="Agree…").click()
        act(north, "Yes: agree")

    caught_up(page, elsewhere(game, "NO", f"challenge {combat} because I think again"))
    page.goto("/")
    expect(page.locator("#held .to-act b")).to_contain_text(f"Dispute 2 awaits your answer · {awarded}")


def test_a_game_against_a_bot_offers_only_resigning(page):
    game = LiveGame(page, scenario="1", bots={"SU": "random"})
    game.sit(page, "NO")
    caught_up(page, elsewhere(game, "NO", "attack 52 58"))
    page.click("#tab-disputes")
    expect(page.locator("#disputes :is(button, summary):visible")).to_have_text(["Resign…"])
    expect(page.locator(".objection")).to_have_count(0)

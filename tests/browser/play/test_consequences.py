"""Two players at two pages: what is shown before an order, what is confirmed, and what follows the end."""

from playwright.sync_api import expect

from tests.browser.play.test_disputes import elsewhere
from tests.browser.support.clicks import click_area, click_piece
from tests.browser.support.seated import LiveGame, amend, press, type_order

BESIDE_SEOUL = """Game: coree1950
[position]
turn A1
initiative 2
phase SU tactical
op SU 1
57: NK-4 reduced
62: SK-2 reduced
56: SK-1, SK-6
supplied SU
[play]
"""


def test_risks_come_first_only_final_orders_are_confirmed_and_the_end_offers_its_next_steps(page, browser):
    game = LiveGame.resumed(page, BESIDE_SEOUL)
    game.sit(page, "SU")
    card, warning = page.locator("#play .odds"), page.locator("#warning")

    click_piece(page, "SK-2")
    expect(page.get_by_role("button", name="SK-2 to Kapyong (58)")).to_contain_text("eliminated 4 in 6")
    expect(page.get_by_role("button", name="SK-2 to Kapyong (58)")).to_contain_text("you cannot take this back")
    click_area(page, "58")
    expect(card.locator(".chances li")).to_have_text(["67%SK-2 eliminated", "33%SK-2 fatigued"])

    amend(page, lambda answer: {"odds": answer["odds"] | {"text": "A modifier has changed."}})
    with browser.new_page() as other:
        game.sit(other, "NO")  # The other seat's joining leaves the card where it is, with its odds asked anew.
        expect(page.locator("#play")).to_have_attribute("data-position", str(game.ask("")["position"]))
        expect(card).to_contain_text("A modifier has changed.")
        press(page, "Back")
        assert game.orders_given() == []

        press(page, "End the tactical phase")  # Undo can take this back, so one press does it.
        expect(page.locator(".not-yet")).to_contain_text("At initiative 2, SU must make 1 attack, and has made 0.")
        expect(page.locator("#undo")).to_be_visible()
        page.locator(".not-yet abbr").first.click()
        expect(page.get_by_role("tooltip")).to_contain_text("The southern side")

        page.get_by_text("Type an order").click()
        page.get_by_label("Order", exact=True).fill("attack 56 57")
        press(page, "Send")
        expect(warning).to_contain_text("The server then rolls for the attack on Seoul (57)")
        amend(page, lambda _: {"warning": ["The stakes have changed."]})
        elsewhere(game, "NO", "propose tie")
        expect(warning).to_contain_text("The stakes have changed.")
        press(page, "Not yet")

        click_area(page, "57")
        stack = card.filter(has_text="from Inchon")
        stack.get_by_label("SK-6").uncheck()
        expect(stack.get_by_label("SK-1")).to_be_disabled()
        stack.get_by_label("With an OP").check()
        expect(stack.locator(".shifts")).to_contain_text("+2 OP")
        expect(stack).to_contain_text("The server then rolls for the attack on Seoul (57), so you cannot take this")
        with page.expect_response("**/commands"):
            stack.get_by_role("button", name="Commit").click()
        assert game.orders_given()[:3] == ["end", "propose tie", "attack 56 57 with SK-1 op"]

        elsewhere(game, "SU", "resign")
        for tab in (page, other):
            expect(tab.locator("#ending h3")).to_have_text(
                "South Korea and the UN resigned, so North Korea and China won."
            )
        other.get_by_role("button", name="Check the dice and secrets").click()
        expect(other.locator("#verification")).to_contain_text("proved; 0 declared")
        other.get_by_role("button", name="Replay the game").click()
        expect(other.locator("#ending")).to_be_hidden()
        expect(other.locator("#autoplay")).to_have_attribute("aria-label", "Pause")
    page.get_by_role("button", name="Write the report").click()
    expect(page.get_by_role("button", name="Make the report")).to_be_visible()


def test_back_to_the_form_gives_up_the_selection_that_hides_it(page):
    field = {"name": "count", "label": "How many", "kind": "number", "least": 1, "most": 99}
    prompts = [{"form": "count {count}", "label": "Count", "parameters": [field], "rule": ""}]
    page.route("**/orders", lambda route: route.fulfill(json=route.fetch().json() | {"prompts": prompts}))
    LiveGame.resumed(page, BESIDE_SEOUL).sit(page, "SU")
    page.get_by_label("How many").fill("7")
    click_piece(page, "SK-2")
    page.get_by_role("button", name="SK-2 to Kapyong (58)").filter(has_text="eliminated").click()
    page.get_by_role("button", name="Back to the form").click()
    expect(page.get_by_label("How many")).to_have_value("7")


def test_a_table_side_step_leads_with_what_happened_and_its_rules_go_by_name(page):
    game = LiveGame(page, game="pacific-storm")
    game.sit(page, "PRC")
    expect(page.locator("#question")).to_contain_text("the set-up")
    press(page, "Finish the set-up")
    expect(page.locator("#warning")).to_contain_text("draws for a Hyperwar chit for PRC, so you cannot take this back")
    press(page, "Yes, do it")
    expect(page.locator("#caption")).to_contain_text("PRC draws a Hyperwar chit")
    game.tokens["US"] = game.ask("/join", "US", method="POST")["token"]
    elsewhere(game, "US", "ready")
    expect(page.locator("#question")).to_contain_text("the sequence of play")
    type_order(page, "concede yes")
    expect(page.locator("#caption")).to_contain_text("China conceded")
    expect(page.locator("#event .card h3")).to_contain_text("the US victory condition d")

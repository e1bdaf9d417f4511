"""A rewind that is typed into the order box shows what it drops before it is sent."""

from playwright.sync_api import expect

from tests.browser.support.seated import LiveGame, caught_up, confirming


def test_a_typed_rewind_and_a_typed_agreement_to_one_wait_for_confirmation(page, console):
    game = LiveGame(page, scenario="1", dice="declared")
    game.tokens["SU"] = game.ask("/join", "SU", method="POST")["token"]
    game.sit(page, "NO")

    def give(seat, order):
        body = {"order": order, "expected": game.ask("")["position"]}
        position = game.ask("/commands", seat, method="POST", data=body)["position"]
        caught_up(page, position)
        return position

    def send(order):
        page.get_by_label("Order", exact=True).fill(order)
        page.get_by_role("button", name="Send", exact=True).click()

    page.get_by_text("Type an order").click()
    start = game.ask("")["position"]
    with page.expect_response("**/commands") as answer, confirming(page):
        send("attack 52 58")
    attacked = answer.value.json()["position"]
    caught_up(page, attacked)
    drops = page.locator("#order-box").get_by_label("Dropped by this rewind").locator("span")

    send(f" Propose  REWIND before {attacked} because I slipped")
    expect(drops).to_have_text(["NO: attack 52 58"])
    page.locator("#order-box").get_by_role("button", name="Cancel").click()
    assert game.ask("")["position"] == attacked

    proposed = give("SU", f"propose rewind {start}")
    send("agree 1")
    expect(drops).to_have_text(["NO: attack 52 58"])
    assert game.ask("")["position"] == proposed
    page.get_by_role("button", name="Yes: send it").click()
    expect(page.locator("#caption")).to_contain_text(f"position {start}")
    expect(page.get_by_label("Order", exact=True)).to_have_value("")

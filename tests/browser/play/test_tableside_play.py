"""Table-side games played from their forms."""

from playwright.sync_api import expect

from tests.browser.play.test_disputes import act, dispute_what_is_shown, elsewhere
from tests.browser.support.clicks import click_area, click_piece
from tests.browser.support.seated import LiveGame, caught_up, confirming, press


def give(page, name):
    with page.expect_response("**/commands") as answer, confirming(page):
        press(page, name)
    assert answer.value.ok, answer.value.text()
    caught_up(page, answer.value.json()["position"])


def fill_in(page, *values):
    """The fields of the open form, in order."""
    for index, value in enumerate(values):
        field = page.locator(".prompt [name]").nth(index)
        if field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))


def submit(page, name, *values):
    fill_in(page, *values)
    give(page, name)


def opponent(page, game, seat, *orders):
    position = elsewhere(game, seat, *orders)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    caught_up(page, position)
    page.locator("#slider").fill(str(position))


def sheet(page, title):
    return page.locator("#sheets details", has=page.locator("summary", has_text=title))


def total(page, title):
    return sheet(page, title).locator("tr.strong td").last


def dispute_and_correct(page, was, now):
    """Changes the fact's first value."""
    dispute_what_is_shown(page)
    page.get_by_label("What is wrong").fill("miscounted")
    act(page, "Open the dispute")
    dispute = page.locator("#dispute-1")
    dispute.get_by_text("Propose a remedy").click()
    value = dispute.get_by_role("spinbutton").first
    expect(value).to_have_value(was)
    value.fill(now)
    dispute.get_by_label("Reason").fill("counted again")
    expect(dispute.locator(".changes td").nth(1)).to_have_text(now)
    act(page, "Propose it")


def test_in_ocs_korea_a_corrected_count_changes_the_modifier_and_its_roll_can_be_rewound(page):
    game = LiveGame(page, game="ocs-korea", dice="declared")
    game.sit(page, "UN")
    give(page, "End your part of the turn")
    opponent(page, game, "COM", "roll 5 5")
    press(page, "Declare a fact…")
    submit(page, "Declare a fact", "<b>rain</b>, out of turn")
    expect(sheet(page, "Latest declared facts")).to_contain_text("<b>rain</b>, out of turn")
    opponent(page, game, "COM", "protect Antung, Chian")
    submit(page, "Count the HQs", 1)
    give(page, "2")
    expect(total(page, "Modifier")).to_have_text("+1")  # A die of 2 is more than the one HQ, so nothing is cancelled.

    sheet(page, "Latest declared facts").get_by_role("row", name="near 1").click()
    dispute_and_correct(page, "1", "2")
    opponent(page, game, "COM", "agree 1")
    expect(total(page, "Modifier")).to_have_text("+0")
    expect(page.locator("#overtaken")).to_contain_text("cancelling a Limited")

    page.get_by_role("button", name="Propose a rewind to before it…").click()
    act(page, "Yes: propose a rewind to before it")
    opponent(page, game, "COM", "agree 2")
    expect(page.get_by_label("Chinese HQs within ten hexes")).to_be_visible()
    expect(page.locator("#overtaken")).to_be_hidden()


def test_in_the_korean_war_a_corrected_count_changes_the_tally_and_its_roll_can_be_kept(page):
    page.set_viewport_size({"width": 390, "height": 800})
    game = LiveGame(page, game="korean-war", dice="declared")
    elsewhere(game, "NK", "end")
    elsewhere(game, "UN", "end", "report neither")
    game.sit(page, "NK")
    fill_in(page, 3, 9)
    caught_up(page, elsewhere(game, "UN", "declare the map was jogged"))
    page.keyboard.press("Tab")  # The typist is still in the second field.
    page.keyboard.type("0")
    assert page.locator(".prompt [name]").evaluate_all("(all) => all.map((one) => one.value)") == ["3", "9", "0"]
    give(page, "Count the attackers")
    submit(page, "Count the units out of range", 0, 0)
    press(page, "Roll for Chinese intervention…")
    submit(page, "Roll for Chinese intervention", 4)
    give(page, "9")
    give(page, "No intervention")
    press(page, "Roll for Chinese intervention…")
    expect(page.locator(".prompt [name]")).to_have_value("4")
    expect(total(page, "Intervention tally")).to_have_text("-4")  # A third attacked: -3, and the permanent -1.

    sheet(page, "Intervention tally").get_by_role("link").first.click()
    dispute_and_correct(page, "3", "6")
    opponent(page, game, "UN", "agree 1")
    expect(total(page, "Intervention tally")).to_have_text("-2")  # Two thirds: -1.
    expect(page.locator("#overtaken")).to_contain_text("Chinese intervention")
    expect(page.locator("#awaiting")).to_contain_text("keep or rewind")
    page.get_by_role("button", name="Keep it").click()
    expect(page.locator("#awaiting")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def listed(page, field):
    """The pieces that a field of the open form lists."""
    return page.locator(".prompt .picker").nth(field).locator(".chip[value]")


def pick(page, field, piece):
    listed(page, field).and_(page.locator(f"[value='{piece}']")).click()


def test_in_pacific_storm_a_deployment_is_not_dropped_and_a_landing_is_fought_from_short_lists(page):
    game = LiveGame(page, game="pacific-storm", dice="declared")
    game.sit(page, "PRC")
    click_piece(page, "PRC-SSX-1")
    click_area(page, "banda-sea")
    press(page, "Finish the set-up")
    expect(page.locator("#unsent")).to_contain_text("deploy PRC-SSX-1 to banda-sea")
    with page.expect_response("**/commands"):
        page.get_by_role("button", name="Give it first").click()
    assert game.orders_given() == ["deploy PRC-SSX-1 to banda-sea"]
    game.tokens["US"] = game.ask("/join", "US", method="POST")["token"]
    elsewhere(game, "PRC", "ready", "draw asat", "draw spec-ops")
    opponent(page, game, "US", "ready", "draw rods", "draw c4i")

    closed = page.locator(".listing label", has_text="Op 2: Start the ground war in Korea")
    expect(closed).to_contain_text("China cannot do Op 2 in its opening action.")
    expect(closed.locator("input")).to_be_disabled()
    expect(page.get_by_role("button", name="C4I")).to_have_count(0)
    page.get_by_label("Op 12: Naval movement").check()
    give(page, "Conduct an Op")
    page.get_by_label("The units: in which area").select_option("south-china")
    pick(page, 0, "PRC-MARINE-4")
    click_area(page, "okinawa")
    give(page, "Move units")

    expect(listed(page, 0)).to_have_count(5)  # Two US brigades and two wings start there.
    pick(page, 0, "US-MARINE-1")
    expect(listed(page, 1)).to_have_text(["PRC-MARINE-4"])
    click_piece(page, "PRC-MARINE-4")
    need = page.get_by_label("The highest die that hits")
    need.fill("2")
    expect(page.locator(".prompt .chances li")).to_contain_text(["33%", "67%"])
    give(page, "Roll for an attack")
    opponent(page, game, "US", "roll 3")
    expect(page.locator("#event")).to_contain_text("needing 2 or less: a miss")
    pick(page, 0, "US-MARINE-2")
    expect(need).to_have_value("2")
    press(page, "Swap them")
    expect(need).to_have_value("")
    give(page, "Roll for an attack")
    assert game.orders_given()[-1] == "fire PRC-MARINE-4 at US-MARINE-2"

"""Table-side games played from their forms."""

from playwright.sync_api import expect

from tests.browser.play.test_disputes import act, dispute_what_is_shown, elsewhere
from tests.browser.support.clicks import click_area
from tests.browser.support.seated import LiveGame, caught_up, press


def give(page, name):
    with page.expect_response("**/commands") as answer:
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
    press(page, "End your part of the turn…")
    give(page, "Yes, end it")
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
    submit(page, "Count the attackers", 3, 9, 0)
    submit(page, "Count the units out of range", 0, 0)
    press(page, "Roll for Chinese intervention…")
    submit(page, "Roll for Chinese intervention", 4)
    give(page, "9")
    submit(page, "Give the table's result", "none")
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


def test_in_red_beach_one_a_solitaire_player_loads_a_wave_lands_and_attacks(page, console):
    game = LiveGame(page, game="red-beach-one", dice="declared")
    start = {"starting resistance": 120, "forts on the map": 4, "game turns": 2, "air strikes a turn": 2}
    start |= {"destroyers a turn": 2, "engineer platoons": 3}
    units = ["muster E/2 of 2/2 strength 4 steps 4", "attach Tank-1 as tank strength 3 steps 2"]
    elsewhere(game, "US", *(f"given {name} is {value}" for name, value in start.items()), *units)
    game.sit(page, "US")
    press(page, "Put a unit in a wave box…")
    fill_in(page, "Tank-1", "red-2", "amtrac", 1)
    press(page, "Put a unit in a wave box")
    expect(page.locator(".prompt #play-message")).to_contain_text("Rule 7.13")
    assert "422" in console.pop()
    page.get_by_label("The box").select_option("lcvp")
    give(page, "Put a unit in a wave box")
    press(page, "Put a unit in a wave box…")
    submit(page, "Put a unit in a wave box", "E/2", "red-2", "lcvp", 1)
    press(page, "Send the waves in…")
    give(page, "Yes, end it")
    give(page, "Nothing fires on it")

    press(page, "Land a unit…")
    fill_in(page, "E/2")
    click_area(page, "3214")
    give(page, "Land a unit")
    submit(page, "Declare it", "cover")
    opponent(page, game, "US", "land Tank-1 at 3214", "activate 3214")
    press(page, "Attack a fort…")
    submit(page, "Attack a fort", "3215")
    submit(page, "Declare it", "cover+fort")
    press(page, "Add support…")
    submit(page, "Add support", "air")
    give(page, "Resolve the combat")
    submit(page, "Say who fires first", "US")
    for value in ("1", "2", "3"):  # The fire values of infantry and of a tank, and the fort's strength.
        submit(page, "Declare it", value)
    submit(page, "Declare the throw", 4, 4)
    submit(page, "Declare it", "2")
    expect(page.locator("#event")).to_contain_text("14 against 3 is 4:1")  # 4 by 1, 3 by 2, and 4 for the air strike.

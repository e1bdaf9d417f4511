"""Positions are those of the rulebook's example: attacks at 9, 15 and 22, and their combats at 11, 16 and 24."""

from playwright.sync_api import expect

from tests.browser.support.reading import assert_at, doctor, visit


def press(page, *steps):
    for key, position in steps:
        page.keyboard.press(key)
        assert_at(page, position)


def assert_lists(page, positions):
    lines = page.locator("#log section > .line:visible:not(.folded) .number")
    expect(lines).to_have_text([str(position) for position in positions])


def test_keys_and_buttons_step_by_order_combat_and_phase(page, examples):
    visit(page, examples["rulebook"], "?at=7")
    press(page, ("Shift+ArrowRight", 9), ("Shift+ArrowRight", 12), ("Shift+ArrowLeft", 9))
    press(page, ("c", 11), ("c", 16), ("c", 24), ("c", 24), ("Shift+C", 16))
    press(page, ("Shift+P", 8), ("Shift+P", 2), ("p", 8))
    page.select_option("#stride", "combat")
    page.get_by_label("Forward a combat").click()
    assert_at(page, 11)
    expect(page.get_by_label("Back a combat")).to_have_attribute("aria-disabled", "true")


def test_keys_are_listed_and_leave_typing_alone(page, examples):
    visit(page, examples["rulebook"], "?at=7")
    page.keyboard.press("?")
    expect(page.locator("#keys tr", has_text="a combat").locator("kbd")).to_have_text(["Shift+C", "C"])
    press(page, ("End", 7), ("Escape", 7))
    for tag in ("input", "textarea"):
        page.evaluate("(tag) => document.querySelector('header').appendChild(document.createElement(tag)).focus()", tag)
        press(page, ("c", 7), ("Space", 7), ("?", 7), ("ArrowLeft", 7), ("Home", 7))
        expect(page.locator(f"header {tag}")).to_have_value("c ?")
    expect(page.locator("#keys")).to_be_hidden()


def test_autoplay_keeps_its_speed_pauses_and_stops_at_the_end(page, examples, clock):
    visit(page, examples["rulebook"], "?at=4")
    button = page.locator("#autoplay")
    press(page, ("Space", 5))
    clock.tick(1200)
    assert_at(page, 6)
    page.keyboard.press(">")
    clock.tick(1200)
    assert_at(page, 9)  # 7 and 8 are bookkeeping
    clock.tick(600)
    assert_at(page, 11)
    for interruption, position in [("Space", 11), ("ArrowLeft", 11)]:
        expect(button).to_have_accessible_name("Pause")
        page.keyboard.press(interruption)
        clock.tick(5000)
        assert_at(page, position)
        button.click()
    clock.tick(60000)
    assert_at(page, 25)
    expect(button).to_have_accessible_name("Play")


def test_the_log_filters_by_unit_zone_and_kind(page, examples):
    visit(page, examples["rulebook"])
    assert_lists(page, [2, 3, 4, 5, 6, 9, *range(11, 18), 19, 20, 21, 22, 24, 25])
    page.select_option("#filter-kind", "move")
    assert_lists(page, [3, 5, 6, 19])
    page.select_option("#filter-zone", label="Kangnung (60)")
    assert_lists(page, [5, 6])
    page.locator("#log [data-at='5']").click()
    press(page, ("ArrowDown", 6), ("ArrowDown", 6))
    page.select_option("#filter-unit", "SK-2")
    assert_lists(page, [6])
    expect(page.locator("#filter-count")).to_have_text("1 event")
    page.click("#clear-filters")
    page.check("#bookkeeping")
    assert_lists(page, [*range(2, 8), *range(9, 26)])


def test_the_log_groups_by_side_folds_empty_phases_and_filters_every_turn(page, examples):
    visit(page, examples["bots"], "?at=51")
    north = page.locator("#log details[open] .side", has=page.locator("h3", has_text="North Korea"))
    expect(north.locator("h4").first).to_have_text("46Reinforcement · nothing happens")
    expect(north.locator("section").first.locator(".line:visible")).to_have_count(1)
    page.select_option("#filter-kind", "combat")
    combats = [entry.position for entry in examples["bots"].entries if (entry.ruling or {}).get("kind") == "combat"]
    assert_lists(page, combats)


def test_the_timeline_marks_battles_notes_and_disputes(page, examples):
    def quarrel(document):
        document["frames"][12]["kind"], document["frames"][13]["kind"] = "dispute", "verdict"
        del document["commentary"][2:]

    doctor(page, quarrel)
    visit(page, examples["rulebook"])
    marks = page.locator("#marks i").evaluate_all("(marks) => marks.map(({ dataset }) => dataset.mark + dataset.at)")
    assert marks == ["note3", "battle11", "dispute13", "verdict14", "battle16", "battle24"]
    page.click("#marks [data-mark=dispute]")
    assert_at(page, 13)
    press(page, ("n", 14), ("Shift+N", 13), ("Shift+N", 3))


def test_the_keyboard_reaches_the_tabs_and_the_log_with_its_focus_in_sight(page, examples):
    visit(page, examples["rulebook"])
    page.focus("#tab-journal")
    press(page, ("ArrowLeft", 2))
    expect(page.get_by_role("tab").last).to_have_attribute("aria-selected", "true")
    expect(page.locator("#log")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    for _ in range(12):
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_css("outline-style", "solid")
        if page.locator(".line:focus").count():
            break
    press(page, ("ArrowDown", 3))
    expect(page.locator("#log [data-at='3']")).to_be_focused()


def test_a_part_can_add_a_tab_of_its_own(page, examples):
    visit(page, examples["rulebook"])
    page.evaluate("""async () => {
        const { addTab } = await ownModule("controls/tabs.js");
        const { Page } = await ownModule("core/page.js");
        const content = Object.assign(document.createElement("p"), { id: "extra", ariaLabel: "Extra", hidden: true });
        content.append("More");
        addTab(new Page({}), content);
    }""")
    expect(page.locator("#tab-extra")).to_be_hidden()
    page.evaluate("document.getElementById('extra').hidden = false")
    page.get_by_role("tab", name="Extra").click()
    expect(page.locator("#extra")).to_be_visible()

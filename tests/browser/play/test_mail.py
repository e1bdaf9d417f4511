from playwright.sync_api import expect, sync_playwright

from tests.support.browser import launch
from tests.workers.mail.conftest import link_in
from tests.workers.queue.club import eventually


def test_a_seat_sets_standing_orders_and_an_address_in_the_page(hook, own_server):
    with own_server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        made = page.request.post(f"{server.url}/api/v1/games", data={"game": "coree1950", "scenario": 1}).json()
        page.goto(made["links"]["SU"])
        page.get_by_role("tab", name="By mail").click(timeout=60_000)

        def save(form, text, answer):
            page.locator(form).get_by_role("textbox").fill(text)
            page.locator(form).get_by_role("button", name="Save").click()
            expect(page.locator(form).get_by_role("status")).to_contain_text(answer, timeout=30_000)

        save("#mail-notices", hook.url, "Join the game first")
        page.get_by_role("button", name="Join", exact=True).click()
        expect(page.get_by_text("You play South Korea")).to_be_visible(timeout=30_000)
        save("#mail-standing", "hold Seol", "Did you mean Seoul")
        save("#mail-standing", "hold Seoul\notherwise retreat", "Sealed")
        save("#mail-notices", hook.url, "Saved")
        page.reload()
        page.get_by_role("tab", name="By mail").click()
        expect(page.get_by_label("Standing orders")).to_have_value("hold 57, otherwise retreat", timeout=30_000)
        expect(page.get_by_label("Send notices to")).to_have_value(hook.url)


def test_the_tab_shows_an_address_as_unconfirmed_until_its_link_is_used_in_another_browser(inbox, own_server):
    with own_server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        page, phone = browser.new_page(), browser.new_page()
        made = page.request.post(f"{server.url}/api/v1/games", data={"game": "coree1950", "scenario": 1}).json()
        page.goto(made["links"]["SU"])
        page.get_by_role("button", name="Join", exact=True).click(timeout=60_000)
        expect(page.get_by_text("You play South Korea")).to_be_visible(timeout=30_000)
        page.get_by_role("tab", name="By mail").click()
        page.get_by_label("Send notices to").fill("su@club.example")
        page.get_by_label("Send notices to").press("Enter")
        expect(page.locator("#mail-state")).to_contain_text("Not confirmed yet", timeout=30_000)
        eventually(lambda: inbox)
        phone.goto(link_in(inbox[0]).replace("https://club.example", server.url))
        phone.get_by_role("button", name="Confirm").click()
        expect(phone.get_by_role("status")).to_contain_text("Confirmed", timeout=30_000)
        expect(page.locator("#mail-state")).to_contain_text("go to su@club.example", timeout=30_000)

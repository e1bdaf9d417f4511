from playwright.sync_api import expect

from tests.workers.mail.conftest import DISCORD, hook, inbox, link_in, no_settings  # noqa: F401
from tests.workers.queue.club import eventually


def test_a_seat_sets_standing_orders_and_an_address_in_the_page(browser, hook, own_server):  # noqa: F811
    with own_server() as server, browser.new_page() as page:
        made = page.request.post(f"{server.url}/api/v1/games", data={"game": "coree1950", "scenario": 1}).json()
        page.goto(made["links"]["SU"])
        page.get_by_role("tab", name="By mail").click()

        def save(form, text, answer):
            page.locator(form).get_by_role("textbox").fill(text)
            page.locator(form).get_by_role("button", name="Save").click()
            expect(page.locator(form).get_by_role("status")).to_contain_text(answer)

        save("#mail-notices", hook.url, "Join the game first")
        page.get_by_role("button", name="Join", exact=True).click()
        expect(page.get_by_text("You play South Korea")).to_be_visible()
        save("#mail-standing", "hold Seol", "Did you mean Seoul")
        save("#mail-standing", "hold Seoul\notherwise retreat", "Sealed")
        save("#mail-notices", hook.url + DISCORD, "Saved")
        hook.answers = [404]
        for outcome in ("was refused", "was sent"):
            page.get_by_role("button", name="Send a test").click()
            expect(page.locator("#mail-last")).to_contain_text(outcome)
        page.get_by_label("Send notices to").clear()
        page.get_by_role("button", name="Send a test").click()
        expect(page.locator("#mail-notices").get_by_role("status")).to_contain_text("Give an address")
        page.reload()
        page.get_by_role("tab", name="By mail").click()
        expect(page.get_by_label("Standing orders")).to_have_value("hold 57, otherwise retreat")
        expect(page.get_by_label("Send notices to")).to_have_value(hook.url + DISCORD)


def test_the_tab_shows_an_address_as_unconfirmed_until_its_link_is_used_in_another_browser(
    browser,
    chromium,
    inbox,  # noqa: F811
    own_server,
):
    with own_server() as server, browser.new_page() as page, chromium.new_page() as phone:
        made = page.request.post(f"{server.url}/api/v1/games", data={"game": "coree1950", "scenario": 1}).json()
        page.goto(made["links"]["SU"])
        page.get_by_role("button", name="Join", exact=True).click()
        expect(page.get_by_text("You play South Korea")).to_be_visible()
        page.get_by_role("tab", name="By mail").click()
        page.get_by_label("Send notices to").fill("su@club.example")
        page.get_by_label("Send notices to").press("Enter")
        expect(page.locator("#mail-state")).to_contain_text("Not confirmed yet")
        eventually(lambda: inbox)
        phone.goto(link_in(inbox[0]).replace("https://club.example", server.url))
        phone.get_by_role("button", name="Confirm").click()
        expect(phone.get_by_role("status")).to_contain_text("Confirmed")
        expect(page.locator("#mail-state")).to_contain_text("go to su@club.example")

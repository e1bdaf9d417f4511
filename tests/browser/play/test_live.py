import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.reading import assert_at, visit, wait_for_map
from tests.browser.support.seated import LiveGame

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("Refused", "SecurityError"); } });"""


class Game:
    """A private game, in which the North opens by overrunning Kapyong."""

    def __init__(self, page):
        self.page = page
        made = page.request.post("/api/v1/games", data={"game": "coree1950", "scenario": "1"}).json()
        self.id, self.tokens = made["id"], {**made["seats"], "spectator": made["spectator"]}
        self.position = made["position"]

    def open(self, holder=None, query="", tab=None):
        tab = tab or self.page
        tab.goto("about:blank")
        tab.goto(f"/games/{self.id}{query}" + (f"#token={self.tokens[holder]}" if holder else ""))
        wait_for_map(tab)

    def order(self, order="attack 52 58"):
        answer = self.page.request.post(
            f"/api/v1/games/{self.id}/commands",
            data={"order": order, "expected": self.position},
            headers={"Authorization": f"Bearer {self.tokens['NO']}"},
        )
        assert answer.ok, answer.text()
        self.position = answer.json()["position"]
        return self.position


@pytest.fixture
def game(page):
    return Game(page)


def source(page, call, module="api"):
    return page.evaluate(f"async () => (await ownModule('core/{module}.js')).{call}")


def test_a_live_game_carries_a_reader_at_the_end_and_nudges_one_in_the_past(page, game, clock):
    game.open("spectator")
    page.keyboard.press("End")
    attacked = game.order()
    clock.run_next()
    assert_at(page, attacked)
    expect(page.locator("#news")).to_be_hidden()
    page.keyboard.press("ArrowLeft")
    advanced = game.order("advance NK-105 NK-4")
    clock.run_next()
    expect(page.locator("#position")).to_have_text(f"{attacked - 1} / {advanced}")
    expect(page.locator("#news-count")).to_have_text(f"{advanced - attacked} new events")
    page.click("#catch-up")
    assert_at(page, advanced)
    expect(page.locator("#news")).to_be_hidden()


def test_an_idle_page_only_checks_outlasts_a_failure_and_rests_in_a_hidden_tab(page, game, clock, console):
    game.open("SU")
    page.wait_for_selector("#join")
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    assert max(clock.run_next() for _ in range(4)) <= 1500
    page.wait_for_function("() => waits().length")
    assert asked == ["news"] * 4
    page.route("**/news", lambda route: route.abort(), times=1)
    clock.run_next()
    expect(page.locator("#connection")).to_contain_text("not answering")
    assert "Failed to load resource" in console.pop()
    assert len(clock.waits()) == 1
    page.evaluate(HIDE, True)
    assert clock.waits() == []
    seen = game.position
    game.order()
    page.evaluate(HIDE, False)
    assert_at(page, seen + 1)
    expect(page.locator("#connection")).to_be_empty()


def test_an_unfinished_import_is_not_polled(page, examples, clock):
    visit(page, examples["rulebook"])
    assert clock.waits() == []


def test_a_returning_player_starts_at_the_first_unseen_event_and_watches_from_there(page, game, clock):
    attacked = game.order()
    game.open("SU")
    assert_at(page, 2)
    page.click("#catch-up")
    advanced = game.order("advance NK-105 NK-4")
    game.open(query="?at=4")
    assert_at(page, 4)
    game.open()
    assert_at(page, attacked + 1)
    page.click("#watch")
    clock.tick(60000)
    assert_at(page, advanced)
    expect(page.locator("#news")).to_be_hidden()


def test_two_tabs_keep_their_own_seats_and_a_used_invitation_finds_the_joined_token(page, browser, game):
    game.open("NO")
    page.locator("#join button").click()
    expect(page.locator("#join")).to_be_hidden()
    joined = source(page, "token()")
    assert joined != game.tokens["NO"]
    with browser.new_page() as other:
        game.open("SU", tab=other)
        page.reload()
        wait_for_map(page)
        assert (source(page, "token()"), source(other, "token()")) == (joined, game.tokens["SU"])
        game.open("NO", tab=other)
        assert source(other, "token()") == joined
    held = {seat["token"] for seat in source(page, "heldSeats()", "seats") if seat["id"] == game.id}
    assert held == {joined, game.tokens["SU"]}


def test_a_refused_link_is_explained_and_does_not_displace_a_good_one(page, game, console):
    game.open("SU")
    page.goto(f"/games/{game.id}?at=1#token=wrong")
    expect(page.locator("#notice-text")).to_contain_text("no longer opens")
    assert "401" in console.pop()
    game.open()
    assert source(page, "token()") == game.tokens["SU"]


def test_without_storage_a_seat_still_opens_and_its_link_holds_no_token(page, game):
    page.add_init_script(NO_STORAGE)
    game.open("NO")
    expect(page.locator("#play")).to_be_visible()
    expect(page).to_have_url(re.compile(f"/games/{game.id}$"))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy-link")
    expect(page.locator("#shared-text")).to_contain_text("only its players and invited spectators")
    assert page.evaluate("navigator.clipboard.readText()") == f"{page.url}?at={game.position}"


def test_a_poll_that_falls_due_while_a_seat_joins_waits_for_the_new_token(page, clock):
    game, joins, polls = LiveGame(page), [], []
    page.goto(game.links["NO"])
    page.route("**/join", lambda route: joins.append(route))
    with page.expect_request("**/join"):
        page.locator("#play").get_by_role("button", name="Join", exact=True).click()
    page.on("request", lambda request: "/news" in request.url and polls.append(request.headers["authorization"]))
    clock.run_next()
    joined = joins[0].fetch()
    joins[0].fulfill(response=joined)
    page.get_by_label("To play on another device").wait_for()
    assert set(polls) == {f"Bearer {joined.json()['token']}"}

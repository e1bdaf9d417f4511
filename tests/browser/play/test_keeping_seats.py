"""A seat outlasts cleared storage and a lost answer, and a new game's links outlast a reload."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support.seated import PATIENCE, LiveGame, press
from tests.browser.test_home import DROP, RECORD

WIPE = "localStorage.clear(); sessionStorage.clear()"


@pytest.fixture
def lose_answers(page, console):
    """The server hears each request to a path, and the page no answer. Gives the keys sent and the answers lost."""

    def lose(path, times):
        keys, lost = [], []

        def handle(route):
            if route.request.method == "GET":
                return route.continue_()
            keys.append(route.request.headers["idempotency-key"])
            if len(lost) == times:
                return route.continue_()
            lost.append(route.fetch().json())
            return route.abort()

        page.route(re.compile(f"/api/v1.*{path}$"), handle)
        return keys, lost

    yield lose
    console[:] = [line for line in console if "ERR_FAILED" not in line]


def private_link(page):
    return page.get_by_label("To play on another device").input_value(timeout=PATIENCE)


def test_both_seats_of_a_game_outlast_cleared_storage_and_the_invitations_still_find_them(page):
    game, links = LiveGame(page), {}
    for seat in ("NO", "SU"):
        page.goto("/")
        game.join(page, seat, seat)
        links[seat] = private_link(page)
    page.evaluate(WIPE)
    page.goto("/")
    expect(page.locator("#held li")).to_have_count(2, timeout=PATIENCE)
    page.evaluate(WIPE)
    page.goto(game.links["NO"])
    assert private_link(page) == links["NO"]
    assert page.evaluate("document.cookie") == ""
    assert page.request.get(game.url).status == 401


def test_the_player_is_asked_once_to_keep_the_private_link(page):
    LiveGame(page).join(page, "NO", "Kim")
    page.reload()
    expect(page.locator("#keep-link")).to_be_visible(timeout=PATIENCE)
    press(page, "I have kept it")
    expect(page.locator("#keep-link")).to_have_count(0)
    page.reload()
    private_link(page)
    expect(page.locator("#keep-link")).to_have_count(0)


def test_a_join_whose_answer_is_lost_is_finished_after_a_reload(page, clock, lose_answers):
    game = LiveGame(page)
    keys, _ = lose_answers("/join", 1)
    page.goto(game.links["NO"])
    press(page, "Join")
    expect(page.locator("#play-message")).to_contain_text("Trying again", timeout=PATIENCE)
    page.reload()
    game.tokens["NO"] = private_link(page).partition("#token=")[2]
    assert [game.ask("/seat", "NO")[name] for name in ("seat", "invited")] == ["NO", False]
    assert keys == [keys[0]] * 2
    assert re.fullmatch("[0-9a-f]{48}", keys[0])
    page.evaluate(WIPE)
    page.reload()
    assert private_link(page).endswith(game.tokens["NO"])


def test_a_game_whose_answer_is_lost_is_made_once_and_its_links_are_kept_until_put_away(page, clock, lose_answers):
    _, lost = lose_answers("/games", 1)
    page.goto("/")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#create-message")).to_contain_text("Trying again", timeout=PATIENCE)
    page.reload()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#links input")).to_have_count(3, timeout=PATIENCE)
    link = page.locator("#links input").first.input_value()
    assert lost[0]["id"] in link
    page.reload()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#links details")).to_have_count(2, timeout=PATIENCE)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Put these links away").click()
    page.reload()
    expect(page.locator("#links input").first).to_have_value(link)
    expect(page.locator("#links details")).to_have_count(1)


def test_an_upload_and_its_fork_outlast_lost_answers_and_only_the_forker_can_link_back(page, lose_answers):
    _, uploads = lose_answers(r"/imports\?public=false&reveal=false", 1)
    _, forks = lose_answers("/forks", 1)
    page.goto("/")
    page.evaluate(DROP, RECORD)
    page.get_by_role("button", name="What if…").click()
    assert uploads[0]["id"] in page.url
    page.get_by_role("button", name="Make the sandbox").click()
    page.goto(page.get_by_role("link", name="Open: Spectators").get_attribute("href"))
    assert forks[0]["id"] in page.url
    expect(page.locator("#origin a")).to_contain_text(uploads[0]["id"], timeout=PATIENCE)
    page.evaluate(WIPE)
    page.reload()
    expect(page.locator("#origin")).to_contain_text("of another game", timeout=PATIENCE)

"""Forking and resuming in the page."""

from contextlib import closing

from playwright.sync_api import expect

from replay.log.sqlite.store import SqliteStore
from tests.browser.support.reading import visit


def test_the_page_forks_links_back_and_plays_on(page, examples, live_server):
    parent = examples["rulebook"]
    visit(page, parent, "?at=2")
    page.get_by_role("button", name="What if…").click()
    page.get_by_role("button", name="Make the sandbox").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open:").first.click()
    with opened.value as sandbox:
        sandbox.get_by_role("button", name="Join", exact=True).wait_for()
        sandbox.locator("#origin a").click()
        sandbox.wait_for_url(f"**/games/{parent.id}?at=*")
        sandbox.get_by_role("button", name="Play on from here").click()
        sandbox.get_by_role("button", name="Play on", exact=True).click()
        expect(sandbox.get_by_role("link", name="Open:")).to_have_count(3)
    with closing(SqliteStore(live_server.database)) as store:
        assert store.head(parent.id).read_only

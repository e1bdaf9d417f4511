import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from replay.log.sqlite.store import SqliteStore
from tests.support.open_table import Kept
from workers.commands.importing import import_archive


@pytest.fixture
def asked(page, examples):
    """The page is at the start of the rulebook's example. Gives its requests for the ledger."""
    requests = []
    page.on("request", lambda request: request.url.endswith("/luck") and requests.append(request))
    page.goto(f"/games/{examples['rulebook'].id}?at=2")
    page.get_by_role("tab", name="Luck").wait_for()
    return requests


def test_the_ledger_is_fetched_once_when_the_tab_is_opened(page, asked):
    assert asked == []
    for name in ("Luck", "Charts", "Luck"):
        page.get_by_role("tab", name=name).click()
    expect(page.locator("#luck")).to_contain_text("Too few rolls to say")
    assert len(asked) == 1


def test_a_roll_is_a_link_and_the_chart_follows_and_seeks(page, asked):
    page.get_by_role("tab", name="Luck").click()
    page.locator("#luck").get_by_role("link", name="Hwachon").click()
    expect(page).to_have_url(re.compile(r"at=11$"))
    expect(page.locator("#luck output")).to_have_text("-0.5 here; fair ±6.3")
    track = page.locator("#luck .chart-track")
    track.click(position={"x": track.bounding_box()["width"] - 2, "y": 20})
    expect(page.locator("#luck output")).to_have_text("-5.2 here; fair ±13.8")


def test_an_import_shows_each_players_spread_and_runs(page, live_server):
    table = Kept()
    for face in (1, 2, 1, 6, 6, 5):
        table.roll("<b>Ann", face)
    with closing(SqliteStore(live_server.database)) as store:
        page.goto(f"/games/{import_archive(store, table.archive)}?at=2")
    page.get_by_role("tab", name="Luck").click()
    ann = page.locator("#luck").get_by_role("region", name="<b>Ann")
    expect(ann.get_by_role("img", name="6 came up 2, expected 1.0")).to_be_visible()
    ann.get_by_role("link", name="6 6 5").click()
    expect(ann.locator("output")).to_have_text("-4.0 here; fair ±6.7")
    expect(page.locator("#luck")).to_contain_text("cannot be proved")

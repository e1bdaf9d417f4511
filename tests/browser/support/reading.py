"""What the tests of the game page share."""

import json
import re

from playwright.sync_api import expect


def read(page, script, argument=None):
    """Playwright is slow to hand over large values, and quick with one string."""
    return json.loads(page.evaluate(f"async (argument) => JSON.stringify(await ({script})(argument))", argument))


def visit(page, archive, query=""):
    page.goto(f"/games/{archive.id}{query}")
    wait_for_map(page)


def wait_for_map(page):
    page.wait_for_selector("#map .scatterlayer .trace", state="attached")
    page.wait_for_selector("#table:not([aria-busy])")


def assert_at(page, position):
    expect(page.locator("#position")).to_have_text(re.compile(f"^{position} /"))
    expect(page.locator("#log [aria-current]")).to_have_attribute("data-at", str(position))


def doctor(page, change):
    """Let ``change`` alter the replay document on its way to the page."""

    def answer(route):
        document = route.fetch().json()
        change(document)
        route.fulfill(json=document)

    page.route(re.compile(r"/replay(\?around=\d+)?$"), answer)

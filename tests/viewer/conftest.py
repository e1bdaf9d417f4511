import shutil

import pytest
from playwright.sync_api import sync_playwright

from service.examples import example_archives


@pytest.fixture(scope="session")
def examples():
    rulebook, bots = example_archives()
    return {"rulebook": rulebook, "bots": bots}


@pytest.fixture(scope="package")
def browser(live_server):
    """One context for all the tests, so that plotly.js is fetched and compiled once."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        # With none on the PATH, Playwright looks for the one that `playwright install chromium` fetches.
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched.new_context(base_url=live_server.url, viewport={"width": 1366, "height": 768})


@pytest.fixture
def console():
    """The errors and warnings that the page has shown. A test that expects one takes it out."""
    return []


@pytest.fixture
def page(browser, console):
    page = browser.new_page()
    page.on("console", lambda message: message.type in ("error", "warning") and console.append(message.text))
    page.on("pageerror", lambda error: console.append(error.stack))
    yield page
    page.close()
    assert console == []

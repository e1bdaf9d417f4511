from contextlib import closing

import pytest

from replay.log.sqlite.store import SqliteStore
from service.examples import example_archives
from tests.conftest import serving
from tests.support.browser import PATIENCE
from workers.commands.importing import import_archive

OWN_MODULE = "window.ownModule = (name) => import(new URL(name, document.querySelector('script[type=module]').src))"
"""Lets a test import the page's own instance of a module, whose address has the version in it."""


@pytest.fixture(scope="session")
def examples(live_server):
    """The rulebook's short example and a whole game between bots, which the server holds too."""
    rulebook, bots = example_archives()
    with closing(SqliteStore(live_server.database)) as store:
        for archive in (bots, rulebook):
            import_archive(store, archive)
    return {"rulebook": rulebook, "bots": bots}


@pytest.fixture(scope="session")
def live_server(tmp_path_factory):
    """A real ``staffride serve``. All tests share it, so none may count on which other games it holds."""
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def browser(chromium, live_server):
    """One context for all the tests, so that plotly.js is fetched and compiled once."""
    with chromium.new_context(base_url=live_server.url, viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(OWN_MODULE)
        # The process that holds the compiled code ends with the site's last page, so this one stays open.
        context.new_page().goto("/static/icon.svg")
        yield context


@pytest.fixture
def console():
    """The errors and warnings that the page has shown. A test that expects one takes it out."""
    return []


@pytest.fixture
def page(browser, console, live_server):
    page = browser.new_page()
    # The context is shared, so the seats that an earlier test held must be forgotten.
    forget = {"origin": live_server.url, "storageTypes": "local_storage,cookies"}
    browser.new_cdp_session(page).send("Storage.clearDataForOrigin", forget)
    page.on("console", lambda message: message.type in ("error", "warning") and console.append(message.text))
    page.on("pageerror", lambda error: console.append(error.stack))
    refused = []
    page.on("response", lambda answer: answer.status >= 400 and refused.append(f"{answer.status} {answer.url}"))
    yield page
    page.close()
    assert console == [], f"The server refused {refused}"


class Clock:
    """Holds the page's longer timeouts until ``tick``. Playwright's own clock would stop every page of the context."""

    SCRIPT = """{
        const [set, clear, held] = [setTimeout, clearTimeout, new Map()];
        let [now, count] = [0, 0];
        window.setTimeout = (run, delay, ...rest) => {
            if (!(delay >= 500)) return set(run, delay, ...rest);
            held.set(--count, { run, due: now + delay });
            return count;
        };
        window.clearTimeout = (id) => held.delete(id) || clear(id);
        window.waits = () => [...held.values()].map(({ due }) => due - now);
        window.tick = (delay) => {
            const end = now + delay;
            for (const [id, { run, due }] of held) {
                if (due > end) continue;
                held.delete(id);
                now = due;
                run();
            }
            now = end;
        };
    }"""

    def __init__(self, page):
        self._page = page
        page.add_init_script(self.SCRIPT)

    def tick(self, milliseconds):
        self._page.evaluate("(delay) => tick(delay)", milliseconds)

    def waits(self):
        """How long each held timeout has still to run."""
        return self._page.evaluate("waits()")

    def run_next(self):
        """Wait until a timeout is held, and run it. Gives its delay."""
        self._page.wait_for_function("() => waits().length")
        delay = min(self.waits())
        self.tick(delay + 1)
        return delay


@pytest.fixture
def clock(page):
    return Clock(page)

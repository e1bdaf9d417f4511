"""The one way in which tests start Chromium."""

import shutil

from playwright.sync_api import expect

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The headless shell has no window of its own to draw, which saves about a quarter of the CPU time."""


def launch(playwright):
    expect.set_options(timeout=30_000)  # On a busy machine, a page can take longer than the usual 5 s to load.
    # With none on the PATH, Playwright looks for the one that `playwright install chromium` fetches.
    return playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, NAMES)), None))

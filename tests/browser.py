"""The one way in which tests start Chromium."""

import shutil

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The headless shell has no window of its own to draw, which saves about a quarter of the CPU time."""


def launch(playwright):
    # With none on the PATH, Playwright looks for the one that `playwright install chromium` fetches.
    return playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, NAMES)), None))

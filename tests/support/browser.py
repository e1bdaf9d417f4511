"""The one way in which tests start Chromium."""

import shutil

from playwright.sync_api import expect

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The headless shell has no window of its own to draw, which saves about a quarter of the CPU time."""

FLAGS = ("--process-per-site", "--js-flags=--no-flush-bytecode --no-maglev --no-turbofan --min-semi-space-size=64")
"""Pages share a process, which compiles plotly.js once. None lives long enough to repay optimising its code."""

PATIENCE = 60_000
"""Milliseconds. Only a test that fails waits so long, or one on a very busy machine."""


def launch(playwright):
    expect.set_options(timeout=PATIENCE)
    # With none on the PATH, Playwright looks for the one that `playwright install chromium` fetches.
    program = next(filter(None, map(shutil.which, NAMES)), None)
    return playwright.chromium.launch(executable_path=program, args=FLAGS)

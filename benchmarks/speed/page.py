"""The game page in Chromium at 1366x768: its first picture, a step, a seek, and its memory."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import BrowserContext, Page, sync_playwright
from plotly.offline import get_plotlyjs  # type: ignore[import-untyped]

from benchmarks.speed.figures import Figure
from benchmarks.speed.processes import STAFFRIDE
from benchmarks.speed.servers import on_sqlite
from benchmarks.speed.vassal import LOGS, PIECES, STEPS
from examples.vassal import write_example
from service.examples import example_archives
from workers.commands.importing import import_archive

RUNS, MOVES = 4, 20
DRAWN = """() => new Promise((resolve) => {
    const drawn = () => document.querySelector("#map .main-svg");
    const look = () => (drawn() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
    requestAnimationFrame(look);
})"""
STEP = "() => document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }))"
SEEK = """() => {
    const slider = document.getElementById("slider");
    slider.value = 1 + ((slider.valueAsNumber + Math.round(0.382 * slider.max)) % slider.max);
    slider.dispatchEvent(new Event("input"));
}"""
REACT = """() => {
    const fresh = traces.map((trace) => ({ ...trace, x: [...trace.x], y: [...trace.y] }));
    return Plotly.react("bare", fresh, structuredClone(layout), { staticPlot: true });
}"""
FIGURE = "() => { const { data, layout } = document.getElementById('map'); return JSON.stringify({ data, layout }); }"
BARE = """(figure) => {
    const { data, layout } = JSON.parse(figure);
    Object.assign(window, { traces: data, layout: { ...layout, images: [], shapes: [] } });
    document.body.replaceChildren(Object.assign(document.createElement("div"), { id: "bare" }));
}"""
REPEAT = """async (times) => {
    for (let time = 0; time < times; time++) {
        await (ACTION)();
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
}"""


def viewer(folder: Path) -> Iterator[Figure]:
    with on_sqlite(folder) as (store, port), sync_playwright() as playwright:
        example, whole = (import_archive(store, archive) for archive in example_archives())
        imported = _long_import(folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(base_url=f"http://127.0.0.1:{port}", viewport={"width": 1366, "height": 768})
        context.set_default_timeout(120_000)
        yield from _first_pictures(context, example, whole, imported)
        yield from _moves(context, "Corée's whole game", whole)
        yield from _moves(context, "the long import", imported)


def _long_import(folder: Path) -> str:
    environment = {**os.environ, "STAFFRIDE_STORE": f"sqlite:///{folder / 'games.sqlite3'}"}
    files = folder / "files"
    write_example(files, logs=LOGS, steps=STEPS, pieces=PIECES)
    said = subprocess.run([STAFFRIDE, "import", files], env=environment, check=True, capture_output=True, text=True)
    return said.stdout.split()[0]


def _first_pictures(context: BrowserContext, example: str, whole: str, imported: str) -> Iterator[Figure]:
    """Each round opens at another position, so that the server has not kept its answer."""
    starts = {
        "the example": (example, 2),
        "Corée's whole game": (whole, 2),
        "the long import": (imported, 2),
        "the long import, at 9,000": (imported, 9000),
    }
    rounds = [[_first_picture(context, game, at + run) for game, at in starts.values()] for run in range(RUNS + 1)]
    baseline, *others = map(median, zip(*rounds[1:], strict=True))
    for name, taken in zip(list(starts)[1:], others, strict=True):
        yield Figure(f"First picture of {name}", taken, "ms", baseline, "the rulebook's example", at_most=2)


def _first_picture(context: BrowserContext, game: str, position: int) -> float:
    with closing(context.new_page()) as tab:
        tab.goto(f"/games/{game}?at={position}", wait_until="commit")
        drawn = float(tab.evaluate(DRAWN))
        tab.wait_for_selector("#table:not([aria-busy])")
        return drawn


def _moves(context: BrowserContext, name: str, game: str) -> Iterator[Figure]:
    """The trials take turns, so that a busy machine slows them alike. The seeks spread the steps over the game."""
    with closing(context.new_page()) as tab, closing(context.new_page()) as bare:
        tab.goto(f"/games/{game}?at=1000")
        tab.wait_for_selector("#table:not([aria-busy])")
        bare.add_script_tag(content=get_plotlyjs())
        bare.evaluate(BARE, tab.evaluate(FIGURE))
        trials = [(tab, STEP), (tab, SEEK), (bare, REACT)]
        rounds = [[_milliseconds(*trial) for trial in trials] for _ in range(RUNS + 1)]
        step, seek, react = map(mean, zip(*rounds[1:], strict=True))
        yield Figure(f"A step in {name}", step, "ms", react, "a bare Plotly.react", at_most=1.5)
        yield Figure(f"A seek in {name}", seek, "ms", react, "a bare Plotly.react", at_most=4)
        yield Figure(f"The page of {name}", _megabytes(context), "MB", at_most=400)


def _milliseconds(tab: Page, action: str) -> float:
    """The processor time of the main thread for one action, from the call until the next frame has been made."""
    session = tab.context.new_cdp_session(tab)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    tab.evaluate(REPEAT.replace("ACTION", action), MOVES)
    metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return float(1000 * metrics["TaskDuration"] / MOVES)


def _megabytes(context: BrowserContext) -> float:
    """The resident memory of the largest process that shows a page, with Chromium's own code."""
    assert context.browser
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    ids = ",".join(str(process["id"]) for process in processes if process["type"] == "renderer")
    return max(map(int, subprocess.check_output(["ps", "-o", "rss=", "-p", ids]).split())) / 1024

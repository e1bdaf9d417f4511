"""What a step through the bundled bot game costs the page, beside a bare ``Plotly.react`` of as many points.

python benchmarks/stepping.py

Each figure is the processor time of Chromium's main thread (script, style, layout and paint), from the call until the
next frame has been made. A step is the → key on the whole page, at 1366x768. The bare figure has the map's own traces
in fresh arrays, with no counters, arrows or page. A plainer one has all of those points in a single line.
They take turns, in runs spread over the game, so that a busy machine slows them alike.
"""

import shutil
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import click
from playwright.sync_api import Page, sync_playwright
from plotly.offline import get_plotlyjs  # type: ignore[import-untyped]

from replay.export.offline_page import offline_page
from service.examples import example_archives

TARGET = 1.5
STEP = "() => document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }))"
REACT = """() => {
    const fresh = traces.map((trace) => ({ ...trace, x: [...trace.x], y: [...trace.y] }));
    return Plotly.react("bare", fresh, structuredClone(layout), { staticPlot: true });
}"""
FIGURE = "() => { const { data, layout } = document.getElementById('map'); return JSON.stringify({ data, layout }); }"
BARE = """([figure, single]) => {
    const { data, layout } = JSON.parse(figure);
    const [x, y] = ["x", "y"].map((axis) => data.flatMap((trace) => trace[axis]));
    window.traces = single ? [{ x, y, mode: "lines", line: { simplify: false } }] : data;
    window.layout = { ...layout, images: [], shapes: [] };
    document.body.replaceChildren(Object.assign(document.createElement("div"), { id: "bare" }));
    return x.filter((value) => value !== null).length;
}"""
REPEAT = """async (times) => {
    for (let time = 0; time < times; time++) {
        await (ACTION)();
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }
}"""


def milliseconds(page: Page, action: str, times: int) -> float:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.evaluate(REPEAT.replace("ACTION", action), times)
    metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return float(1000 * metrics["TaskDuration"] / times)


def seek(page: Page, position: int) -> None:
    page.fill("#slider", str(position))
    page.locator("#slider").blur()
    page.wait_for_timeout(300)


@click.command(help=__doc__)
@click.option("--runs", default=6, show_default=True)
@click.option("--steps", default=25, show_default=True, help="In each run.")
def main(runs: int, steps: int) -> None:
    archive = max(example_archives(), key=lambda one: len(one.entries))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "game.html")
        file.write_text(offline_page(archive), "utf-8")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        game, bare, line = (browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(3))
        game.goto(file.as_uri())
        game.wait_for_selector("#map .trace", state="attached")
        for page in (bare, line):
            page.add_script_tag(content=get_plotlyjs())
        points = [page.evaluate(BARE, [game.evaluate(FIGURE), page is line]) for page in (bare, line)]
        trials = {"A step": (game, STEP), "Bare, the same traces": (bare, REACT), "Bare, a single line": (line, REACT)}
        for trial in trials.values():
            milliseconds(*trial, 5)  # Warms up the compiler.
        costs: dict[str, list[float]] = {name: [] for name in trials}
        for run in range(runs):
            start = 2 + run * (len(archive.entries) - steps) // runs
            seek(game, start)
            for name, trial in trials.items():
                costs[name].append(milliseconds(*trial, steps))
            if int(game.input_value("#slider")) < start + steps:
                raise click.ClickException("The page did not step.")
    report(costs, points[0])


def report(costs: dict[str, list[float]], points: int) -> None:
    for name, runs in costs.items():
        click.echo(f"{name:24}{mean(runs):6.1f} ms  (runs from {min(runs):.1f} to {max(runs):.1f})")
    step, bare, line = map(mean, costs.values())
    click.echo(f"With {points} points, a step costs {step / bare:.2f} times the same traces (target: {TARGET}),")
    click.echo(f"and {step / line:.2f} times a single line.")


if __name__ == "__main__":
    main()

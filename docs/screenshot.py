"""Makes the README's picture: the bundled bot game, at its most crowded combat in the Pusan perimeter."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from replay.export.offline_page import offline_page
from replay.log.archive import Archive
from replay.log.codec import ruling_of
from replay.projection.fold import walk
from service.examples import example_archives

PICTURE = Path(__file__).with_name("images") / "viewer.png"
PERIMETER = {"86", "87", "88", "89", "94", "95", "96"}


def combats(archive: Archive) -> Iterator[tuple[int, int]]:
    """For each combat in the perimeter, how many pieces stood there, and its position."""
    for entry, fact, match in walk(archive.entries):
        caption = match.caption(fact, ruling_of(entry))
        if caption.kind == "combat" and PERIMETER.issuperset(caption.areas):
            yield sum(piece.at in PERIMETER for piece in match.summary().pieces.values()), entry.position


def main() -> None:
    archive = max(example_archives(), key=lambda one: len(one.entries))
    _, position = max(combats(archive))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "game.html")
        file.write_text(offline_page(archive), "utf-8")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(file.as_uri())
        page.fill("#slider", str(position))
        for button in ("zoom-in", "zoom-in", "follow"):
            page.click(f"#{button}")
        page.click("#title")
        page.screenshot(path=PICTURE)
    print(f"{PICTURE}: position {position}, {PICTURE.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()

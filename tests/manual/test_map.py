"""The map in docs/architecture.md names only what exists, and leaves out no folder."""

import re

from tests.manual.pages import blocks
from tests.support.paths import ROOT

NAME = re.compile(r"(?<![\w/])\w[\w/]*(?:\.py|\.js|/)(?![\w/])")
NAME_COLUMN = 26


def mapped():
    """Each path on the map. An indented line is within the folder above it, and so are the files that a line lists."""
    folder = ROOT
    for line in "".join(blocks(ROOT / "docs/architecture.md", "map")).splitlines():
        if line.startswith(" "):
            paths, description = [folder / name for name in line[:NAME_COLUMN].split()], line[NAME_COLUMN:]
        else:
            name, _, description = line.partition(" ")
            folder = ROOT / name
            paths = [folder]
        yield from paths
        yield from (paths[0] / name for name in NAME.findall(description))


def test_all_that_the_map_names_exists():
    assert [str(path) for path in mapped() if not path.exists()] == []


def test_each_package_is_on_the_map_or_in_a_games_folder():
    layers = ("domain", "replay", "workers", "service", "config")
    packages = {file.parent for layer in layers for file in (ROOT / layer).rglob("__init__.py")}
    shown = {folder for path in mapped() for folder in (path, *path.parents)}
    assert [str(one) for one in packages - shown if "games" not in one.relative_to(ROOT).parts] == []

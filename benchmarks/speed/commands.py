"""The command line on Corée's whole game: starting, importing, and the memory of each export."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from pathlib import Path

from benchmarks.speed.figures import Figure, medians
from benchmarks.speed.games import archive_file, whole_game
from benchmarks.speed.processes import STAFFRIDE, cost, costs


def start_up(folder: Path) -> Iterator[Figure]:
    commands = ([str(STAFFRIDE), "--help"], [sys.executable, "-c", "import click"])
    runs = [partial(subprocess.run, command, cwd=folder, check=True, capture_output=True) for command in commands]
    ours, bare = medians(runs, rounds=10)
    yield Figure("staffride --help", ours, "ms", bare, 'python -c "import click"', at_most=3)


def imports(folder: Path) -> Iterator[Figure]:
    """Start-up would flatter the ratios, so it is not timed."""
    record, archive = str(files("examples") / "bot-game.txt"), archive_file(folder, whole_game())
    tiny = archive_file(folder, whole_game()[:10])
    for name, file in (("record", record), ("archive", archive)):
        ours, audit = costs(folder, [["import", file], ["audit", file]], tiny)
        yield Figure(f"Import a whole game's {name}", ours.seconds, "s", audit.seconds, "its audit", at_most=1.2)


def exports(folder: Path) -> Iterator[Figure]:
    """BBCode is written as BoardGameGeek's posts are, and Markdown with the same pictures."""
    archive = archive_file(folder, whole_game())
    for kind in ("replay", "html", "bgg", "pdf"):
        memory = cost(folder, ["export", "--format", kind, "-o", f"{kind}.zip", archive]).megabytes
        yield Figure(f"Memory of all processes for a whole game's {kind}", memory, "MB", at_most=300)

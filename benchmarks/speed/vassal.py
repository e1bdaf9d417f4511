"""What importing a VASSAL game costs, on a generated one of the size of a long game by mail."""

import sys
from collections.abc import Iterator, Sequence
from io import BytesIO
from math import inf
from pathlib import Path

from benchmarks.speed.figures import Figure, seconds
from benchmarks.speed.processes import Cost, cost
from examples.vassal import write_example
from workers.importers.vassal.files import open_log
from workers.importers.vassal.splitting import commands, split

LOGS, STEPS, PIECES = 17, 9300, 2300


def vassal_import(folder: Path) -> Iterator[Figure]:
    example = write_example(folder / "game", logs=LOGS, steps=STEPS, pieces=PIECES)
    bare = seconds(lambda: _bare_fold(example.logs))
    one = cost(folder, ["import", "game"])
    work = f"Import {LOGS} logs, {STEPS:,} steps and {PIECES:,} pieces"
    yield Figure(work, one.seconds, "s", bare, "a bare decode and fold")
    yield Figure(work, one.seconds, "s", at_most=40)
    yield Figure(work, one.megabytes, "MB", at_most=500)

    write_example(folder / "long", logs=LOGS, steps=10 * STEPS, pieces=PIECES)
    work, against = "Import ten times the steps", f"{STEPS:,} steps"
    try:
        ten = cost(folder, ["import", "long"])
    except RuntimeError as refusal:
        print(refusal, file=sys.stderr)
        ten = Cost(inf, inf)
    yield Figure(work, ten.seconds, "s", one.seconds, against, at_most=12)
    yield Figure(work, ten.megabytes, "MB", one.megabytes, against, at_most=3)


def _bare_fold(logs: Sequence[Path]) -> None:
    """Split every command and keep each piece's last, with no traits, stacks, pictures or store."""
    for log in logs:
        last = {}
        for command in commands(open_log(BytesIO(log.read_bytes()), log.name).text):
            verb, *fields = split(command.removeprefix("LOG\t"), "/")
            if verb in ("+", "D", "M"):
                last[fields[0]] = fields

"""What a ``staffride`` command costs as a process of its own."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

STAFFRIDE = Path(sys.executable).with_name("staffride")

_METERED = """
import resource, runpy, sys
del sys.argv[0]
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
finally:
    peaks = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print("", sum(peaks), file=sys.stderr)
"""
_THROUGH_A_SHELL = ("sh", "-c", '"$@" || exit', "sh")
"""A process's peak starts from that of the one that it was forked from, so that one must be small."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The command's peak plus its child's, as if they came at once."""

    def less(self, other: "Cost") -> "Cost":
        return Cost(self.seconds - other.seconds, self.megabytes - other.megabytes)


def costs(folder: Path, commands: Sequence[Sequence[str]], runs: int) -> list[Cost]:
    """Each command's quickest run, since noise only adds. They take turns."""
    rounds = [[cost(folder, words) for words in commands] for _ in range(runs)]
    return [min(tries) for tries in zip(*rounds, strict=True)]


def cost(folder: Path, words: Sequence[str]) -> Cost:
    """One run, with a new store."""
    for old in folder.glob("store.db*"):
        old.unlink()
    environment = {**os.environ, "STAFFRIDE_STORE": f"sqlite:///{folder / 'store.db'}"}
    command = [*_THROUGH_A_SHELL, sys.executable, "-c", _METERED, str(STAFFRIDE), *words]
    start = perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode:
        raise RuntimeError(f"staffride {' '.join(words)} failed: {done.stderr.decode()}")
    return Cost(perf_counter() - start, int(done.stderr.split()[-1]) / 1024)

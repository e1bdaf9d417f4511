"""What a ``staffride`` command costs as a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median_low
from time import perf_counter
from typing import NamedTuple

STAFFRIDE = Path(sys.executable).with_name("staffride")

_METERED = """
import json, resource, sys, time
from service.cli import main
for words in json.loads(sys.argv[1]):
    start = time.perf_counter()
    if status := main(words, standalone_mode=False):
        sys.exit(status)
peaks = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
print("", time.perf_counter() - start, sum(peaks), file=sys.stderr)
"""
_THROUGH_A_SHELL = ("sh", "-c", '"$@" || exit', "sh")
"""A process's peak starts from that of the one that it was forked from, so that one must be small."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The command's peak plus its child's, as if they came at once."""


def costs(folder: Path, commands: Sequence[Sequence[str]], tiny: str, runs: int = 3) -> list[Cost]:
    """Each command's median run, without its start-up. They take turns, and each ends with the file that it reads.

    Its process first does the same with the ``tiny`` file, which is not timed.
    """
    rounds = [[cost(folder, words, warm_up=[*words[:-1], tiny]) for words in commands] for _ in range(runs)]
    return [median_low(tries) for tries in zip(*rounds, strict=True)]


def cost(folder: Path, words: Sequence[str], warm_up: Sequence[str] = ()) -> Cost:
    """One run, with a new store. Start-up is timed too, unless another command warms the process up."""
    for old in folder.glob("store.db*"):
        old.unlink()
    environment = {**os.environ, "STAFFRIDE_STORE": f"sqlite:///{folder / 'store.db'}"}
    command = [*_THROUGH_A_SHELL, sys.executable, "-c", _METERED, json.dumps([warm_up, words] if warm_up else [words])]
    start = perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode:
        raise RuntimeError(f"staffride {' '.join(words)} failed: {done.stderr.decode()}")
    last, kilobytes = map(float, done.stderr.split()[-2:])
    return Cost(last if warm_up else perf_counter() - start, kilobytes / 1024)

"""Timing two things fairly, and printing one beside the other."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Figure:
    work: str
    measured: float
    unit: str
    baseline: float | None = None
    against: str = ""
    at_most: float | None = None
    """The target for ``measured / baseline``, or with no baseline for ``measured`` itself."""
    at_least: float | None = None

    def __str__(self) -> str:
        line, value = f"{self.work:52}{_short(self.measured):>8} {self.unit:6}", self.measured
        if self.baseline is not None:
            value /= self.baseline
            line += f"{_short(self.baseline):>8} {self.against:34}{value:6.2f}x"
        if self.at_most is not None:
            line += f"  at most {self.at_most:g}: {'met' if value <= self.at_most else 'MISSED'}"
        if self.at_least is not None:
            line += f"  at least {self.at_least:g}: {'met' if value >= self.at_least else 'MISSED'}"
        return line.rstrip()


def _short(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == round(value) else f"{value:.3g}"


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def medians(works: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """In milliseconds. After a round to warm up they take turns, so that a busy machine slows them alike."""
    gc.collect()
    timed = [[seconds(work) for work in works] for _ in range(rounds + 1)][1:]
    return [1000 * median(times) for times in zip(*timed, strict=True)]

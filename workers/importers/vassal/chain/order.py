"""Suggests the order in which logs were played."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from workers.importers.vassal.chain.logs import Log, distance


def suggested(stored: Sequence[Log], new: Sequence[Log]) -> list[Log]:
    """All the logs, each after the one that it goes on from. Of two lines of play, the newer comes last.

    Dates decide, unless positions clearly say otherwise. Every new log is newer than every stored one.
    """
    new = sorted(new, key=lambda log: (log.opened.saved, _in_number_order(log.file)))
    by_date = list(stored)
    for log in new:
        earlier = (index for index, other in enumerate(by_date, 1) if other.opened.saved <= log.opened.saved)
        by_date.insert(max(earlier, default=0), log)
    forerunners = _forerunners(by_date)

    newest: dict[Log, int] = {}
    for age, log in enumerate([*stored, *new]):
        newest |= dict.fromkeys(_ancestry(log, forerunners), age)
    followers = defaultdict[Log | None, list[Log]](list)
    for log in sorted(by_date, key=newest.__getitem__, reverse=True):
        followers[forerunners.get(log)].append(log)

    order, due = [], followers[None]
    while due:
        order.append(due.pop())
        due += followers[order[-1]]
    return order


def doubtful(differing: int) -> float:
    """What a match counts for when it goes against the order: it must be more than twice as close to win."""
    return 2 * differing + 0.5


def _forerunners(by_date: Sequence[Log]) -> dict[Log, Log]:
    """The log that each but the first goes on from. The closest matches are taken first."""
    passed = [set(log.checksums) for log in by_date]

    def cost(pair: tuple[int, int]) -> tuple[float, bool, int]:
        first, second = pair
        earlier, later = by_date[first], by_date[second]
        differing = distance(earlier.closing, later.opening)
        weight = differing if second == first + 1 else doubtful(differing)
        if first < second and later.checksums[0] in passed[first]:
            weight = min(weight, doubtful(0) + 0.25)  # It repeats or replaces a part of that log.
        return weight, second < first, abs(second - first)

    forerunners: dict[Log, Log] = {}
    for first, second in sorted(permutations(range(len(by_date)), 2), key=cost):
        earlier, later = by_date[first], by_date[second]
        if later not in forerunners and later not in _ancestry(earlier, forerunners):
            forerunners[later] = earlier
    return forerunners


def _ancestry(log: Log | None, forerunners: dict[Log, Log]) -> Iterator[Log]:
    while log:
        yield log
        log = forerunners.get(log)


def _in_number_order(name: str) -> str:
    """A key that puts ``turn 2`` before ``turn 10``."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())

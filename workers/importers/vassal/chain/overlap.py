"""Finds the steps that one log repeats from another, as when a player records while watching."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from domain.table.facts import Acted
from workers.importers.vassal.chain.logs import Log, opened_at, same_step

CONVINCING = 8
"""So many equal steps in a row are no coincidence, even if each is one die."""
MOST_ASIDES = 20
"""How many remarks in a row a watcher may type between two repeated steps."""


@dataclass(frozen=True)
class Overlap:
    reaches: int
    """How many of the earlier log's steps have been played where the repetition ends."""
    repeated: list[int]
    """The indexes of the later log's steps that are repeats."""


def overlap(earlier: Log, later: Log, *, could_follow: bool) -> Overlap | None:
    """The longest run of ``earlier``'s steps with which ``later`` begins, from the same position.

    ``could_follow`` says that ``later`` also opens where play stands. Then a short run may be chance, as when two
    dice fall as they did before.
    """
    found = []
    for start, checksum in enumerate(earlier.checksums):
        if checksum != later.checksums[0] or not (repeated := list(_repeats(earlier, start, later))):
            continue
        reaches = start + len(repeated)
        whole = reaches == len(earlier.steps) or repeated[-1] == len(later.steps) - 1
        sure = (whole and start == 0 and len(repeated) > 1) if could_follow else (whole or start == 0)
        if sure or len(repeated) >= CONVINCING:
            found.append(Overlap(reaches, repeated))
    return max(found, key=lambda one: len(one.repeated), default=None)


def without(log: Log, repeated: list[int]) -> Log:
    """The log as it goes on from the last repeated step. The watcher's own remarks are kept."""
    opened = replace(log.opened, copied=log.opened.copied + len(repeated))
    left_out = set(repeated)
    steps = [step for index, step in enumerate(log.steps) if index not in left_out]
    return Log(opened_at(log.state_after(repeated[-1] + 1), opened), steps)


def _repeats(earlier: Log, start: int, later: Log) -> Iterator[int]:
    asides = 0
    for index, step in enumerate(later.steps):
        if start == len(earlier.steps):
            return
        if same_step(earlier.steps[start], step):
            yield index
            start, asides = start + 1, 0
        elif _is_aside(step) and asides < MOST_ASIDES:
            asides += 1
        else:
            return


def _is_aside(step: Acted) -> bool:
    change = step.change
    return not (step.rolls or step.undo or change.spots or change.faces or change.removed)

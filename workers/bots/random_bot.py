"""A bot with no plan, which tries every kind of order."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from domain.match import Match
from domain.waiting import Choice

WEIGHTS = {"end": 1}
USUAL_WEIGHT = 6


class RandomBot:
    """Picks a verb and then one of its orders. Picked evenly, moves would crowd out all else."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, match: Match, choices: Sequence[Choice]) -> str:
        by_verb = defaultdict(list)
        for order in sorted(choice.order for choice in choices):
            by_verb[order.split()[0]].append(order)
        [verb] = self._random.choices(list(by_verb), [WEIGHTS.get(verb, USUAL_WEIGHT) for verb in by_verb])
        return self._random.choice(by_verb[verb])

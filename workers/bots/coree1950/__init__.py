"""A bot that plays Corée 1950 to win. It gives every listed order a gain, and takes the greatest."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from domain.games.coree1950.referee import Referee
from domain.match import Match
from domain.waiting import Choice
from workers.bots.coree1950 import fighting, logistics, manoeuvre
from workers.bots.coree1950.outlook import Outlook

WHIM = 0.15
"""The most that chance adds to a gain, so that no two seeds play alike."""


def _leadership(outlook: Outlook, choice: Choice) -> float:
    return outlook.power(choice.pieces)


GAINS: dict[str, Callable[[Outlook, Choice], float]] = {
    "drop": manoeuvre.drop_gain,
    "embark": manoeuvre.embark_gain,
    "land": manoeuvre.land_gain,
    "assault": lambda outlook, choice: 50 + _leadership(outlook, choice),
    "lead": _leadership,
    "smith": lambda outlook, choice: choice.order == "smith",
    "hold": fighting.hold_gain,
    "retreat": fighting.retreat_gain,
    "advance": fighting.advance_gain,
    "disband": lambda outlook, choice: -_leadership(outlook, choice),
    "displace": logistics.place_gain,
    "place": logistics.place_gain,
    "call": logistics.call_gain,
    "choose": lambda outlook, choice: 12,
    "refit": logistics.refit_gain,
    "rebuild": logistics.rebuild_gain,
    "reorganise": logistics.reorganise_gain,
    "chromite": logistics.chromite_gain,
    "intervene": lambda outlook, choice: 50,
    "end": lambda outlook, choice: 0,
}


class General:
    """Plays either side. It remembers nothing between orders, so any worker can take its turn."""

    game = "coree1950"
    kind = "general"

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, match: Match, choices: Sequence[Choice]) -> str:
        referee, seat = match.rules, match.awaited()
        assert isinstance(referee, Referee)
        assert seat
        outlook = Outlook(referee.situation(match.state), seat)
        by_verb = defaultdict(list)
        for choice in choices:
            by_verb[choice.order.split()[0]].append(choice)

        gains = manoeuvre.move_gains(outlook, by_verb.pop("move", []))
        attacks = by_verb.pop("attack", []) + by_verb.pop("reattack", [])
        gains |= fighting.attack_gains(outlook, attacks, partial(referee.odds, match.state))
        gains |= {choice.order: GAINS[verb](outlook, choice) for verb, some in by_verb.items() for choice in some}

        # Chance only reorders what is worth doing anyway.
        random = Random(f"{self._seed} {match.position}")
        return max(gains, key=lambda order: gains[order] + (random.random() * WHIM if gains[order] > 0 else 0))

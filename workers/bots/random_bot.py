"""A bot with no plan, which tries every kind of order and invents whatever it is asked to declare."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from domain.errors import Refusal
from domain.match import Match
from domain.waiting import Choice, Decision, Parameter, Prompt

PLAIN_HABITS = {"end": 1 / 6}
"""The verbs' weights for a game that gives none. Picked evenly, ``end`` would close most phases at once."""
FILLINGS = 5
"""How often a prompt is filled in before another kind of order is picked."""
PICKS = 6
PICKS_WITH_NOTHING_LISTED = 200
OPEN_RANGE = 9
INVENTED_TEXT = "something that the bot made up"

_HOLE = re.compile(r"\{([^{}]+)\}")


class Stuck(RuntimeError):
    """A game that cannot go on, or will not end. It is a fault in the rules code."""


class RandomBot:
    """Picks a verb and then one of its orders. Picked evenly, moves would crowd out all else."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._refusal = ""

    def choose(self, match: Match, choices: Sequence[Choice]) -> str:
        waiting, habits = match.waiting(), match.edition.game.about.habits or PLAIN_HABITS
        listed = _by_verb(sorted(choice.order for choice in choices))
        if isinstance(waiting, Decision) and waiting.prompts:
            verbs = list(dict.fromkeys([*listed, *(_verb(prompt.form) for prompt in waiting.prompts)]))
            for pick in range(PICKS if listed else PICKS_WITH_NOTHING_LISTED):
                # Late on, a verb that the bot has no habit of may be the only one left that is legal.
                verb = self._pick(verbs, habits if pick < PICKS_WITH_NOTHING_LISTED // 2 else {})
                prompts = [prompt for prompt in waiting.prompts if _verb(prompt.form) == verb]
                prompt = self._random.choice([*prompts, None] if verb in listed else [*prompts])
                if prompt is None:
                    return self._random.choice(listed[verb])
                if order := self._answer(match, waiting.seat, prompt, widely=pick >= PICKS):
                    return order
        if not listed:
            raise Stuck(f"At position {match.position} the bot finds no answer to {waiting}. {self._refusal}".strip())
        return self._random.choice(listed[self._pick(list(listed), habits)])

    def aside(self, match: Match, often: float) -> tuple[str, str] | None:
        """With the chance ``often``, some seat and an aside that it may give now."""
        waiting, habits = match.waiting(), match.edition.game.about.habits
        if not isinstance(waiting, Decision) or not waiting.asides or self._random.random() >= often:
            return None
        weights = [habits.get(_verb(prompt.form), 1) for prompt in waiting.asides]
        if not any(weights):
            return None
        seat, [prompt] = self._random.choice(match.seats), self._random.choices(waiting.asides, weights)
        order = self._answer(match, seat, prompt, widely=False)
        return (seat, order) if order else None

    def _pick(self, verbs: Sequence[str], habits: Mapping[str, float]) -> str:
        weights = [habits.get(verb, 1) for verb in verbs]
        return self._random.choices(verbs, weights if any(weights) else None)[0]

    def _answer(self, match: Match, seat: str, prompt: Prompt, *, widely: bool) -> str | None:
        """The prompt, filled in so that the rules accept it. Judging an order changes nothing."""
        for _ in range(FILLINGS if prompt.parameters else 1):
            order = _filled(prompt, {one.name: self._invent(one, widely) for one in prompt.parameters})
            try:
                match.decide(seat, order)
            except Refusal as refusal:
                self._refusal = f"It last tried '{order}': {refusal}"
            else:
                return order
        return None

    def _invent(self, parameter: Parameter, widely: bool) -> str:
        if parameter.likely and not (widely and parameter.kind != "text" and self._random.random() < 0.5):
            return self._random.choice(parameter.likely)
        if parameter.kind != "number":
            return self._random.choice(parameter.choices or (INVENTED_TEXT,))
        least, most = parameter.least, parameter.most
        if least is None:
            least = 0 if most is None or most >= 0 else most - OPEN_RANGE
        return str(self._random.randint(least, least + OPEN_RANGE if most is None else max(least, most)))


def _filled(prompt: Prompt, values: Mapping[str, str]) -> str:
    return _HOLE.sub(lambda hole: values.get(hole[1], hole[0]), prompt.form)


def _verb(order: str) -> str:
    return order.split()[0]


def _by_verb(orders: Iterable[str]) -> dict[str, list[str]]:
    by_verb = defaultdict(list)
    for order in orders:
        by_verb[_verb(order)].append(order)
    return by_verb

"""What an order risks, and what rides on a roll.

Each total is tried on the procedure that would roll it, as far as its first ruling, so a preview cannot differ from
play. A cell that nobody has declared has no result to show, and is counted as such.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from domain.events import Event
from domain.games.red_beach_one.results import Hit
from domain.games.red_beach_one.rules.combat.resolution import fort_fires_first, volley
from domain.games.red_beach_one.rules.impulses import check_impulse
from domain.games.red_beach_one.rules.landings import coastal_fire, lose_amtracs
from domain.games.red_beach_one.rules.procedure import Play, procedure
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import JP, US
from domain.prose import capitalised
from domain.rulings import Ruling
from domain.tableside.state import Call, Held
from domain.tableside.waits import Question, Throw, Wait
from domain.view.workings import Odds, Outcome, Stakes
from domain.waiting import Roll

UNDECLARED = "not yet declared"
METHOD = (
    "A roll on the CRT or the Coastal Defense CRT is worth the steps in its result: a gain if the Marines fire, a loss "
    "if they are fired on. D, R and stars count for nothing. A roll is weighed only if its whole column was known."
)
_BEFORE_FIRE = ("attack", "support", "adjust", "fire", "first")
_ROLLING = [one.__name__ for one in (volley, check_impulse, coastal_fire, lose_amtracs)]

Stage = Callable[[Call, Callable[[Event], None]], Play]
"""Makes the ``Play`` for a call, in the state that is being weighed."""


class _Recorded(Exception):
    def __init__(self, ruling: Ruling | None) -> None:
        self.ruling = ruling


def _stop(event: Event) -> None:
    raise _Recorded(event.ruling)


def _try(stage: Stage, call: Call) -> Question | Throw | Ruling | None:
    try:
        procedure[call.name](stage(call, _stop), *call.args)
    except Wait as wait:
        return wait.until
    except _Recorded as recorded:
        return recorded.ruling
    return None


@dataclass(frozen=True)
class _Column:
    roll: Roll
    rulings: dict[int, Ruling]
    """By the total of the dice, for the cells that are known."""

    @property
    def totals(self) -> list[int]:
        return list(map(sum, product(range(1, 7), repeat=self.roll.dice)))

    def chances(self) -> dict[str, int]:
        return Counter(_result(self.rulings[n]) if n in self.rulings else UNDECLARED for n in sorted(self.totals))


def _column(stage: Stage, call: Call, throw: Throw) -> _Column:
    roll = throw.chance
    assert isinstance(roll, Roll)

    def known() -> Iterator[tuple[int, Ruling]]:
        for total in range(roll.dice, 6 * roll.dice + 1):
            held = [*call.held, Held(throw.key, outcome=[total])]
            if isinstance(ruling := _try(stage, replace(call, held=held)), Ruling):
                yield total, ruling

    return _Column(roll, dict(known()))


def _result(ruling: Ruling) -> str:
    values = ruling.values
    if "lost" in values:
        return f"{values['lost']} lost"
    return str(values.get("meaning") or values.get("outcome") or values["tank"])


def odds(stage: Stage, state: State, verb: str) -> Odds | None:
    """``state`` is as the order leaves it. Until someone fires, the Marines' own fire is what a player weighs."""
    if state.result or (call := state.agenda[0]).name not in procedure:  # That is a player's own roll, on no table.
        return None
    if call.held and verb in ("attack", "support"):  # The order itself waits on a declaration.
        return _odds(stage, call)
    if state.combat and verb in _BEFORE_FIRE:
        marines = _odds(stage, Call(volley.__name__, [US]))
        if marines and fort_fires_first(stage(Call(""), _stop)):
            first = _try(stage, Call(volley.__name__, [JP]))
            at = f": {first.chance.purpose}" if isinstance(first, Throw) else ""
            return replace(marines, text=f"{marines.text} The fort fires first (8.713){at}.")
        return marines
    rolls = call.name in _ROLLING or isinstance(_try(stage, call), Throw)
    return _odds(stage, call) if rolls else None


def _odds(stage: Stage, call: Call) -> Odds | None:
    due = _try(stage, call)
    if isinstance(due, Question) and due.remembered_as:
        text = f"The odds wait on a value that is {UNDECLARED}: {due.remembered_as}."
        return Odds(text, {"needs": due.remembered_as}, [], {UNDECLARED: 1}, 1)
    if not isinstance(due, Throw):
        return None
    column = _column(stage, call, due)
    text, chances = f"{capitalised(column.roll.purpose)}.", column.chances()
    dice = {"dice": column.roll.dice}
    if not column.rulings:
        return Odds(text, dice, [], chances, len(column.totals))
    text += f" In {len(column.totals)} throws: {'; '.join(f'{result}, {ways}' for result, ways in chances.items())}."
    ruling = next(iter(column.rulings.values()))
    values = {name: ruling.values[name] for name in ("attack", "defence", "column") if name in ruling.values}
    return Odds(text, values or dice, ruling.modifiers, chances, len(column.totals), ruling.readings)


def stakes(stage: Stage, state: State) -> Stakes | None:
    call = state.agenda[0]
    if call.name not in (volley.__name__, coastal_fire.__name__) or not isinstance(due := _try(stage, call), Throw):
        return None
    column = _column(stage, call, due)
    if column.rulings.keys() != set(column.totals):
        return None
    sign = 1 if call.args[0] == US else -1
    results = {total: str(ruling.values["result"]) for total, ruling in column.rulings.items()}
    return Stakes(US, {n: Outcome(one, sign * Hit.read(one).steps) for n, one in results.items()}, "steps", METHOD)

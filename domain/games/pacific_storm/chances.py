"""What an order risks, and what rides on a roll. Each rule states the risk as it calls for its dice."""

from collections import Counter
from collections.abc import Callable
from itertools import product

from domain.prose import capitalised
from domain.tableside.waits import Question, Risk, Throw
from domain.view.workings import Odds, Outcome, Stakes
from domain.waiting import Roll

FACES = range(1, 7)
GRADES = ("a poor roll", "a middling roll", "a good roll")
METHOD = (
    "A roll is worth one success if it gives its thrower what was wanted, and minus one if it scores for the enemy. "
    "An attack succeeds on the die that its order said it needed. If the order gave none, it succeeds at or under "
    "the firer's strength, which is reconstructed, whatever the players then declare. "
    "Where the strength or the table is not known, or the die is a count, a roll is worth only how well it fell: "
    "from 0 for the worst face to 1 for the best."
)


def trial(succeeds: Callable[[int], bool], success: str, failure: str) -> Risk:
    """The risk in one die that either gives its thrower what was wanted or does not."""
    return Risk({die: Outcome(success, 1) if succeeds(die) else Outcome(failure, 0) for die in FACES})


def by_height(*, high: bool, note: str = "", result: Callable[[int], str] | None = None) -> Risk:
    """The risk in one die of which the referee knows only whether its thrower wants it high."""
    ranks = {die: die - 1 if high else 6 - die for die in FACES}
    outcomes = {die: Outcome(result(die) if result else GRADES[rank // 2], rank / 5) for die, rank in ranks.items()}
    return Risk(outcomes, by_height=True, note=note)


def odds(due: Question | Throw | None, proviso: str = "") -> Odds | None:
    if not (isinstance(due, Throw) and isinstance(roll := due.chance, Roll) and (risk := due.risk)):
        return None
    chances = Counter(risk.outcomes[sum(faces)].result for faces in product(FACES, repeat=roll.dice))
    text = f"{capitalised(roll.purpose)}{proviso}. {risk.note}".strip()
    return Odds(text, {"dice": roll.dice}, risk.modifiers, dict(chances), chances.total(), sources=risk.sources)


def stakes(due: Question | Throw | None) -> Stakes | None:
    if isinstance(due, Throw) and due.risk and due.chance.seat:
        return Stakes(due.chance.seat, due.risk.outcomes, "successes", METHOD, due.risk.by_height)
    return None

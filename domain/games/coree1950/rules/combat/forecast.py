"""The exact chances of a combat that is declared but not yet rolled."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from domain.games.coree1950.rules.combat.attack import strongest
from domain.games.coree1950.rules.combat.losses import survives_a_loss
from domain.games.coree1950.rules.combat.odds import RESULTS, assess
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.state import Combat
from domain.games.coree1950.terms import NO
from domain.view.workings import Odds

FACES = range(1, 7)
SUPPORTS = {"op": "an OP", "commandos": "the commandos"}
"""What an attack may spend for more columns, by its word in the order."""


def forecast(s: Situation, risky: bool) -> Odds:
    """Where the defender still has a principal unit to choose, this supposes the one that suits him best."""
    combat = s.combat
    assessments = [(assess(s, replace(combat, defender_lead=lead)), lead) for lead in _leads(s)]
    assessment, lead = min(assessments, key=lambda pair: pair[0].column or 0)
    counts = Counter(assessment.result(s, die) for die in FACES)
    chances = {result: counts[result] for result in RESULTS if counts[result]}

    text = f"{assessment.attack} against {assessment.defence}: "
    if assessment.column is None:
        text += "an overrun, so DE without a roll."
    else:
        text += f"column {assessment.column}; {', '.join(f'{result} {n} in 6' for result, n in chances.items())}."
        if len({other.column for other, _ in assessments}) > 1:
            text += f" This supposes that {lead} leads the defence."
        if smith_may_come(s):
            text += " Task Force Smith may yet take a column off."
        text += _tests_at_stake(s, chances)
    text += "".join(f" Spending {SUPPORTS[word]} changes nothing here." for word in wasted(s))
    grounds = assessment.grounds
    if assessment.column is not None:
        grounds.cite(*(f"crt die {die} column {assessment.column}" for die in FACES))
    values, shifts = assessment.values, grounds.modifiers
    return Odds(text, values, shifts, chances, len(FACES), grounds.readings, grounds.sources, risky)


def wasted(s: Situation) -> list[str]:
    """The supports of a declared combat without which each face would give the same, whatever the defender does."""
    combat = s.combat
    without = {"op": replace(combat, op=False), "commandos": replace(combat, commandos=False)}
    return [word for word, bare in without.items() if bare != combat and _results(s, bare) == _results(s, combat)]


def smith_may_come(s: Situation) -> bool:
    """Whether SU has still to say if it commits Task Force Smith to this combat (10.1.4)."""
    turn = s.state.turn
    return turn.name == "J1" and s.combat.seat == NO and not turn.smith_used and s.combat.smith is None


def _leads(s: Situation) -> Sequence[str | None]:
    combat = s.combat
    return [combat.defender_lead] if combat.defender_lead or not combat.defenders else strongest(s, combat.defenders)


def _results(s: Situation, combat: Combat) -> list[str]:
    smiths = (False, True) if smith_may_come(s) else (combat.smith,)
    defences = (replace(combat, defender_lead=lead, smith=smith) for lead in _leads(s) for smith in smiths)
    return [assessment.result(s, die) for assessment in (assess(s, one) for one in defences) for die in FACES]


def _tests_at_stake(s: Situation, chances: Collection[str]) -> str:
    """For each attacker that is already fatigued, the results that would make it test its quality (8.2, 8.5)."""
    combat, text = s.combat, ""
    for unit in filter(s.is_fatigued, combat.attackers):
        tiring = [one for one in ("CA", "EC", *("EN",) * (unit == combat.lead)) if one in chances]
        if tiring:
            harm = "takes a loss" if survives_a_loss(s, unit) else "is eliminated"
            text += f" {unit} is fatigued: on {' or '.join(tiring)} it tests its quality of {s.quality(unit)},"
            text += f" and {harm} if it fails."
    return text

"""The exact chances of a combat that is declared but not yet rolled."""

from collections import Counter
from dataclasses import replace

from domain.games.coree1950.rules.combat.attack import strongest
from domain.games.coree1950.rules.combat.odds import RESULTS, assess
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import NO
from domain.view.workings import Odds

FACES = range(1, 7)


def forecast(s: Situation) -> Odds:
    """Where the defender still has a principal unit to choose, this supposes the one that suits him best."""
    combat = s.combat
    leads = [combat.defender_lead] if combat.defender_lead or not combat.defenders else strongest(s, combat.defenders)
    assessments = [(assess(s, replace(combat, defender_lead=lead)), lead) for lead in leads]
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
        if s.state.turn.name == "J1" and combat.seat == NO and not s.state.turn.smith_used and combat.smith is None:
            text += " Task Force Smith may yet take a column off."
    grounds = assessment.grounds
    if assessment.column is not None:
        grounds.cite(*(f"crt die {die} column {assessment.column}" for die in FACES))
    return Odds(text, assessment.values, grounds.modifiers, chances, len(FACES), grounds.readings, grounds.sources)

"""What rides on a roll. Each face is refereed on a copy of the state; only the prices are this module's own."""

from domain.games.coree1950.facts.combat import Fought
from domain.games.coree1950.facts.forces import Rested, Tested
from domain.games.coree1950.rules.combat.forecast import FACES
from domain.games.coree1950.rules.combat.losses import survives_a_loss
from domain.games.coree1950.rules.combat.odds import RESULTS
from domain.games.coree1950.rules.sequence import after_roll, due
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.steps import Throw
from domain.games.coree1950.terms import ELIMINATED
from domain.view.workings import Outcome, Stakes

UNIT = "strength points"
METHOD = (
    "These weights are staffride's, not the rulebook's. A loss counts as the strength that it takes away, a fatigue "
    "as half of the unit's next loss, and being told to give ground as the principal unit's next loss, which is the "
    "price of holding. Combats, quality tests and recoveries are weighed. The worth of a place, events, air, winter, "
    "China and reinforcements are not."
)
WEIGHED = ("8.2", "8.5", "8.6")
FATIGUE = 0.5


def stakes(s: Situation) -> Stakes | None:
    step = due(s)
    if not isinstance(step, Throw) or step.chance.rule not in WEIGHED or step.chance.seat is None:
        return None
    seat = step.chance.seat
    return Stakes(seat, {die: _outcome(s, seat, die) for die in FACES}, UNIT, METHOD)


def _outcome(s: Situation, seat: str, die: int) -> Outcome:
    after = after_roll(s, die)
    losses = sum(_lost(s, after, unit) * (-1 if s.unit(unit).seat == seat else 1) for unit in s.state.at)
    match after.events[0].fact:
        case Fought(result=result):
            return Outcome(f"{result}, {RESULTS[result]}", losses + _aftermath(s, result))
        case Rested(unit=unit, recovered=recovered):
            return Outcome("recovered", _fatigue(s, unit)) if recovered else Outcome("still fatigued", 0)
        case fact:
            assert isinstance(fact, Tested)
            return Outcome("passed" if fact.passed else "failed", losses)


def _lost(before: Situation, after: Situation, unit: str) -> int:
    if before.unit(unit).is_hq or before.state.at[unit] == ELIMINATED:
        return 0
    return before.strength(unit) - (0 if after.state.at[unit] == ELIMINATED else after.strength(unit))


def _aftermath(s: Situation, result: str) -> float:
    """To the attacker, the ground and fatigue of 8.2. They are priced now, because a player's choice comes first."""
    combat = s.combat
    if result == "EN":
        return _fatigue(s, combat.defender_lead) - _fatigue(s, combat.lead)
    if result in ("RE", "DE"):
        return _next_loss(s, combat.defender_lead) + _fatigue(s, *combat.defenders)
    return -_fatigue(s, *combat.attackers) - (_next_loss(s, combat.lead) if result == "CA" else 0)


def _fatigue(s: Situation, *units: str | None) -> float:
    """An intrinsic unit never tires (9.1)."""
    return FATIGUE * sum(_next_loss(s, unit) for unit in units if unit and not s.unit(unit).is_intrinsic)


def _next_loss(s: Situation, unit: str | None) -> int:
    if unit is None:
        return 0
    left = s.unit(unit).faces[s.state.face(unit) + 1][0] if survives_a_loss(s, unit) else 0
    return s.strength(unit) - left

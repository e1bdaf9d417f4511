"""8.2: one combat from its declaration to its last effect, in the printed order."""

from functools import partial

from domain.assumptions import Lookup
from domain.errors import Refusal, Unreadable
from domain.games.coree1950.facts.combat import DefenceLed, Fought, SmithDecided
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.combat.advance import advance_due
from domain.games.coree1950.rules.combat.attack import strongest
from domain.games.coree1950.rules.combat.fatigue import tire
from domain.games.coree1950.rules.combat.forecast import smith_may_come
from domain.games.coree1950.rules.combat.losses import eliminate, take_loss
from domain.games.coree1950.rules.combat.odds import LAST_COLUMN, RESULTS, assess, is_overrun
from domain.games.coree1950.rules.combat.retreat import retreat_due
from domain.games.coree1950.rules.special.amphibious import go_ashore, turn_back
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.steps import Ask, Due, Throw, pick_one
from domain.games.coree1950.terms import SU, enemy_of
from domain.rulings import Ruling
from domain.waiting import Choice, Decision, Roll

SMITH_CHOICES = [
    Choice("smith", "Commit Task Force Smith", risky=True),
    Choice("smith none", "Keep it back", risky=True),
]


def combat_due(s: Situation) -> Due:
    combat = s.state.combat
    if combat is None:
        return None
    if combat.result is None:
        return _resolution_due(s)
    if not combat.tired:
        return retreat_due(s) or partial(_tire_engaged, s)
    if combat.kind == "landing":
        return partial(go_ashore, s, combat.target) if combat.result in ("RE", "DE") else None
    return advance_due(s)


def _resolution_due(s: Situation) -> Due:
    combat = s.combat
    if combat.defenders and combat.defender_lead is None:
        tied = strongest(s, combat.defenders)
        choices = [Choice(f"lead {unit}", f"{unit} leads", (unit,), combat.target, risky=True) for unit in tied]
        question = f"Which unit leads the defence of {s.place(combat.target)}?"
        return pick_one(enemy_of(combat.seat), "8", question, choices, lead=_lead)
    if is_overrun(s, combat):
        return partial(_fight, s, None)
    if smith_may_come(s):
        question = f"Commit Task Force Smith to the defence of {s.place(combat.target)}?"
        return Ask(Decision(SU, "10.1.4", question, default="smith none"), lambda: SMITH_CHOICES, {"smith": _smith})
    roll = Roll(combat.seat, "8.2", f"the attack on {s.place(combat.target)}")
    return Throw(roll, partial(_fight, s), as_stated=partial(_fight_as_stated, s))


def _lead(s: Situation, order: Order) -> None:
    tied = strongest(s, s.combat.defenders)
    if order.units[0] not in tied:
        raise Refusal("8", f"{order.units[0]} is not among the strongest defenders.", f"Choose {' or '.join(tied)}.")
    s.record(DefenceLed(order.units[0]))


def _smith(s: Situation, order: Order) -> None:
    s.record(SmithDecided(committed="none" not in order.keywords))


def _fight_as_stated(s: Situation, die: int, stated: Lookup) -> None:
    if stated.result not in RESULTS:
        raise Unreadable(f"'{stated.result}' is no result of a combat.", f"Write one of {', '.join(RESULTS)}.")
    if (stated.column or 0) > LAST_COLUMN:
        raise Unreadable(f"There is no column {stated.column}.", f"They run from 0 to {LAST_COLUMN}.")
    _fight(s, die, stated)


def _fight(s: Situation, die: int | None, stated: Lookup | None = None) -> None:
    """Play goes on from a stated result, and the ruling then keeps the referee's own as ``judged``."""
    combat = s.combat
    assessment = assess(s, combat)
    result = assessment.result(s, die)
    if die:
        assessment.grounds.cite(f"crt die {die} column {assessment.column}")
    values = {**assessment.values, "die": die, "result": result}
    if stated:
        values |= {"result": stated.result, "stated column": stated.column, "judged": result}
        result = stated.result
    ruling = assessment.grounds.ruling("8.1", "combat", **values)
    s.record(Fought(combat.origin, combat.target, result, overrun=die is None), ruling)
    if result in ("RE", "DE"):
        for unit in list(s.units_in(combat.target, enemy_of(combat.seat))):
            if s.unit(unit).is_intrinsic:
                eliminate(s, unit, "9.1", "an intrinsic unit cannot retreat")
        if result == "DE" and combat.defender_lead and s.state.at[combat.defender_lead] == combat.target:
            take_loss(s, combat.defender_lead, "a rout")
    elif combat.kind == "landing":
        turn_back(s, combat.target, result)


def _tire_engaged(s: Situation) -> None:
    combat = s.combat
    tired = {
        "CA": combat.attackers,
        "EC": combat.attackers,
        "EN": [lead for lead in (combat.lead, combat.defender_lead) if lead],
        "RE": combat.defenders,
        "DE": combat.defenders,
    }[combat.result or ""]
    # Those that are eliminated, afloat (9.5), in the North Zone (9.3) or intrinsic (9.1) take no fatigue.
    units = [unit for unit in tired if s.state.at[unit] in s.data.zones and not s.unit(unit).is_intrinsic]
    tire(s, units, Ruling("8.2", "fatigue") if units else None)

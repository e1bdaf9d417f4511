"""6.2: two weak units make one whole one."""

from itertools import permutations

from domain.errors import Refusal
from domain.games.coree1950.facts.forces import ReorganisationDeclined, Reorganised
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.movement.constraints import garrison_objections
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.steps import Ask, Due
from domain.games.coree1950.terms import CADRE, ELIMINATED, REDUCED
from domain.waiting import Choice, Decision

DECLINE = Choice("reorganise none", "Leave them as they are")


def reorganisation_due(s: Situation) -> Due:
    if s.state.phase.reorganised:
        return None
    choices = [
        Choice(f"reorganise {kept} with {spent}", f"Make up {kept} from {spent}", (kept, spent), zone, risky=True)
        for zone, units in s.stacks(s.seat).items()
        for kept, spent in permutations(filter(s.state.face, units), 2)
        if allowed(_objections(s, kept, spent))
    ]
    if not choices:
        return None
    decision = Decision(s.seat, "6.2", "Reorganise two reduced units into one?", default=DECLINE.order)
    return Ask(decision, lambda: [*choices, DECLINE], {"reorganise": _reorganise})


def _objections(s: Situation, kept: str, spent: str) -> Objections:
    first, second = s.unit(kept), s.unit(spent)
    if s.state.at[kept] != s.state.at[spent]:
        yield Refusal("6.2", f"{kept} and {spent} are not in the same zone.")
    if first.nation != second.nation or first.nation not in ("SK", "NK", "CH"):
        yield Refusal("6.2", "Only two SK, two NK or two Chinese units reorganise.", reading="reorganisation")
    if first.type != "infantry" or second.type != "infantry":
        yield Refusal("6.2", "Only infantry reorganises.")
    if first.nation == "CH" and (s.state.face(kept), s.state.face(spent)) != (REDUCED, CADRE):
        hint = "Name the reduced corps first and the cadre second."
        yield Refusal("6.2", "A Chinese corps is made up only from a cadre.", hint, reading="reorganisation")
    yield from garrison_objections(s, [spent], ELIMINATED)


def _reorganise(s: Situation, order: Order) -> None:
    if not order.units:
        s.record(ReorganisationDeclined(s.seat))
        return
    kept, spent = order.units
    for unit in order.units:
        s.locate(unit, "6.2")
        if not s.state.face(unit):
            raise Refusal("6.2", f"{unit} is not reduced.")
    s.enforce(_objections(s, kept, spent))
    fatigued = s.is_fatigued(kept) or s.is_fatigued(spent)
    s.record(Reorganised(kept, spent, fatigued), Grounds(s, "reorganisation").ruling("6.2", "reorganisation"))

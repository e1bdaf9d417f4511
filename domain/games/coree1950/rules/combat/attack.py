"""8 and 8.7: who may attack whom."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from domain.errors import Refusal
from domain.games.coree1950.facts.combat import Attacked
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.orders import Order
from domain.games.coree1950.rules.administrative.initiative import enjoyed_by
from domain.games.coree1950.rules.combat.odds import base_column
from domain.games.coree1950.rules.movement.supply import is_isolated, judge_isolation
from domain.games.coree1950.situation import Objections, Situation, allowed
from domain.games.coree1950.terms import NORTH_ZONE, enemy_of
from domain.waiting import Choice


def strongest(s: Situation, units: Sequence[str]) -> list[str]:
    """Those that could be the principal unit."""
    most = max(map(s.strength, units), default=0)
    return [unit for unit in units if s.strength(unit) == most]


def defence_of(s: Situation, zone: str) -> tuple[list[str], str | None]:
    """The units that defend a zone, and their principal unit unless there is a tie to settle."""
    present = list(s.units_in(zone, enemy_of(s.seat)))
    fresh = [unit for unit in present if unit not in s.state.phase.retreated]
    defenders = fresh or (present if s.readings["retreated-defenders"] == "defend-alone" else [])
    leads = strongest(s, defenders)
    return defenders, leads[0] if len(leads) == 1 else None


def attack(s: Situation, order: Order) -> None:
    origin, target = order.zones
    kind = "first" if order.verb == "attack" else _second_attack_from(s, origin)
    if kind is None:
        hint = (
            "It follows at once, from the same zone if nobody advanced, or from the zone that a first attack overran."
        )
        raise Refusal("8.7", f"No additional attack is open from {s.place(origin)}.", hint, reading="second-attack")
    _check_zones(s, origin, target)
    present = s.units_in(origin, s.seat)
    if strays := [unit for unit in order.units if unit not in present]:
        raise Refusal("8", f"{strays[0]} is not one of {s.seat}'s combat units in {s.place(origin)}.")
    attackers = sorted(order.units) or able_to_attack(s, origin, kind) or list(present)
    if order.lead and order.lead not in strongest(s, attackers):
        hint = f"That is {' or '.join(strongest(s, attackers))}."
        raise Refusal("8", f"{order.lead} cannot lead: the principal unit is the strongest one engaged.", hint)
    plan = _plan(s, kind, origin, target, attackers, order.lead)
    plan = _supported(plan, op="op" in order.keywords, commandos="commandos" in order.keywords)
    s.enforce(_objections(s, plan))

    grounds = Grounds(s) if kind == "first" else Grounds(s, "second-attack")
    grounds.cite_path([origin, target])
    if not order.lead and len(strongest(s, attackers)) > 1:
        grounds.reading("principal-tie")
    if plan.op_spent:
        judge_isolation(s, plan.lead, grounds)
    s.record(plan, grounds.ruling({"first": "8", "additional": "8.7", "free": "8.1"}[kind], "attack"))


def _check_zones(s: Situation, origin: str, target: str) -> None:
    if NORTH_ZONE in (origin, target):
        raise Refusal("9.3", "There is no combat into or out of the North Zone.", reading="north-zone")
    if not s.units_in(origin, s.seat):
        raise Refusal("8", f"{s.seat} has no combat unit in {s.place(origin)}.")
    if target not in s.data.neighbours[origin]:
        hint = f"Its neighbours are {s.places(s.data.neighbours[origin])}."
        raise Refusal("8", f"{s.place(origin)} is not next to {s.place(target)}.", hint)
    if not s.units_in(target, enemy_of(s.seat)):
        raise Refusal("8", f"{s.place(target)} holds no enemy combat unit.")


def _second_attack_from(s: Situation, zone: str) -> str | None:
    last = s.state.combat
    if last is None or last.kind != "first":
        return None
    if not last.advanced or last.result == "CA":
        return "additional" if zone == last.origin else None
    return "free" if last.overrun and zone == last.target else None


def _plan(s: Situation, kind: str, origin: str, target: str, attackers: list[str], lead: str | None = None) -> Attacked:
    defenders, defender_lead = defence_of(s, target)
    fittest = max(strongest(s, attackers), key=lambda u: (s.quality(u), not s.is_fatigued(u), not is_isolated(s, u)))
    return Attacked(
        kind=kind,
        seat=s.seat,
        origin=origin,
        target=target,
        attackers=attackers,
        defenders=defenders,
        lead=lead or fittest,
        defender_lead=defender_lead,
    )


def _supported(plan: Attacked, op: bool, commandos: bool) -> Attacked:
    return replace(plan, op=op, op_spent=op + (plan.kind == "additional"), commandos=commandos)


def able_to_attack(s: Situation, zone: str, kind: str) -> list[str]:
    return [unit for unit in s.units_in(zone, s.seat) if allowed(_unit_objections(s, unit, kind))]


def _unit_objections(s: Situation, unit: str, kind: str) -> Objections:
    if s.unit(unit).is_intrinsic:
        yield Refusal("9.1", f"{unit} is an intrinsic unit, and only defends.", reading="intrinsic-role")
    if unit in s.state.phase.retreated:
        yield Refusal("8", f"{unit} retreated in this phase, so it takes no further part in combat.")
    if unit in s.state.phase.attacked and (kind == "first" or unit not in s.combat.attackers):
        yield Refusal("8", f"{unit} has already attacked in this phase.", "See 'reattack' (8.7).", reading="one-attack")


def _objections(s: Situation, plan: Attacked) -> Objections:
    if plan.kind == "first" and plan.origin in s.state.phase.attacked_from:
        yield Refusal("8", f"{s.place(plan.origin)} has already attacked in this phase.", "See 'reattack' (8.7).")
    for unit in plan.attackers:
        yield from _unit_objections(s, unit, plan.kind)
    strength, defence = sum(map(s.strength, plan.attackers)), sum(map(s.strength, plan.defenders))
    if base_column(strength, defence) is None:
        yield Refusal("8.1", f"{strength} against {defence} is less than 1 to 2.", reading="lowest-ratio")
    yield from _op_objections(s, plan)
    if plan.commandos:
        if s.state.turn.name != "T0" or s.state.turn.commandos_used:
            yield Refusal("10.1.3", "The commandos help one attack, in turn T0.")
        if not s.data.zones[plan.target].coast:
            yield Refusal("10.1.3", f"The commandos need a coast, and {s.place(plan.target)} has none.")


def _op_objections(s: Situation, plan: Attacked) -> Objections:
    rule = "8.7" if plan.kind == "additional" else "8.1 C"
    if plan.op_spent > 1:
        yield Refusal("8.1 C", "A combat takes one OP at most, and the additional attack is paid for with it.")
    if plan.op_spent > s.state.op[s.seat]:
        yield Refusal(rule, f"{s.seat} has no OP left.")
    if plan.op_spent and is_isolated(s, plan.lead):
        yield Refusal("8.1 C", f"{plan.lead} is isolated (7.2), so no OP can be spent on its attack.")


def _legal_attacks(s: Situation, kind: str, origin: str) -> Iterator[Attacked]:
    targets = [zone for zone in s.data.neighbours[origin] if zone in s.stacks(enemy_of(s.seat))]
    if origin == NORTH_ZONE or not targets or not (attackers := able_to_attack(s, origin, kind)):
        return
    for target in targets:
        plan = _plan(s, kind, origin, target, attackers)
        for commandos in (False, True) if s.state.turn.name == "T0" else (False,):
            for op in (False, True):
                if allowed(_objections(s, supported := _supported(plan, op, commandos))):
                    yield supported


def attack_choices(s: Situation) -> Iterator[Choice]:
    for origin in s.stacks(s.seat):
        for kind in filter(None, ("first", _second_attack_from(s, origin))):
            for plan in _legal_attacks(s, kind, origin):
                order = f"{'attack' if kind == 'first' else 'reattack'} {origin} {plan.target}"
                label = f"Attack {s.place(plan.target)} from {s.place(origin)}"
                label += {"first": "", "additional": " again, for an OP", "free": ", following the overrun"}[kind]
                order += " op" * plan.op + " commandos" * plan.commandos
                label += ", with an OP" * plan.op + ", with the commandos" * plan.commandos
                variant = plan.op or plan.commandos
                yield Choice(order, label, tuple(plan.attackers), origin, plan.target, risky=True, variant=variant)


def obligation_objections(s: Situation) -> Objections:
    owed, made = enjoyed_by(s, s.seat).attacks, s.state.phase.attacks
    if made < owed:
        open_attacks = (plan for origin in s.stacks(s.seat) for plan in _legal_attacks(s, "first", origin))
        if plan := next(open_attacks, None):
            yield Refusal(
                "5.1.2",
                f"At initiative {s.state.initiative}, {s.seat} must make {owed} attack{'s' * (owed > 1)}, "
                f"and has made {made}.",
                f"One that is open: 'attack {plan.origin} {plan.target}'.",
                reading="obligatory-attacks",
            )

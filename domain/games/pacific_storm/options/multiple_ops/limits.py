"""Multiple Ops: what a side may not do twice in one step, and what its interceptions cost."""

from collections.abc import Iterator, Sequence

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Order, Scenario, War
from domain.games.pacific_storm.options.amending import of, this_op
from domain.games.pacific_storm.rules import airborne
from domain.games.pacific_storm.rules.forms import one_of
from domain.games.pacific_storm.scenario import Unit
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.state import OpDone
from domain.games.pacific_storm.terms import PRC, US
from domain.tableside import Answer, Form

ONCE_A_STEP = ("3", "6", "7", "8", "9", "11", "21", "22", "24", "25", "26", "27")
IN_LIEU = {"5th-fleet": "8"}
SSM_ATTACK = "25"
SPEC_OPS = "spec-ops"
OWES_OP_10 = "op 10 owed"


def impose_limits(scenario: Scenario) -> None:
    hooks = scenario.hooks
    hooks.use_objections.append(_already_used)
    hooks.attacked.append(_comes_under_fire)
    hooks.op_objections.append(_op_objections)
    hooks.chit_objections.append(_chit_objections)
    hooks.step_start.append(_count_spec_ops)
    hooks.effect_orders.append(_interception_orders)
    hooks.intercept_objections.append(_has_intercepted)
    hooks.intercepted.append(_intercepts)
    hooks.before_op.append(_pays_op_10)


def _comes_under_fire(war: War, _seat: str, target: Unit) -> None:
    """A unit takes part in its side's Op even if it is only shot at, as a flight that is turned back is."""
    op = war.state.op
    if op and op.seat == war.seat_of(target) and target.id not in op.units:
        war.mark(f"under fire {target.id}", this_op(war))


def _already_used(now: Situation, unit: Unit) -> Iterator[Refusal]:
    return _served_in(now, unit, now.state.step_ops[:-1])


def _served_in(now: Situation, unit: Unit, ops: Sequence[OpDone]) -> Iterator[Refusal]:
    """A refusal for each of its side's Ops in which the unit moved, fired, was fired on or lost a step.

    Op 25 is the SSM brigade's own, whether its missile is rolled for, declared or shot down.
    """
    for count, done in enumerate(ops, now.state.step_began + 1):
        fired_on = unit.id in done.struck or now.marked(f"under fire {unit.id}") == count
        launched = done.number == SSM_ATTACK and unit.type == "SSM"
        if done.seat == now.seat_of(unit) and (unit.id in done.units or fired_on or launched):
            yield Refusal("O22.2", f"{unit.id} has already moved or fought in this step, in Op {done.number}.")


def _op_objections(now: Situation, seat: str, number: str) -> Iterator[Refusal]:
    done = {IN_LIEU.get(op.number, op.number) for op in now.state.step_ops if op.seat == seat}
    number = IN_LIEU.get(number, number)
    if (number, True) in (("2", "11" in done), ("11", "2" in done)):
        yield Refusal("O22.3", "A side cannot do Op 2 and Op 11 in the same step.")
    if number in done and number in ONCE_A_STEP:
        yield Refusal("O22.4", f"A side can do Op {number} only once in a step.")
    if number == SSM_ATTACK:
        for brigade in filter(of(PRC, "SSM"), now.units()):
            yield from _served_in(now, brigade, now.state.step_ops)
    if number == "27" and seat != now.state.acting:
        yield Refusal("O22.8", "An interruption cannot be used for Op 27.")
    if seat == now.state.acting == US and now.marked(OWES_OP_10) and number != "10":
        yield Refusal("O22.9", "The US side has intercepted, so its next Op is Op 10.", "Write 'op 10'.")


def _count_spec_ops(war: War, seat: str) -> None:
    war.mark(f"spec ops before {seat}", war.state.spent.get(seat, []).count(SPEC_OPS))


def spec_ops_played(now: Situation, seat: str) -> bool:
    return now.state.spent.get(seat, []).count(SPEC_OPS) > now.marked(f"spec ops before {seat}")


def _chit_objections(now: Situation, seat: str, chit: str) -> Iterator[Refusal]:
    drew = any((op.seat, op.number) == (seat, "27") for op in now.state.step_ops)
    hand = now.state.hands.get(seat, [])
    # A hand keeps the order of its draws, and the older of two like chits is spent first.
    if drew and hand[-1:] == [chit] and chit not in hand[:-1]:
        yield Refusal("O22.6", "A chit cannot be played in the step in which it was drawn.")
    if chit == SPEC_OPS and seat != now.state.acting:
        yield Refusal("O22.7", "A side plays Spec Ops only in its own action step.")
    elif chit == SPEC_OPS and spec_ops_played(now, seat):
        yield Refusal("O22.7", "A side plays only one Spec Ops chit in a step.")


def _interception_orders(war: War, seat: str) -> list[Order]:
    def obey(war: War, answer: Answer) -> None:
        unit = war.unit(answer.word("unit"))
        war.rule("O22.9", "interception", [unit], unit=unit.id)
        _intercepts(war, unit)

    if seat != PRC or not war.state.op:
        return []
    able = [
        unit for unit in war.units(seat=US) if unit.naval and war.on_map(unit) and not any(_has_intercepted(war, unit))
    ]
    units = one_of({unit.id: unit for unit in [*airborne.interceptors(war), *able]}.values())
    return [Order(Form("intercept with {unit}", "Enter the US side's interception (Op 10)", [units], "O22.9"), obey)]


def _has_intercepted(now: Situation, unit: Unit) -> Iterator[Refusal]:
    if now.state.acting == PRC and now.marked(f"intercepted {unit.id}") == now.state.round:
        yield Refusal("O22.9", f"{unit.id} has already intercepted in this step.")


def _intercepts(war: War, unit: Unit) -> None:
    war.mark(OWES_OP_10)
    if unit.nation == US and war.state.acting == PRC:
        war.mark(f"intercepted {unit.id}", war.state.round)


def _pays_op_10(war: War, seat: str, number: str) -> None:
    if number == "10" and seat == war.state.acting:
        war.mark(OWES_OP_10, 0)

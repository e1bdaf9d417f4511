"""The steps of a turn, the Ops within an action step, and the moments at which the game may end."""

from collections.abc import Iterator

from domain.errors import Refusal
from domain.games.pacific_storm import facts
from domain.games.pacific_storm.actions import Order, War
from domain.games.pacific_storm.rules.forms import SURE
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import PRC, US
from domain.tableside import Answer, Form, choice
from domain.waiting import Choice


def begin(war: War) -> None:
    """The war opens with China's action, and no random event."""
    for hook in war.scenario.hooks.after_setup:
        hook(war)
    first = next(n for n, one in enumerate(war.scenario.steps) if (one.seat, one.kind) == (PRC, "action"))
    war.then("step", index=first, turn=1)


def step(war: War, index: int, turn: int) -> None:
    steps = war.scenario.steps
    this = steps[index]
    war.emit(facts.StepBegun(turn, this.name, this.seat, this.kind, opens_turn=turn != war.state.round))
    if this.kind == "event":
        war.then("event-check", seat=this.seat, highest=this.event_on)
    else:
        for hook in war.scenario.hooks.step_start:
            hook(war, this.seat)
        war.then("action", seat=this.seat)
        war.then("step-end", seat=this.seat)
    war.then("step", index=(index + 1) % len(steps), turn=turn + (index + 1 == len(steps)))


def action(war: War, seat: str) -> None:
    ops = war.scenario.opening_ops if war.opening else 1 + war.marked(f"double {seat}")
    war.mark(f"double {seat}", 0)
    for _ in range(ops):
        war.then("op", seat=seat)


def step_end(war: War, seat: str) -> None:
    for hook in war.scenario.hooks.step_end:
        hook(war, seat)
    war.then("judge", moment=f"{seat.lower()}-action")


def judge(war: War, moment: str) -> None:
    for rule, ending in war.scenario.endings.items():
        if ending.moment == moment and (why := ending.met(war)):
            war.end(ending.winner, ending.kind, why, rule)
            return


def op_objections(now: Situation, seat: str, number: str) -> Iterator[Refusal]:
    op = now.scenario.ops[number]
    rule = op.rule or "base-ops"
    if op.seats and seat not in op.seats:
        yield Refusal(rule, f"Op {number} is for {' and '.join(op.seats)} only.")
        return
    if now.opening and seat == PRC and number in now.scenario.opening_bans:
        yield Refusal("opening", f"China cannot do Op {number} in its opening action.")
    if op.most is not None and now.times(number) >= op.most:
        often = "once" if op.most == 1 else f"{op.most} times"
        yield Refusal(rule, f"Op {number} can be done only {often} in a game.")
    if why := op.bar(now, seat):
        yield Refusal(rule, why)
    for more in now.scenario.hooks.op_objections:
        yield from more(now, seat, number)


def open_ops(now: Situation, seat: str) -> list[str]:
    return [number for number in now.scenario.ops if next(op_objections(now, seat, number), None) is None]


def op(war: War, seat: str) -> None:
    """One Op, after any orders that cost none."""
    ops = war.scenario.ops
    likely = [number for number, one in ops.items() if seat in one.seats for _ in range(one.habit)]
    form = Form("op {number}", "Conduct an Op", [choice("number", "The Op", ops, dict.fromkeys(likely))])

    def listed() -> list[Choice]:
        return [Choice(f"op {number}", f"Op {number}: {ops[number].title}") for number in open_ops(war, seat)]

    free = [order for offer in war.scenario.hooks.free_orders for order in offer(war, seat)]
    if seat == PRC:
        free.append(Order(Form("concede {yes}", "Concede the game", [SURE], "win-us-d"), _concede))
    if war.offer(seat, "sequence", "Which Op do you conduct?", Order(form, _begin_op, listed), *free).verb != "op":
        war.again()


def _concede(war: War, _answer: Answer) -> None:
    war.end(US, "concession", "China conceded", "win-us-d")


def _begin_op(war: War, answer: Answer) -> None:
    seat, number = answer.seat, answer.word("number")
    war.check(op_objections(war, seat, number))
    rule = war.scenario.ops[number].rule or "base-ops"
    war.emit(facts.OpBegun(seat, number), war.play.ruling(rule, "op", seat=seat, op=number))
    for hook in war.scenario.hooks.before_op:
        hook(war, seat, number)
    war.then("conduct", seat=seat, number=number)
    war.then("after-op", seat=seat, number=number)


def conduct(war: War, seat: str, number: str) -> None:
    if procedure := war.scenario.ops[number].procedure:
        procedure(war, seat)
    else:
        war.then("effects", seat=seat)


def after_op(war: War, seat: str, number: str) -> None:
    done = war.state.op
    if seat == PRC and done and any(war.unit(name).nation == "RU" for name in done.units):
        war.then("russian-action")
    for hook in war.scenario.hooks.after_op:
        hook(war, seat, number)


def russian_action(war: War) -> None:
    count = war.marked("russian actions") + 1
    war.mark("russian actions", count)
    war.rule("win-us-e", "russian-action", count=count, first=war.scenario.sudden_death_from)
    if count >= war.scenario.sudden_death_from:
        war.then("sudden-death")


def sudden_death(war: War) -> None:
    die = war.die(PRC, "win-us-e", "sudden death, for using Russian units")
    outcome = choice("result", "The result", ["survives", "defeat"], ["defeat" if die == 1 else "survives"])
    answer = war.ask(
        PRC,
        "win-us-e",
        f"China rolled {die} for sudden death. What does the base game make of that?",
        Form("result {result}", "The result", [outcome], declares="sudden-death"),
        listed=lambda: [Choice("result survives", "China fights on"), Choice("result defeat", "China loses")],
    )
    if answer.word("result") == "defeat":
        war.end(US, "sudden death", "China called on Russia once too often", "win-us-e")

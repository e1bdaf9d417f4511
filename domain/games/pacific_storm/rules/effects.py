"""What the base game decides: the players declare the effects of an Op or an event, within this scenario's limits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from domain.errors import Refusal
from domain.games.pacific_storm.actions import Order, War
from domain.games.pacific_storm.chances import by_height, trial
from domain.games.pacific_storm.rules import limits
from domain.games.pacific_storm.rules.forms import DONE, NEEDING, SURE, any_area, one_of, some_of
from domain.games.pacific_storm.scenario import Move, Shot, Unit, factor_against
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import AIR, AT_WAR, NEAR_SEAS, NEUTRAL, PRC, PRC_RESERVE, SURFACE, US, enemy
from domain.rulings import Modifier, total
from domain.tableside import Answer, Form, choice, number, text
from domain.tableside.waits import Risk
from domain.waiting import Choice

SAILING, REBASING, LONE_WOLVES = "12", "16", "24"
WITH_NEED = f" needing {{{NEEDING.name}}}"


def effects(war: War, seat: str) -> None:
    """Of the Op under way, until the seat is done. It enters both sides' fire."""
    op = war.state.op
    units = war.units()
    own = war.units(seat=seat)
    firers = [*units, *war.units(PRC_RESERVE, trait="robot")]
    fire = Form(
        "fire {unit} at {target}", "Roll for an attack", [one_of(firers), one_of(units, "target", "The target")]
    )
    answer = war.offer(
        seat,
        "base-ops",
        f"What happens in Op {op.number}?" if op else "What follows?",
        Order(Form("send {units} to {area}", "Move units", [some_of(own), any_area(war)]), _move),
        *attacks(fire, _fire),
        *_common(war, units),
        *(order for offer in war.scenario.hooks.effect_orders for order in offer(war, seat)),
        DONE,
    )
    if answer.verb != "done":
        war.again()


def attacks(form: Form, obey: Callable[[War, Answer], None]) -> list[Order]:
    """An attack that the players judge after the roll, and the same with the die that it needs given before."""
    needing = replace(form, text=form.text + WITH_NEED, parameters=[*form.parameters, NEEDING])
    return [Order(form, obey), Order(needing, obey)]


def event_effects(war: War, seat: str, roll: str) -> None:
    units, nations = war.units(), war.state.nations
    neutrals = [name for name, status in nations.items() if status == NEUTRAL]
    allies = [name for name, status in nations.items() if status == AT_WAR and name not in (PRC, US)]
    orders = [
        Order(Form("send {units} to {area}", "Move units", [some_of(units), any_area(war)]), _move),
        *_common(war, units, roll),
        Order(
            Form("recall {unit}", "Take a unit out of the game", [one_of(units)]), lambda w, a: _withdraw(w, a, roll)
        ),
        Order(Form("divert {count}", "Call US reinforcements away", [number("count", "How many", 1, 6, [1])]), _divert),
        Order(Form("join {nation}", "A nation enters the war", [choice("nation", "The nation", neutrals)]), _join),
        Order(Form("leave {nation}", "A nation leaves the war", [choice("nation", "The nation", allies)]), _leave),
        DONE,
    ]
    if roll in ("3-5", "3-6"):
        orders.append(Order(Form("mutual-loss {yes}", "End the game in a draw", [SURE], "draw"), _mutual_loss))
    answer = war.offer(seat, "base-events", f"What does the base game's event {roll} do?", *orders, default="done")
    if answer.verb != "done":
        war.again()


def _common(war: War, units: list[Unit], roll: str = "") -> list[Order]:
    points = [number("points", "China's gain, or with a minus its loss", -10, 10, [1, -1]), text("reason", "What for")]
    damaged = [war.unit(name) for name, hits in sorted(war.state.hits.items()) if hits]
    return [
        Order(Form("hit {unit}", "A unit loses a step", [one_of(units)]), lambda w, a: _hit(w, a, roll)),
        Order(Form("repair {unit}", "A unit regains a step", [one_of(damaged)]), _repair),
        Order(Form("score {points} for {reason}", "Score by a base rule", points, "base-points", "score", True)),
    ]


def _move(war: War, answer: Answer) -> None:
    units, to = war.named(answer, "units", "base-ops"), answer.word("area")
    seat = answer.seat if war.state.acting else war.seat_of(units[0])
    if strangers := [unit.id for unit in units if war.seat_of(unit) != seat]:
        raise Refusal("base-ops", f"{strangers[0]} is not on the side that is moving.")
    war.check_move(units, to)
    if war.state.op and war.state.op.number == SAILING:
        war.check(limits.crossing(war, Move(tuple(units), to, seat)))
    war.send(units, to)


def _check_loss(war: War, unit: Unit, roll: str, by: Unit | None = None) -> None:
    if roll == "6-6" and "event-proof" in unit.traits:
        war.refuse("H4", f"Event 6-6 cannot harm {unit.id}.")
    if roll and "event-exempt" in unit.traits:
        war.refuse("events", f"No random event removes {unit.id}.")
    if war.spared(unit, by):
        war.refuse("H6", f"Only a ground unit in its area can take the last step of {unit.id}.", "Use 'fire' with one.")


def _hit(war: War, answer: Answer, roll: str) -> None:
    unit = war.unit(answer.word("unit"))
    _check_loss(war, unit, roll)
    if not roll and war.seat_of(unit) != answer.seat:
        check_target(war, unit)
        war.attack(answer.seat, unit)
    war.hit(unit)


def _withdraw(war: War, answer: Answer, roll: str) -> None:
    unit = war.unit(answer.word("unit"))
    _check_loss(war, unit, roll)
    if "corps" in unit.traits and war.ashore(unit):
        war.refuse("H6", f"A random event can reduce {unit.id}, but not remove it.", f"Write 'hit {unit.id}'.")
    war.withdraw([unit])


def _repair(war: War, answer: Answer) -> None:
    unit = war.unit(answer.word("unit"))
    if war.state.acting and "repairable" not in unit.traits:
        war.refuse("base-ops", f"{unit.id} is not of a kind that an Op repairs.")
    war.repair(unit)


def _divert(war: War, answer: Answer) -> None:
    war.then("divert", count=answer.number("count"))


def _join(war: War, answer: Answer) -> None:
    war.join(answer.word("nation"), "base-events")


def _leave(war: War, answer: Answer) -> None:
    war.leave(answer.word("nation"), "base-events")


def _mutual_loss(war: War, _answer: Answer) -> None:
    war.end(None, "mutual loss", f"event {war.state.events[-1]} ended the war", "draw")


def check_target(war: War, target: Unit) -> None:
    nation = war.scenario.nations[target.nation]
    if not war.at_war(nation.id) and not nation.provoked:
        war.refuse("neutrality", f"{target.id} cannot be attacked while {nation.name} is neutral.", reading="neutrals")
    war.check(refusal for hook in war.scenario.hooks.target_objections for refusal in hook(war, target))


def check_shot(war: War, firer: Unit, target: Unit) -> None:
    if war.seat_of(target) != enemy(war.seat_of(firer)):
        raise Refusal("combat", f"{firer.id} and {target.id} are on the same side.")
    war.check_use(firer)
    check_target(war, target)
    _check_loss(war, target, "", firer)
    if "robot" in firer.traits and (target.kind != SURFACE or war.at(target) not in NEAR_SEAS):
        war.refuse("robots", f"{firer.id} strikes only surface ships in {', '.join(map(war.name, NEAR_SEAS))}.")
    op = war.state.op
    rebasing = op and (op.number, op.seat) == (REBASING, PRC) and war.seat_of(target) == PRC and target.kind == AIR
    if rebasing and ("no-intercept" in target.traits or (target.nation == PRC and "stl" in target.traits)):
        war.refuse("stealth", f"{target.id} cannot be intercepted as it changes base.")


def wolf_modifier(war: War, firer: Unit) -> Modifier | None:
    op, by = war.state.op, war.scenario.lone_wolves.get((firer.nation, firer.type))
    hunting = op and (op.number, op.seat) == (LONE_WOLVES, war.seat_of(firer))
    return Modifier("op-24", f"{firer.id} as a lone wolf", by) if hunting and by else None


def _fire(war: War, answer: Answer) -> None:
    firer, target = war.unit(answer.word("unit")), war.unit(answer.word("target"))
    check_shot(war, firer, target)
    salvo = shoot(war, answer.seat, firer, target, to_die=wolf_modifier(war, firer), needing=need_in(answer))
    salvo.record(war)
    if salvo.hit:
        war.hit(target, firer)
    if "robot" in firer.traits:
        war.eliminate([firer])


def need_in(answer: Answer) -> int | None:
    return answer.number(NEEDING.name) if NEEDING.name in answer.values else None


def sort_of(now: Situation, unit: Unit) -> str:
    """What a unit has in common with those that are likely to need the same die."""
    sort = unit.id if unit.factors else f"{unit.nation} {unit.type} {unit.rating}".strip()
    return sort + f" with {now.steps_left(unit)} of {unit.steps} steps" * (unit.steps > 1)


def usual_need(now: Situation, firer: Unit, kind: str) -> int:
    """The die that such a unit last needed against that kind of target, or else its factor, or else 0."""
    return now.marked(_need_mark(now, firer, kind)) or min(6, now.factor(firer, factor_against(kind)) or 0)


def _need_mark(now: Situation, firer: Unit, kind: str) -> str:
    return f"the die that {sort_of(now, firer)} needs against {kind} units"


@dataclass(frozen=True)
class Salvo:
    """An attack that has been rolled and judged by the players, but not yet recorded."""

    shot: Shot
    rule: str
    die: int
    hit: bool
    strength: int | None
    first: bool
    modifiers: list[Modifier]
    needing: int | None = None

    def record(self, war: War) -> None:
        firer, target = self.shot.firer, self.shot.target
        declared: dict[str, Any] = {"needing": self.needing} if self.needing else {}
        if self.needing:
            war.mark(_need_mark(war, firer, target.kind), self.needing)
        war.engage(firer, target)
        war.rule(
            self.rule,
            "shot",
            [firer, target],
            [area for area in dict.fromkeys([war.at(firer), self.shot.area]) if area in war.scenario.places],
            self.modifiers,
            firer=firer.id,
            target=target.id,
            strength=self.strength,
            nlos=self.first,
            die=self.die,
            result="hit" if self.hit else "miss",
            **declared,
        )


def fires_first(war: War, shot: Shot) -> bool:
    answers = (hook(war, shot) for hook in war.scenario.hooks.nlos)
    return ["nlos" in shot.firer.traits, *(answer for answer in answers if answer is not None)][-1]


def shoot(
    war: War,
    seat: str,
    firer: Unit,
    target: Unit,
    rule: str = "combat",
    to_die: Modifier | None = None,
    factor: str = "",
    needing: int | None = None,
) -> Salvo:
    """Roll the die. Without ``needing``, ``seat`` says what the base game makes of it. It records nothing."""
    shot = Shot(firer, target, war.at(target))
    modifiers = [modifier for hook in war.scenario.hooks.strength for modifier in hook(war, shot)]
    printed, first = needing or war.factor(firer, factor or shot.factor), fires_first(war, shot)
    strength = None if printed is None else printed + total(modifiers)
    every = [*modifiers, *filter(None, [to_die])]
    risk = replace(_risk(firer, strength, to_die.by if to_die else 0, declared=bool(needing)), modifiers=every)
    die, outcome = war.attempt(war.seat_of(firer), rule, f"{firer.id}'s attack on {target.id}", risk)
    if needing:
        return Salvo(shot, rule, die, bool(outcome.worth), strength, first, every, needing)
    notes = [f"{modifier.by:+} strength for {modifier.reason}" for modifier in modifiers]
    notes += [f"strength {strength}"] * (strength is not None) + ["firing first"] * first
    notes += ["the target is protected"] * ("protected" in target.traits)
    if to_die:
        notes.append(f"{to_die.by:+} to the die for {to_die.reason}, making {die + to_die.by}")
    likely = "hit" if (outcome.worth if strength is not None else die + (to_die.by if to_die else 0) <= 3) else "miss"
    answer = war.ask(
        seat,
        rule,
        f"{firer.id} rolled {die} against {target.id}{''.join(f'; {note}' for note in notes)}. Is that a hit?",
        Form(
            "result {result}",
            "The result",
            [choice("result", "The result", ["hit", "miss"], [likely])],
            declares="shot",
        ),
        listed=lambda: [Choice("result hit", "A hit"), Choice("result miss", "A miss")],
    )
    return Salvo(shot, rule, die, answer.word("result") == "hit", strength, first, every)


def _risk(firer: Unit, strength: int | None, to_die: int, *, declared: bool) -> Risk:
    """The text does not print the base game's rule for a hit, so the players have the last word."""
    if strength is None:
        note = f"Low is good, but the strength of {firer.id} is not known. Give the die that it needs, for its odds."
        return by_height(high=False, note=note)
    if declared:
        return trial(lambda die: die + to_die <= strength, "a hit", "a miss")
    risk = trial(lambda die: die + to_die <= strength, "within its strength", "over its strength")
    note = f"Its strength is {strength}. The players declare the hit, and the referee suggests one at or under that."
    return replace(risk, note=note, sources={"the die that hits": "reconstructed"})

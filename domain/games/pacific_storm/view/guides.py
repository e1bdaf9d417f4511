"""Help with the forms: which units are worth offering and where they are, the Ops' titles, and a seat's own chits."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from domain.errors import Refusal
from domain.games.pacific_storm.actions import War
from domain.games.pacific_storm.rules import chits, effects, sequence
from domain.games.pacific_storm.rules.deployment import starting_areas
from domain.games.pacific_storm.rules.forms import NEEDING
from domain.games.pacific_storm.situation import Situation
from domain.games.pacific_storm.terms import KINDS, UNTITLED, enemy
from domain.prose import capitalised
from domain.view.guides import Guided
from domain.waiting import Choice, Decision

MOVING_OPS, FIRING_OPS = ("3", "12", "16", "22"), ("5", "17", "24", "25")
ROLLING = ("op", "fire", "wolf", "drone", "down", "strike", "drop", "modifier", "intercept")
"""The verbs of the forms that may bring a roll."""


def question(now: Situation, decision: Decision, choices: Sequence[Choice]) -> str:
    verbs, op = {prompt.form.split()[0] for prompt in decision.prompts}, now.state.op
    if "fire" in verbs and op and (title := now.scenario.ops[op.number].title) != UNTITLED:
        return f"Op {op.number}: {title}. What happens?"
    if verbs == {"play", "pass"} and all(choice.verb != "play" for choice in choices):
        return f"{decision.question} You have no chit for that. You are asked so that your enemy cannot tell."
    return decision.question


def guide(war: War, seat: str, prompt: Guided, choices: Sequence[Choice]) -> Guided | None:
    prompt = replace(_with_names(war, prompt), rolls=prompt.verb in ROLLING)
    match prompt.verb:
        case "op":
            return _ops(war, seat, prompt)
        case "play":
            return _chits(war, prompt, lambda chit: any(choice.order == f"play {chit}" for choice in choices))
        case "reveal":
            return _chits(war, prompt, lambda chit: _passes(chits.check_reveal, war, seat, chit))
        case "deploy" if "units" in prompt.hints:
            places = {name: starting_areas(war.unit(name)) for name in prompt.hints["units"].pieces}
            return replace(prompt, leads=True, repeats=True).hinting("area", places=places, fresh=True)
        case "send":
            return _moves(war, seat, prompt)
        case "fire" | "wolf" if NEEDING in prompt.parameters:
            return _attacks(war, seat, prompt)
    return prompt


def _with_names(now: Situation, prompt: Guided) -> Guided:
    """Whatever names units is picked by area, and nations go by their names."""
    for parameter in prompt.parameters:
        values = parameter.choices or parameter.likely
        if values and all(value in now.scenario.units for value in values):
            prompt = prompt.hinting(parameter.name, pieces=values, area=_scene_of_action(now))
        elif parameter.name == "nation":
            names = {value: capitalised(now.scenario.nations[value].name) for value in values}
            prompt = prompt.hinting(parameter.name, labels=names)
    return prompt


def _ops(now: Situation, seat: str, prompt: Guided) -> Guided:
    """The Ops that the text names come before those that it leaves to the base game."""
    ops = now.scenario.ops
    number = replace(prompt.parameters[0], choices=tuple(sorted(ops, key=lambda one: ops[one].title == UNTITLED)))
    objections = {one: next(sequence.op_objections(now, seat, one), None) for one in ops}
    return replace(prompt, parameters=(number,), leads=True).hinting(
        number.name,
        labels={one: f"Op {one}: {op.title}" for one, op in ops.items()},
        closed={one: refusal.reason for one, refusal in objections.items() if refusal},
    )


def _chits(now: Situation, prompt: Guided, may_spend: Callable[[str], bool]) -> Guided | None:
    chit = prompt.parameters[0]
    names = {kind: now.scenario.chit_names[kind] for kind in chit.choices if may_spend(kind)}
    narrowed = replace(prompt, parameters=(replace(chit, choices=tuple(names)),))
    return narrowed.hinting(chit.name, labels=names) if names else None


def _moves(war: War, seat: str, prompt: Guided) -> Guided:
    units = map(war.unit, prompt.parameters[0].likely)
    able = [unit.id for unit in units if "immobile" not in unit.traits and _passes(war.check_use, unit)]
    op, earlier = war.state.op, [name for done in war.state.ops if done.seat == seat for name in done.units]
    # A force that was on the move in an earlier Op is the likeliest to move again.
    area = next((war.state.at[name] for name in reversed(earlier) if name in able), "")
    leads = bool(op and op.number in MOVING_OPS and not _is_fighting(war, seat))
    moving = replace(prompt, leads=leads, repeats=True).hinting("units", pieces=able, area=area)
    return moving.hinting("area", fresh=True)


def _attacks(war: War, seat: str, prompt: Guided) -> Guided:
    firers = [unit for unit in map(war.unit, prompt.parameters[0].choices) if _passes(war.check_use, unit)]
    targets = map(war.unit, prompt.parameters[1].choices)
    exposed = [unit for unit in targets if _passes(effects.check_target, war, unit)]
    needs = {
        f"{effects.sort_of(war, firer)} / {kind}": str(number)
        for firer in firers
        for kind in KINDS
        if (number := effects.usual_need(war, firer, kind))
    }
    return (
        replace(prompt, leads=prompt.verb == "wolf" or _is_fighting(war, seat), repeats=prompt.verb == "fire")
        .hinting("unit", pieces=[unit.id for unit in firers], sorts={u.id: effects.sort_of(war, u) for u in firers})
        .hinting("target", pieces=[unit.id for unit in exposed], sorts={u.id: u.kind for u in exposed}, against="unit")
        .hinting(NEEDING.name, suggested=needs, without=prompt.form.removesuffix(effects.WITH_NEED))
    )


def _scene_of_action(now: Situation) -> str:
    """Where the Op's units have met the enemy, or else where the latest of them stands."""
    op = now.state.op
    units = [unit for unit in map(now.unit, reversed(op.units)) if now.in_play(unit)] if op else []
    met = [unit for unit in units if now.units(now.at(unit), seat=enemy(now.seat_of(unit)))]
    return next(map(now.at, met or units), "")


def _is_fighting(now: Situation, seat: str) -> bool:
    op, area = now.state.op, _scene_of_action(now)
    return bool(op and (op.combat or op.number in FIRING_OPS or (area and now.units(area, seat=enemy(seat)))))


def _passes(check: Callable[..., None], *subjects: object) -> bool:
    try:
        check(*subjects)
    except Refusal:
        return False
    return True

"""A combat from the order of fire to its end, whether the Marines attack a fort or meet an assault."""

from dataclasses import replace

from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.results import NO_EFFECT
from domain.games.red_beach_one.rules.combat import fire
from domain.games.red_beach_one.rules.combat.losses import lose_step, notice_lone_units, suffer
from domain.games.red_beach_one.rules.combat.support import allot_support, firing, fought
from domain.games.red_beach_one.rules.knowledge import is_open, steps_left, terrain
from domain.games.red_beach_one.rules.procedure import Play, japanese, mark, procedure
from domain.games.red_beach_one.rules.resistance import cost
from domain.games.red_beach_one.rules.stacks import overstacking, shift
from domain.games.red_beach_one.state import CombatSet
from domain.games.red_beach_one.terms import ACTIVE, DESTROYED, FIRST, JAPANESE_POOL, JP, LOSSES, US, fort_at
from domain.tableside import Form, choice, facts, number


def fight(play: Play) -> None:
    """Queue the steps of the combat that has just been set."""
    play.then(allot_support)
    play.then(order_of_fire)


@procedure
def order_of_fire(play: Play) -> None:
    combat = fought(play.state)
    if fort_fires_first(play):
        first = JP
        play.rule("8.713", "first-fire", at=combat.at, target=combat.target, areas=[combat.at, combat.target])
    else:
        sides = choice("side", "The side", (US, JP, "both"))
        form = Form("first {side}", "Say who fires first", [sides], declares=FIRST)
        first = play.ask(US, "8.713", "Who fires first, with the support as it now stands?", form).word("side")
    if first == "both":
        play.then(volley, US, True)
    else:
        play.then(volley, first)
        play.then(volley, JP if first == US else US)


def fort_fires_first(play: Play) -> bool:
    combat = fought(play.state)
    if not combat.target or not is_open(terrain(play, combat.at)):
        return False
    if combat.at in play.state.forts(destroyed=True) and play.reading("ruins") == "cover":
        return False
    return not combat.supports or play.reading("supported-first-fire") == "fort"


@procedure
def volley(play: Play, side: str, answered_at_once: bool = False) -> None:
    """One side fires, if both are still there. Simultaneous fire is rolled before either result is applied."""
    state, combat = play.state, fought(play.state)
    enemy_there = combat.target in state.forts(destroyed=False) or combat.infantry or combat.tank
    if not enemy_there or not state.fighters(state.stack(combat.at)):
        return
    path = [combat.at, combat.target] if combat.target else [combat.at]
    if side == JP:
        shares = fire.japanese_fire(play), fire.marine_defence(play, combat.at)
        play.then(suffer, combat.at, fire.roll_fire(play, JP, *shares, path[::-1])[1])
    elif firing(state):
        roll, result = fire.roll_fire(play, US, fire.marine_fire(play), fire.japanese_defence(play), path)
        if roll >= 11 and combat.target:
            play.emit(CombatSet(replace(combat, provoked=True)))
        elif roll >= 11:
            play.rule("9.21", "no-check", why="an 11 or 12 within an impulse brings no other")
        if answered_at_once:
            play.then(volley, JP)
        if effect := result.replace("*", "").replace(NO_EFFECT, ""):  # 8.86: a Marine's star costs no tank.
            play.then(hit_fort if combat.target else hit_assault, effect)


@procedure
def hit_fort(play: Play, result: str) -> None:
    where = fought(play.state).target
    fates = choice("fate", "The fort", (DESTROYED, "stands"), [DESTROYED])
    form = Form("fort {fate} costing {cost}", "Say what the result does", [fates, cost(play)], declares=LOSSES)
    question = f"What does a {result} do to the fort in {where}, and to the Resistance Level?"
    answer = play.ask(japanese(play), "8.712", question, form, about={"for": f"the attack on {where}"})
    if answer.word("fate") == DESTROYED:
        ruling = play.ruling("11.0", "fort-destroyed", at=where, pieces=[fort_at(where)], areas=[where])
        mark(play, [fort_at(where)], DESTROYED, ruling=ruling)


@procedure
def hit_assault(play: Play, result: str) -> None:
    combat = fought(play.state)
    shape, parameters = (
        "japanese left {left} costing {cost}",
        [number("left", "Strength left", 0, combat.infantry), cost(play)],
    )
    if combat.tank:
        shape += " tank loses {steps}"
        parameters.append(number("steps", "Steps that the tank loses", 0, steps_left(play, combat.tank)))
    question = f"What does a {result} leave of the infantry in the assault on {combat.at}, and what does it cost?"
    form = Form(shape, "Say what the result does", parameters, declares=LOSSES)
    answer = play.ask(japanese(play), "9.225", question, form, about={"for": f"the assault on {combat.at}"})
    for _ in range(int(answer.word("steps", "0"))):
        lose_step(play, combat.tank, "9.53")
    tank = combat.tank if combat.tank and hexes.is_hex(play.state.at(combat.tank)) else ""
    play.emit(CombatSet(replace(combat, infantry=answer.number("left"), tank=tank)))


@procedure
def offer_advance(play: Play) -> None:
    state, combat = play.state, fought(play.state)
    stack = state.marked(ACTIVE)
    if stack and combat.target in state.forts(destroyed=True) and not overstacking(state, stack, combat.target):
        forms = Form("advance", f"Advance into {combat.target}"), Form("stay", "Stay")
        if play.ask(US, "aid-combat-4.5", "Does the stack advance?", *forms, default="stay").verb == "advance":
            shift(play, stack, combat.target, "aid-combat-4.5", "advanced")


@procedure
def close_combat(play: Play) -> None:
    if tank := fought(play.state).tank:
        play.move(tank, JAPANESE_POOL, play.ruling("9.53", "tank-withdrawn", pieces=[tank]))
    if fire.ASSAULT in play.state.pieces:
        play.emit(facts.Removed(fire.ASSAULT, play.state.at(fire.ASSAULT)), play.ruling("9.225", "assault-over"))
    play.emit(CombatSet(None))
    play.then(notice_lone_units)

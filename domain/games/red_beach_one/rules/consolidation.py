"""The optional merging of weakened companies (8.87)."""

from dataclasses import replace
from itertools import combinations

from domain.errors import Refusal
from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.rules.combat.losses import eliminate, finish
from domain.games.red_beach_one.rules.combat.support import check_line
from domain.games.red_beach_one.rules.impulses import check_impulse
from domain.games.red_beach_one.rules.knowledge import is_open, steps_left, terrain
from domain.games.red_beach_one.rules.procedure import Play, bar
from domain.games.red_beach_one.state import State, UnitsSet
from domain.games.red_beach_one.terms import FINISHED, INFANTRY, hq_of
from domain.tableside import Answer, Form
from domain.waiting import name_list

RULE = "8.87"


def form(state: State) -> Form:
    weakened = [name for name in state.of_kind(state.ashore(), INFANTRY) if state.units[name].lost]
    pairs = [", ".join(pair) for pair in combinations(weakened[:5], 2)]
    return Form(
        "consolidate {units}", "Merge companies into the first", [name_list("units", "The companies", pairs)], RULE
    )


def consolidate(play: Play, answer: Answer) -> None:
    state = play.state
    names = answer.names("units", state.of_kind(state.ashore(), INFANTRY), RULE)
    _check(play, names)
    ruins = state.forts(destroyed=True)
    exposed = [where for where in map(state.at, names) if where not in ruins and is_open(terrain(play, where))]
    kept, unit = names[0], state.units[names[0]]
    lost = max(unit.lost - sum(steps_left(play, name) for name in names[1:]), 0)
    merged = replace(unit, lost=lost, markers=lost, back=None)
    play.emit(UnitsSet({kept: merged}), play.ruling(RULE, "consolidated", kept=kept, pieces=names, lost=lost))
    for name in names[1:]:
        eliminate(play, name, RULE)
    finish(play, [kept], RULE, "consolidating")
    if exposed:
        play.then(check_impulse, RULE, f"a company consolidated in the open at {exposed[0]}")


def _check(play: Play, names: list[str]) -> None:
    state = play.state
    if len(names) < 2:
        raise Refusal(RULE, "It takes two companies or more.", "Put commas between them.")
    battalion = state.units[names[0]].formation
    for name in names:
        if state.units[name].formation != battalion:
            bar(play, RULE, f"{name} is not of battalion {battalion}.")
        if not state.units[name].lost:
            bar(play, RULE, f"{name} has taken no loss.")
        if state.has(name, FINISHED):
            bar(play, RULE, f"{name} has had its Ground Segment, and consolidating is one.")
    for first, second in combinations(names, 2):
        if hexes.distance(state.at(first), state.at(second)) > 1:
            bar(play, RULE, f"{first} and {second} are not adjacent.")
    if hq_of(battalion) not in state.ashore():
        bar(play, RULE, f"{hq_of(battalion)} is not ashore, so there is no line to it.")
        return
    for name in names:
        check_line(play, RULE, state.at(name), hq_of(battalion))

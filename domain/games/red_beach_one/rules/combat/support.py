"""Fire support, which is allotted before either side fires (8.711, 8.9-8.95)."""

from dataclasses import replace

from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.rules.knowledge import given, known_terrain, line_length
from domain.games.red_beach_one.rules.procedure import Play, bar, mark, procedure, serve, set_track
from domain.games.red_beach_one.state import Combat, CombatSet, State
from domain.games.red_beach_one.terms import (
    ACTIVE,
    AIR,
    AIR_STRIKES,
    ARTILLERY,
    BATTALIONS,
    BEACH,
    DESTROYER,
    DESTROYERS,
    DISRUPTED,
    ENGINEER,
    ENGINEERS,
    EXTENDED_LINE,
    HQ,
    INFANTRY,
    REGIMENTS,
    US,
    USED,
    hq_of,
)
from domain.games.red_beach_one.values import Value
from domain.tableside import Answer, Form, choice, number

POINTS = {AIR: ("8.93", AIR_STRIKES), DESTROYER: ("8.94", DESTROYERS), ENGINEER: ("8.951", ENGINEERS)}
"""The rule and the track of each kind of support that is not a unit."""


def fought(state: State) -> Combat:
    assert state.combat is not None
    return state.combat


def firing(state: State) -> list[str]:
    """The infantry and tanks that fire: those of the moving stack in an attack, and all in the hex in a defence."""
    combat = fought(state)
    return [name for name in state.fighters(state.stack(combat.at)) if not combat.target or state.has(name, ACTIVE)]


@procedure
def allot_support(play: Play) -> None:
    state = play.state
    sources = [*POINTS, *state.of_kind(state.ashore(), HQ, ARTILLERY)]
    change = number("points", "Strength points", -30, 30, (1, -1))
    forms = [
        Form("support {source}", "Add support", [choice("source", "The support", sources)]),
        Form("fire", "Resolve the combat"),
        Form("adjust by {points}", "Change the fire strength by a rule of your copy", [change]),
    ]
    question = f"Allot support to the stack in {fought(state).at}, over lines that nothing blocks. Then fire."
    if serve(play, US, "8.711", question, forms, {"support": _support, "adjust": _adjust}) != "fire":
        play.again()


def _adjust(play: Play, answer: Answer) -> None:
    combat, points = fought(play.state), answer.number("points")
    adjusted = replace(combat, adjustment=combat.adjustment + points)
    play.emit(CombatSet(adjusted), play.ruling("8.9", "adjusted", points=points))


def _support(play: Play, answer: Answer) -> None:
    source, combat = answer.word("source"), fought(play.state)
    rule = _check_point(play, source, combat) if source in POINTS else _check_unit(play, source, combat)
    ruling = play.ruling(rule, "support", source=source, at=combat.at)
    play.emit(CombatSet(replace(combat, supports=[*combat.supports, source])), ruling)
    if source in POINTS:
        track = POINTS[source][1]
        set_track(play, track, max(play.state.tracks[track] - 1, 0))
    else:
        mark(play, [source], USED)


def _check_point(play: Play, source: str, combat: Combat) -> str:
    rule, track = POINTS[source]
    if not combat.target:
        bar(play, "8.9", "Only battalion HQs and artillery support a defence.")
    if source == DESTROYER and play.state.night:
        bar(play, rule, "Destroyers give no support at night.")
    if source in combat.supports and source != ENGINEER:
        bar(play, rule, f"This attack already has its one {source} point.")
    if play.state.tracks[track] < 1:
        bar(play, rule, f"There are no more {track}.", "Write 'fire' to go on without.")
    if source == DESTROYER and not _near_a_beach(play, combat.target or combat.at):
        bar(play, "8.9", f"Destroyers cannot reach {combat.target}: it is neither beach nor next to beach.")
    return rule


def _near_a_beach(play: Play, where: str) -> bool:
    grounds = [known_terrain(play, near) for near in (where, *hexes.neighbours(where))]
    if (seen := any(ground.startswith(BEACH) for ground in grounds)) or all(grounds):
        return seen
    question = f"Is there beach terrain in any hex next to {where}?"
    return (
        given(play, Value(f"beach beside {where}", "8.9", question, choice("value", "Beach", ("yes", "no")))) == "yes"
    )


def _check_unit(play: Play, name: str, combat: Combat) -> str:
    state, unit = play.state, play.state.units[name]
    rule = "8.92" if unit.kind == ARTILLERY else "8.911" if unit.formation in BATTALIONS else "8.9"
    if state.has(name, USED):
        bar(play, rule, f"{name} has already given support in this turn.", "It is free again after Recovery.")
    if state.has(name, DISRUPTED) and play.reading("disrupted-support") == "barred":
        bar(play, rule, f"{name} is disrupted.", reading="disrupted-support")
    if unit.kind == ARTILLERY:
        _check_artillery(play, name, combat.at)
    elif unit.formation in BATTALIONS:
        companies = state.of_kind(firing(state), INFANTRY)
        if not companies:
            bar(play, "8.9", "A battalion HQ supports only a stack with infantry.")
        elif play.reading("battalion-support") == "own" and state.units[companies[0]].formation != unit.formation:
            bar(play, "8.9", f"{companies[0]} is not of battalion {unit.formation}.", reading="battalion-support")
        check_line(play, rule, combat.at, name)
    else:
        if not combat.target:
            bar(play, "8.9", "Only battalion HQs and artillery support a defence.")
        play.reading("regimental-support")
        check_line(play, rule, combat.at, name)
    return rule


def _check_artillery(play: Play, name: str, where: str) -> None:
    state = play.state
    play.reading("artillery-line")
    hqs = [hq for hq in map(hq_of, REGIMENTS) if hq in state.ashore()]
    relays = [hq for hq in hqs if hexes.distance(state.at(hq), state.at(name)) <= EXTENDED_LINE]
    if relays:
        check_line(play, "8.92", where, min(relays, key=lambda hq: hexes.distance(where, state.at(hq))))
    else:
        bar(play, "8.92", f"No regimental HQ is within {EXTENDED_LINE} hexes of {name}.", reading="artillery-line")


def check_line(play: Play, rule: str, where: str, hq: str) -> None:
    length = hexes.distance(where, play.state.at(hq))
    level = "battalion" if play.state.units[hq].formation in BATTALIONS else "regimental"
    if length and length > (longest := line_length(play, level)):
        bar(play, rule, f"{hq} is {length} hexes from {where}, and a line to it may be {longest} at most.")

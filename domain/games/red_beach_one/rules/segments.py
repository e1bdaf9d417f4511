"""A stack's Ground Segment, and the impulse checks that it brings (8.3, 9.21, 9.3)."""

from collections.abc import Sequence

from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.rules.combat.losses import finish, notice_lone_units
from domain.games.red_beach_one.rules.combat.resolution import close_combat, fight, offer_advance
from domain.games.red_beach_one.rules.combat.support import fought
from domain.games.red_beach_one.rules.impulses import check_impulse
from domain.games.red_beach_one.rules.knowledge import is_open, known_terrain, terrain
from domain.games.red_beach_one.rules.procedure import Play, bar, hex_in, hex_parameter, procedure, serve
from domain.games.red_beach_one.rules.resistance import likely_target
from domain.games.red_beach_one.rules.stacks import check_adjacent, check_room, open_to, shift
from domain.games.red_beach_one.state import Combat, CombatSet, State
from domain.games.red_beach_one.terms import ACTIVE, FINISHED, US, regiment_of
from domain.tableside import Answer, Form, choice, facts
from domain.waiting import Choice

IN_THE_OPEN, COORDINATING, CHECK_OWED = "in the open", "coordinating", "check owed"
"""Flags: the stack has entered an open hex; the formation under 9.3; one of its stacks has been spared a check."""


def members(state: State, formation: str) -> list[str]:
    """The units ashore of a battalion or a regiment."""
    formations = {name: state.units[name].formation for name in state.ashore()}
    return [name for name, own in formations.items() if formation in (own, regiment_of(own))]


@procedure
def segment(play: Play, stack: Sequence[str]) -> None:
    """``stack`` is what was moving after the last order, which an enemy may since have stopped or destroyed."""
    state = play.state
    moving = state.marked(ACTIVE)
    if not moving:
        _end_segment(play, stack)
        return
    here = state.at(moving[0])
    listed = ways_on(play, moving)
    room, forts = ([str(way.target) for way in listed if way.verb == verb] for verb in ("enter", "attack"))
    unseen = [near for near in hexes.neighbours(here) if not known_terrain(play, near)]
    forms = [
        Form("enter {hex}", "Move one hex", [hex_parameter("The hex", room)]),
        Form("attack {hex}", "Attack a fort", [hex_parameter("The fort's hex", forts or unseen)]),
        Form("drop {unit}", "Leave a unit here", [choice("unit", "The unit", moving if len(moving) > 1 else ())]),
        Form("stop", "End the segment"),
    ]
    handlers = {"enter": _enter, "attack": _attack, "drop": _drop, "stop": _stop}
    serve(play, US, "8.3", f"What does the stack in {here} do?", forms, handlers, lambda: listed)
    play.then(notice_lone_units)
    play.then(segment, state.marked(ACTIVE) or moving)


def ways_on(play: Play, stack: Sequence[str]) -> list[Choice]:
    """The moves and attacks that nothing known so far closes to a stack."""
    state, here = play.state, play.state.at(stack[0])
    room = open_to(play, stack, hexes.neighbours(here))
    forts = state.forts_beside(here) if state.fighters(stack) else []
    moves = [Choice(f"enter {to}", f"Move to {to}", tuple(stack), here, to) for to in room]
    return moves + [Choice(f"attack {to}", f"Attack {to}", tuple(stack), here, to) for to in forts]


def _enter(play: Play, answer: Answer) -> None:
    state, to = play.state, hex_in(answer)
    moving = state.marked(ACTIVE)
    check_adjacent(play, "8.3", state.at(moving[0]), to)
    ground = check_room(play, moving, to)
    shift(play, moving, to, "8.3", "moved")
    if not is_open(ground) or IN_THE_OPEN in state.flags:
        return
    if to in state.forts(destroyed=True):
        play.rule("9.21", "no-check", why=f"the destroyed fort in {to} is not clear terrain")
    else:
        play.flag(IN_THE_OPEN)
        play.then(notice_lone_units)
        play.then(check_impulse, "9.21", f"the stack entered the open at {to}")


def _attack(play: Play, answer: Answer) -> None:
    state, target = play.state, hex_in(answer)
    moving = state.marked(ACTIVE)
    here = state.at(moving[0])
    if not state.fighters(moving):
        bar(play, "8.9", "HQs and artillery never attack on their own.", "They support infantry or tanks.")
    check_adjacent(play, "8.3", here, target)
    terrain(play, target, likely_target(play))
    if target not in state.forts(destroyed=False):
        bar(play, "8.3", f"Hex {target} has no active fort to attack.")
    play.emit(CombatSet(Combat(here, target)), play.ruling("8.711", "attack", pieces=moving, origin=here, to=target))
    fight(play)
    play.then(offer_advance)
    play.then(after_attack)


@procedure
def after_attack(play: Play) -> None:
    play.then(close_combat)
    if fought(play.state).provoked:
        play.then(check_impulse, "9.21", "the Marines rolled 11 or 12")


def _drop(play: Play, answer: Answer) -> None:
    finish(play, [answer.word("unit")], "8.3", "being dropped off")


def _stop(play: Play, answer: Answer) -> None:
    finish(play, play.state.marked(ACTIVE), "8.3", "choice")


def _end_segment(play: Play, stack: Sequence[str]) -> None:
    state = play.state
    survives = any(name in state.ashore() for name in stack)
    formation = state.flags.get(COORDINATING, "")
    if formation:
        play.reading("coordination")
    if formation and any(not state.has(name, FINISHED) for name in state.combat_units(members(state, formation))):
        play.emit(facts.Flagged({IN_THE_OPEN: "", CHECK_OWED: "yes" if survives else ""}))
        play.rule("9.3", "no-check", why=f"{formation} has more stacks to move")
        return
    if state.flags.keys() & {IN_THE_OPEN, COORDINATING}:
        play.emit(facts.Flagged(dict.fromkeys((IN_THE_OPEN, COORDINATING, CHECK_OWED), "")))
    if survives:
        play.then(check_impulse, "9.3" if formation else "aid-segments-2.3", "the segment ended")
    else:
        play.rule("9.3" if formation else "aid-segments-3.3", "no-check", why="the stack was wiped out")


def end_coordination(play: Play) -> None:
    """End Tactical Coordination, making any check that is still owed."""
    if CHECK_OWED in play.state.flags:
        play.then(check_impulse, "9.3", "the coordinated segments ended")
    if COORDINATING in play.state.flags:
        play.emit(facts.Flagged({COORDINATING: "", CHECK_OWED: ""}))

"""Wave Assembly: naming units, calling them from the Floating Reserve, and filling the boxes."""

import re

from domain.errors import Refusal
from domain.games.red_beach_one.options import COMMUNICATIONS
from domain.games.red_beach_one.rules.knowledge import given
from domain.games.red_beach_one.rules.procedure import Play, bar, procedure, serve, uses
from domain.games.red_beach_one.rules.stacks import shift
from domain.games.red_beach_one.state import State, Unit, UnitsSet
from domain.games.red_beach_one.terms import (
    AMTRAC,
    AMTRAC_POINTS,
    ARTILLERY,
    BATTALIONS,
    BEACH_LIMIT,
    BEACHES,
    BOX_LIMIT,
    BOXES,
    DISRUPTED,
    HQ,
    INFANTRY,
    LCVP,
    RESERVE,
    TANK,
    US,
    WAVES,
    box,
    box_name,
    crafts,
)
from domain.rulings import Modifier
from domain.tableside import Answer, Form, Token, choice, facts, number, text

_NAME = re.compile(r"(?!(air|destroyer|engineer)$|fort-|assault)\w[\w/.-]{0,15}", re.IGNORECASE | re.ASCII)
_LIKELY_COMPANIES = ("E/2", "F/2", "G/2", "I/2", "K/2", "E/8", "F/8")


def afloat(state: State, beach: str = "", craft: str = "") -> list[str]:
    """The units in the wave boxes, or in those of one beach or kind."""
    boxes = {place for place in BOXES if place.startswith(beach) and craft in place}
    return [name for name in state.marines() if state.at(name) in boxes]


@procedure
def assemble_waves(play: Play) -> None:
    state = play.state
    reserve = state.stack(RESERVE)
    mustered = {unit.formation for unit in state.units.values() if unit.kind != HQ}
    likely = state.combat_units(reserve) + [name for name in reserve if state.units[name].formation in mustered]
    figures = [number("strength", "Its strength", 0, 30, (3, 4, 5)), number("steps", "Its steps", 1, 9, (2, 4))]
    forms = [
        Form(
            "load {unit} in {beach} {craft} {wave}",
            "Put a unit in a wave box",
            [
                choice("unit", "The unit", reserve, dict.fromkeys(likely)),
                choice("beach", "The beach", BEACHES),
                choice("craft", "The box", (AMTRAC, LCVP)),
                number("wave", "The wave", 1, WAVES),
            ],
        ),
        Form(
            "muster {name} of {battalion} strength {strength} steps {steps}",
            "Name an infantry company",
            [
                text("name", "Its name", [name for name in _LIKELY_COMPANIES if name not in state.units]),
                choice("battalion", "Its battalion", BATTALIONS, ("2/2", "3/2", "2/8")),
                *figures,
            ],
            "1.2",
            declares="unit",
        ),
        Form(
            "attach {name} as {kind} strength {strength} steps {steps}",
            "Name a tank or artillery unit",
            [text("name", "Its name", ("Tank-1", "Guns-1")), choice("kind", "Its kind", (TANK, ARTILLERY)), *figures],
            "1.2",
            declares="unit",
        ),
        Form("recall {unit}", "Take a unit back", [choice("unit", "The unit", afloat(state))]),
        Form("end", "Send the waves in"),
    ]
    handlers = {"load": _load, "muster": _muster, "attach": _muster, "recall": _recall}
    if serve(play, US, "7.13", "Assemble the waves.", forms, handlers) != "end":
        play.again()


def declared_unit(answer: Answer) -> Unit:
    kind, battalion = answer.word("kind", INFANTRY), answer.word("battalion")
    return Unit(kind, battalion, answer.number("strength"), answer.number("steps"), answer.fact)


def _muster(play: Play, answer: Answer) -> None:
    name, unit = answer.word("name"), declared_unit(answer)
    if not _NAME.fullmatch(name):
        hint = "Use one word of up to 16 letters, digits, slashes and hyphens that is no word of the orders, like E/2."
        raise Refusal("counters", f"A unit cannot be called '{name}'.", hint)
    if name.casefold() in map(str.casefold, [*play.state.pieces, *play.state.table.tabletop.spots]):
        raise Refusal("counters", f"The game already has a piece called '{name}'.", "Choose another name.")
    play.emit(UnitsSet({name: unit}))
    play.emit(facts.Placed({name: Token(RESERVE, US)}), play.ruling("2.2", "mustered", pieces=[name]))


def _load(play: Play, answer: Answer) -> None:
    name, beach, craft = answer.word("unit"), answer.word("beach"), answer.word("craft")
    if craft not in crafts(beach):
        hint = "Its five boxes are LCVP boxes."
        raise Refusal("7.13", f"{BEACHES[beach]} has no Am Trac box.", hint, reading="green-beach")
    _check_box(play, name, beach, craft, answer.number("wave"))
    if craft == AMTRAC:
        _check_amtracs(play, name, box(beach, craft, answer.number("wave")))
    if not uses(play, COMMUNICATIONS) or _hears_the_call(play, name):
        shift(play, [name], box(beach, craft, answer.number("wave")), "7.13", "loaded")


def _check_box(play: Play, name: str, beach: str, craft: str, wave: int) -> None:
    state, place = play.state, box(beach, craft, wave)
    kind = state.units[name].kind
    if kind == TANK and craft == AMTRAC:
        bar(play, "7.13", f"{name} is a tank, and no tank may be in an Am Trac box.", "Load it in an LCVP box.")
    if kind != HQ and len(state.combat_units(afloat(state, beach))) >= BEACH_LIMIT:
        bar(play, "2.4", f"{BEACHES[beach]} has its {BEACH_LIMIT} combat units.", "Choose another beach.")
    other = box(beach, LCVP if craft == AMTRAC else AMTRAC, wave)
    if state.stack(other):
        bar(play, "7.13", f"Wave {wave} is already in {box_name(other)}.", "A wave uses only one box of its pair.")
    if kind != HQ and len(state.combat_units(state.stack(place))) >= BOX_LIMIT:
        bar(play, "7.13", f"{box_name(place)} has its {BOX_LIMIT} combat units.", "Choose another wave.")


def _check_amtracs(play: Play, name: str, place: str) -> None:
    state, points = play.state, play.state.tracks[AMTRAC_POINTS]
    if state.night:
        bar(play, "7.11", "Am Tracs run only in day turns.", "Use an LCVP box.")
    if state.units[name].kind == HQ:
        if not state.combat_units(state.stack(place)):
            bar(play, "7.11", "An HQ goes by Am Trac only with a combat unit.", "Load the combat unit first.")
    elif len(state.combat_units(afloat(state, craft=AMTRAC))) >= points:
        bar(play, "7.11", f"No Am Trac point is free: there are {points}, each for one unit.", "Use an LCVP box.")


def _hears_the_call(play: Play, name: str) -> bool:
    """12.6: one roll a turn for a battalion with its HQ, or for a unit that belongs to none."""
    state = play.state
    battalion = state.units[name].formation
    who = battalion if battalion in BATTALIONS else name
    flag = f"called {who}"
    if state.flags.get(flag) == "no":
        bar(play, "12.6", f"{who} failed its communications roll in this turn.", "Call it again in the next.")
    if flag in state.flags:
        return True
    question = f"Is {who} among the initial forces of rule 2.4?"
    either = choice("value", "Initial", ("yes", "no"))
    if state.number == 1 and given(play, f"initial {who}", "12.6", question, either) == "yes":
        return True
    sound = [hq for hq in state.of_kind(state.ashore(), HQ) if not state.has(hq, DISRUPTED)]
    modifiers = [Modifier("12.6", "undisrupted HQs ashore", -len(sound), sound)] if sound else []
    [die] = play.roll(US, "12.6", f"communications with {who}")
    heard = die - len(sound) <= 1
    outcome = "may embark" if heard else "stays in the Floating Reserve"
    play.rule("12.6", "communications", modifiers=modifiers, who=who, die=die, total=die - len(sound), outcome=outcome)
    play.flag(flag, "yes" if heard else "no")
    return heard


def _recall(play: Play, answer: Answer) -> None:
    state, name = play.state, answer.word("unit")
    stack = state.stack(state.at(name))
    strands_hqs = AMTRAC in state.at(name) and state.combat_units(stack) == [name]
    shift(play, stack if strands_hqs else [name], RESERVE, "7.11" if strands_hqs else "7.13", "recalled")

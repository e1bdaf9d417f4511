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
    COMPANIES,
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
from domain.games.red_beach_one.values import Value
from domain.rulings import Modifier
from domain.tableside import Answer, Form, Token, choice, facts, number, text
from domain.waiting import name_list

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
    place = [
        choice("beach", "The beach", BEACHES),
        choice("craft", "The box", (AMTRAC, LCVP)),
        number("wave", "The wave", 1, WAVES),
    ]
    unit, units = choice("unit", "The unit", reserve, dict.fromkeys(likely)), name_list("units", "The units", reserve)
    forms = [
        Form("load {unit} in {beach} {craft} {wave}", "Put a unit in a wave box", [unit, *place]),
        Form("embark {units} in {beach} {craft} {wave}", "Put several in a box and those behind it", [units, *place]),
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
    handlers = {"load": _load, "embark": _embark, "muster": _muster, "attach": _muster, "recall": _recall}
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
    if _is_taken(play.state, name):
        raise Refusal("counters", f"The game already has a piece called '{name}'.", "Choose another name.")
    play.emit(UnitsSet({name: unit}))
    play.emit(facts.Placed({name: Token(RESERVE, US)}), play.ruling("2.2", "mustered", pieces=[name]))


def _is_taken(state: State, name: str) -> bool:
    return name.casefold() in map(str.casefold, [*state.pieces, *state.table.tabletop.spots])


def name_companies(play: Play) -> None:
    """Bring in the rifle companies of each battalion that has none."""
    state = play.state
    manned = {unit.formation for unit in state.units.values() if unit.kind == INFANTRY}
    empty = (battalion for battalion in BATTALIONS if battalion not in manned)
    units = {name: Unit(INFANTRY, one) for one in empty for name in COMPANIES[one] if not _is_taken(state, name)}
    if units:
        play.emit(UnitsSet(units))
        play.emit(facts.Placed(dict.fromkeys(units, Token(RESERVE, US))), play.ruling("2.2", "named", count=len(units)))


def _load(play: Play, answer: Answer) -> None:
    _put_aboard(play, answer.word("unit"), answer.word("beach"), answer.word("craft"), answer.number("wave"))


def _embark(play: Play, answer: Answer) -> None:
    """The HQs and the first combat units go in the box named, and the rest in the next boxes that have room."""
    state, beach, craft, first = play.state, answer.word("beach"), answer.word("craft"), answer.number("wave")
    units = state.hqs_last(answer.names("units", state.stack(RESERVE), "7.13"))
    if uses(play, COMMUNICATIONS) and len({_called_as(state, name) for name in units}) > 1:
        hint = "Embark one battalion, or one other unit, at a time."
        raise Refusal("12.6", "Each formation has its own communications roll.", hint)
    for name in units:
        follows = name != units[0] and state.units[name].kind != HQ
        free = (wave for wave in range(first, WAVES + 1) if follows and not _why_full(state, name, beach, craft, wave))
        _put_aboard(play, name, beach, craft, next(free, first))
        if state.at(name) == RESERVE:  # The formation did not hear the call.
            return


def _put_aboard(play: Play, name: str, beach: str, craft: str, wave: int) -> None:
    if craft not in crafts(beach):
        hint = "Its five boxes are LCVP boxes."
        raise Refusal("7.13", f"{BEACHES[beach]} has no Am Trac box.", hint, reading="green-beach")
    _check_box(play, name, beach, craft, wave)
    if craft == AMTRAC:
        _check_amtracs(play, name, box(beach, craft, wave))
    if not uses(play, COMMUNICATIONS) or _hears_the_call(play, name):
        shift(play, [name], box(beach, craft, wave), "7.13", "loaded")


def _check_box(play: Play, name: str, beach: str, craft: str, wave: int) -> None:
    state = play.state
    kind = state.units[name].kind
    if kind == TANK and craft == AMTRAC:
        bar(play, "7.13", f"{name} is a tank, and no tank may be in an Am Trac box.", "Load it in an LCVP box.")
    if kind != HQ and len(state.combat_units(afloat(state, beach))) >= BEACH_LIMIT:
        bar(play, "2.4", f"{BEACHES[beach]} has its {BEACH_LIMIT} combat units.", "Choose another beach.")
    if objection := _why_full(state, name, beach, craft, wave):
        bar(play, "7.13", *objection)


def _why_full(state: State, name: str, beach: str, craft: str, wave: int) -> tuple[str, str] | None:
    """The reason and the advice, if a box has no room for a unit."""
    place, other = box(beach, craft, wave), box(beach, LCVP if craft == AMTRAC else AMTRAC, wave)
    if state.stack(other):
        return f"Wave {wave} is already in {box_name(other)}.", "A wave uses only one box of its pair."
    if state.units[name].kind != HQ and len(state.combat_units(state.stack(place))) >= BOX_LIMIT:
        return f"{box_name(place)} has its {BOX_LIMIT} combat units.", "Choose another wave."
    return None


def _check_amtracs(play: Play, name: str, place: str) -> None:
    state, points = play.state, play.state.tracks[AMTRAC_POINTS]
    if state.night:
        bar(play, "7.11", "Am Tracs run only in day turns.", "Use an LCVP box.")
    if state.units[name].kind == HQ:
        if not state.combat_units(state.stack(place)):
            bar(play, "7.11", "An HQ goes by Am Trac only with a combat unit.", "Load the combat unit first.")
    elif len(state.combat_units(afloat(state, craft=AMTRAC))) >= points:
        bar(play, "7.11", f"No Am Trac point is free: there are {points}, each for one unit.", "Use an LCVP box.")


def _called_as(state: State, name: str) -> str:
    battalion = state.units[name].formation
    return battalion if battalion in BATTALIONS else name


def _hears_the_call(play: Play, name: str) -> bool:
    """12.6: one roll a turn for a battalion with its HQ, or for a unit that belongs to none."""
    state, who = play.state, _called_as(play.state, name)
    flag = f"called {who}"
    if state.flags.get(flag) == "no":
        bar(play, "12.6", f"{who} failed its communications roll in this turn.", "Call it again in the next.")
    if flag in state.flags:
        return True
    question = f"Is {who} among the initial forces of rule 2.4?"
    either = choice("value", "Initial", ("yes", "no"))
    if state.number == 1 and given(play, Value(f"initial {who}", "12.6", question, either)) == "yes":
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

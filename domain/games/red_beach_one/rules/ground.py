"""The Ground Phase: what may be ordered between segments."""

from dataclasses import replace

from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.options import CONSOLIDATION
from domain.games.red_beach_one.rules import consolidation, resistance
from domain.games.red_beach_one.rules.combat.assaults import stack_in
from domain.games.red_beach_one.rules.combat.losses import notice_lone_units
from domain.games.red_beach_one.rules.impulses import check_impulse, inflict, infliction
from domain.games.red_beach_one.rules.knowledge import terrain
from domain.games.red_beach_one.rules.procedure import (
    Handler,
    Play,
    bar,
    hex_in,
    hex_parameter,
    mark,
    procedure,
    serve,
    set_track,
    uses,
)
from domain.games.red_beach_one.rules.segments import COORDINATING, end_coordination, members, segment
from domain.games.red_beach_one.state import UnitsSet
from domain.games.red_beach_one.terms import (
    ACTIVE,
    AIR_STRIKES,
    BEACH,
    DESTROYERS,
    DISRUPTED,
    EXTENDED_LINE,
    FINISHED,
    FORT,
    LONG_PIER,
    REGIMENTS,
    SUPPLY_LINE,
    US,
    regiment_of,
)
from domain.tableside import Answer, Form, choice, number
from domain.waiting import Choice, name_list


@procedure
def ground_phase(play: Play) -> None:
    ready = [where for where in play.state.held_hexes() if _may_move(play, _unfinished(play, where))]
    listed = [Choice(f"activate {at}", f"Move the stack in {at}", tuple(_unfinished(play, at)), at) for at in ready]
    question = "Begin a stack's Ground Segment, or end the phase."
    verb = serve(play, US, "8.3", question, _forms(play, ready), _HANDLERS, lambda: listed)
    if verb != "end":
        play.then(notice_lone_units)
        play.again()


def _forms(play: Play, ready: list[str]) -> list[Form]:
    state = play.state
    ashore, start = state.ashore(), hex_parameter("The stack's hex", ready)
    present = {state.units[name].formation for name in state.combat_units(ashore)} - {""}
    formations = sorted({*present, *map(regiment_of, present)})
    marked = choice("unit", "The unit", [name for name in ashore if state.units[name].markers])
    source = hex_parameter("An operational beach's hex, the pier's end, or the designated hex", [LONG_PIER])
    track = choice("track", "The track", (AIR_STRIKES, DESTROYERS))
    return [
        Form("activate {hex}", "Begin a stack's segment", [start]),
        Form(
            "activate {hex} with {units}", "Begin it with some of its units", [start, name_list("units", "The units")]
        ),
        Form("end", "End the Ground Phase"),
        Form("coordinate {formation}", "Use Tactical Coordination", [choice("formation", "For", formations)], "9.3"),
        *([Form("release", "End Tactical Coordination")] if COORDINATING in state.flags else []),
        *([consolidation.form(state)] if uses(play, CONSOLIDATION) else []),
        *([Form("impulse", "Make another night check")] if state.night else []),
        Form("supply {unit} from {hex}", "Trace a line of supply", [choice("unit", "The unit", ashore), source]),
        Form("survey {hex}", "Tell the referee of a hex or its fort", [hex_parameter("The hex")]),
        Form("rally {unit}", "Remove a disruption", [choice("unit", "The unit", state.marked(DISRUPTED))]),
        Form("flip {unit} to {strength}", "Turn a counter over", [marked, number("strength", "Its strength", 0, 30)]),
        Form("set {track} to {value}", "Set this turn's support", [track, number("value", "Points", 0, 30)]),
        *([infliction(state)] if ashore else []),
        resistance.CHANGE,
    ]


def _unfinished(play: Play, where: str) -> list[str]:
    return [name for name in play.state.stack(where) if not play.state.has(name, FINISHED)]


def _may_move(play: Play, stack: list[str]) -> bool:
    formation = play.state.flags.get(COORDINATING)
    return bool(set(stack) & set(members(play.state, formation)) if formation else stack)


def _activate(play: Play, answer: Answer) -> None:
    state, where = play.state, stack_in(play, answer, "8.3")
    stack = state.stack(where)
    units = answer.names("units", stack, "8.3") if answer.word("units") else _unfinished(play, where) or stack
    for name in units:
        if f"pinned {name}" in state.flags:
            bar(play, "9.422", f"{name} may neither move nor attack after the night assault.")
        elif state.has(name, FINISHED):
            bar(play, "8.3", f"{name} has had its Ground Segment in this turn.")
    if not _may_move(play, units):
        bar(play, "9.3", f"{state.flags[COORDINATING]} is under Tactical Coordination.", "Write 'release' to end it.")
    mark(play, units, ACTIVE, ruling=play.ruling("8.3", "activated", pieces=units, at=where))
    play.then(segment, units)


def _coordinate(play: Play, answer: Answer) -> None:
    if COORDINATING in play.state.flags:
        bar(play, "9.3", f"{play.state.flags[COORDINATING]} is under Tactical Coordination.", "Write 'release' first.")
    play.rule("9.3", "coordination", formation=answer.word("formation"))
    play.flag(COORDINATING, answer.word("formation"))


def _supply(play: Play, answer: Answer) -> None:
    name, source = answer.word("unit"), hex_in(answer)
    extended = play.state.units[name].formation in REGIMENTS
    rule, longest = ("aid-LOC-3", EXTENDED_LINE) if extended else ("aid-LOC-7", SUPPLY_LINE)
    length = hexes.distance(play.state.at(name), source)
    if length > longest:
        bar(play, rule, f"{name} is {length} hexes from {source}, and its line of supply may be {longest} at most.")
    if not extended and source != LONG_PIER and not terrain(play, source, [BEACH]).startswith(BEACH):
        bar(play, rule, f"Hex {source} is neither beach nor the end of the Long Pier, {LONG_PIER}.")
    play.rule(rule, "supplied", pieces=[name], source=source, length=length, areas=[play.state.at(name), source])


def _survey(play: Play, answer: Answer) -> None:
    where = hex_in(answer)
    play.rule("map", "surveyed", at=where, terrain=terrain(play, where).replace(FORT, ", with a fort"), areas=[where])


def _rally(play: Play, answer: Answer) -> None:
    name = answer.word("unit")
    mark(play, [name], DISRUPTED, on=False, ruling=play.ruling("8.85", "rallied", pieces=[name]))


def _flip(play: Play, answer: Answer) -> None:
    name, strength = answer.word("unit"), answer.number("strength")
    turned = replace(play.state.units[name], back=strength, markers=0)
    play.emit(UnitsSet({name: turned}), play.ruling("1.2", "flipped", pieces=[name], strength=strength))


def _set(play: Play, answer: Answer) -> None:
    track, value = answer.word("track"), answer.number("value")
    set_track(play, track, value, play.ruling("3.24", "track-set", track=track, value=value))


_HANDLERS: dict[str, Handler] = {
    "activate": _activate,
    "coordinate": _coordinate,
    "release": lambda play, _: end_coordination(play),
    "end": lambda play, _: end_coordination(play),
    "consolidate": consolidation.consolidate,
    "impulse": lambda play, _: play.then(check_impulse, "9.4", "night"),
    "supply": _supply,
    "survey": _survey,
    "rally": _rally,
    "flip": _flip,
    "set": _set,
    "inflict": inflict,
    "resistance": resistance.check_change,
}

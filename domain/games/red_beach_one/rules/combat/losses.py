"""What fire does to Marines: steps, disruption, retreats, and HQs and artillery caught alone."""

from collections.abc import Sequence
from dataclasses import replace

from domain.games.red_beach_one import hexes
from domain.games.red_beach_one.results import Hit
from domain.games.red_beach_one.rules.knowledge import steps_left
from domain.games.red_beach_one.rules.procedure import Play, bar, hex_in, hex_parameter, mark, procedure, serve
from domain.games.red_beach_one.rules.stacks import check_adjacent, check_room, open_to, shift
from domain.games.red_beach_one.state import UnitsSet
from domain.games.red_beach_one.terms import (
    ACTIVE,
    ALONE,
    ARTILLERY,
    DISRUPTED,
    ELIMINATED,
    FINISHED,
    HQ,
    RETURNING,
    TANK,
    US,
)
from domain.tableside import Answer, Form, choice, facts
from domain.waiting import Choice


def eliminate(play: Play, name: str, rule: str) -> None:
    state = play.state
    origin, is_hq = state.at(name), state.units[name].kind == HQ
    ruling = play.ruling("8.853" if is_hq else rule, "eliminated", unit=name, origin=origin, returns=is_hq)
    play.emit(
        facts.Placed({name: replace(state.pieces[name], at=RETURNING if is_hq else ELIMINATED, marks=())}), ruling
    )


def disrupt(play: Play, name: str, rule: str) -> None:
    if play.state.has(name, DISRUPTED):
        play.rule(rule, "still-disrupted", pieces=[name])
    else:
        mark(play, [name], DISRUPTED, ruling=play.ruling(rule, "disrupted", pieces=[name]))


def lose_step(play: Play, name: str, rule: str) -> None:
    unit = play.state.units[name]
    if unit.kind == HQ:
        play.reading("hq-steps")
        (eliminate if play.state.has(name, DISRUPTED) else disrupt)(play, name, "8.85")
    elif (left := steps_left(play, name) - 1) > 0:
        weaker = replace(unit, lost=unit.lost + 1, markers=unit.markers + 1)
        play.emit(UnitsSet({name: weaker}), play.ruling(rule, "step-lost", pieces=[name], left=left))
    else:
        eliminate(play, name, rule)


def finish(play: Play, units: Sequence[str], rule: str, why: str) -> None:
    mark(play, units, ACTIVE, on=False)
    mark(play, units, FINISHED, ruling=play.ruling(rule, "finished", pieces=list(units), why=why))


def pick(play: Play, rule: str, question: str, verb: str, among: Sequence[str]) -> str:
    if len(among) == 1:
        return among[0]
    form = Form(f"{verb} {{unit}}", question, [choice("unit", "The unit", among)])
    listed = [Choice(f"{verb} {name}", name, (name,)) for name in among]
    return play.ask(US, rule, question, form, listed=lambda: listed).word("unit")


@procedure
def take_steps(play: Play, place: str, steps: int, rule: str, spare_hqs: bool = False) -> None:
    stack = play.state.stack(place)
    if steps and (among := play.state.combat_units(stack) if spare_hqs else stack):
        lose_step(play, pick(play, rule, "Which unit loses a step?", "lose", among), rule)
        play.then(take_steps, place, steps - 1, rule, spare_hqs)


@procedure
def suffer(play: Play, where: str, result: str) -> None:
    """A Japanese result on the CRT."""
    hit = Hit.read(result)
    if hit.star:
        for tank in play.state.of_kind(play.state.stack(where), TANK):
            (lose_step if play.reading("tank-loss") == "step" else eliminate)(play, tank, "8.86")
    play.then(take_steps, where, hit.steps, "1.2")
    if hit.disrupts or hit.retreats:
        play.then(give_way, where, hit.disrupts, hit.retreats)


@procedure
def give_way(play: Play, where: str, disrupts: bool, retreats: bool) -> None:
    stack = play.state.stack(where)
    if disrupts:
        play.reading("disruption")
        for name in play.state.of_kind(stack, HQ, ARTILLERY):
            disrupt(play, name, "8.85")
    if moving := [name for name in stack if play.state.has(name, ACTIVE)]:
        finish(play, moving, "8.3", "an R result" if retreats else "a D result")
    if retreats and stack:
        play.then(retreat, where)


@procedure
def retreat(play: Play, where: str) -> None:
    state = play.state
    stack, combat = state.stack(where), state.combat
    surrounded = bool(combat and not combat.target and (combat.infantry or combat.tank))
    room = open_to(play, stack, hexes.neighbours(where))
    free = [] if surrounded else [to for to in room if not state.forts_beside(to)]

    def fall_back(play: Play, answer: Answer) -> None:
        to = hex_in(answer)
        check_adjacent(play, "8.715", where, to)
        play.reading("zones-of-control")
        if "despite" not in answer.form:
            hint = f"Write 'hold' to lose a step or, if your rules make an exception, 'retreat {to} despite ZOC'."
            if surrounded:
                bar(play, "8.715", f"The Japanese in {where} have a zone of control in every hex around it.", hint)
            if forts := state.forts_beside(to):
                bar(play, "9.225", f"Hex {to} is in the zone of control of the fort in {forts[0]}.", hint)
        check_room(play, stack, to)
        if "despite" in answer.form:
            play.rule("8.715", "exception", to=to)
        shift(play, stack, to, "8.715", "retreated")

    def hold(play: Play, answer: Answer) -> None:
        play.rule("8.715", "held", pieces=stack, areas=[where])
        play.then(take_steps, where, 1, "8.715")

    to = hex_parameter("The hex", free or room)
    forms = [
        Form("retreat {hex}", "Retreat the whole stack", [to]),
        Form("hold", "It cannot retreat: lose a step"),
        Form("retreat {hex} despite ZOC", "Retreat by an exception to zones of control", [to]),
    ]
    listed = [Choice(f"retreat {to}", f"Retreat to {to}", tuple(stack), where, to) for to in free]
    question = f"The stack in {where} must retreat together, or lose a step if it cannot."
    if not serve(play, US, "8.715", question, forms, {"retreat": fall_back, "hold": hold}, lambda: listed):
        play.again()


@procedure
def notice_lone_units(play: Play) -> None:
    """8.9: HQs and artillery that have just come to be alone in a fort's zone of control."""
    state = play.state
    zones = {near for fort in state.forts(destroyed=False) for near in hexes.neighbours(fort)}
    stacks = (state.stack(where) for where in state.held_hexes() if where in zones)
    exposed = [name for stack in stacks if not state.fighters(stack) for name in stack]
    mark(play, [name for name in state.marked(ALONE) if name not in exposed], ALONE, on=False)
    if fresh := [name for name in exposed if not state.has(name, ALONE)]:
        mark(play, fresh, ALONE, ruling=play.ruling("8.9", "alone", pieces=fresh, why="in an enemy zone of control"))
        for name in fresh:
            play.then(lone_unit, name)
        play.again()


@procedure
def lone_unit(play: Play, name: str) -> None:
    def befall(play: Play, answer: Answer) -> None:
        if answer.word("hex"):
            check_room(play, [name], hex_in(answer))
            shift(play, [name], hex_in(answer), "8.41", "retreated")
            if len({play.state.at(moving) for moving in play.state.marked(ACTIVE)}) > 1:
                finish(play, [name], "8.3", "being parted from its stack")
        elif answer.word("fate") == "unharmed":
            play.rule("8.41", "unharmed", pieces=[name])
        else:
            (eliminate if answer.word("fate") == "eliminated" else disrupt)(play, name, "8.41")

    fates = choice("fate", "Its fate", ("eliminated", "disrupted", "unharmed"))
    around = hex_parameter("The hex", hexes.neighbours(play.state.at(name)))
    forms = [Form("lone {fate}", "Declare its fate", [fates]), Form("lone displaced to {hex}", "Displace it", [around])]
    if not serve(play, US, "8.41", f"What does rule 8.41 do to {name}?", forms, {"lone": befall}):
        play.again()

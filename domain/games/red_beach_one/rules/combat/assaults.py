"""Japanese assaults: on which stack, with which tank, and what follows (9.225, 9.42, 9.53)."""

from collections.abc import Sequence

from domain.errors import Refusal
from domain.games.red_beach_one.rules.combat.fire import ASSAULT
from domain.games.red_beach_one.rules.combat.losses import finish, lone_unit
from domain.games.red_beach_one.rules.combat.resolution import close_combat, fight
from domain.games.red_beach_one.rules.knowledge import steps_left
from domain.games.red_beach_one.rules.procedure import Play, bar, hex_in, hex_parameter, japanese, procedure, serve
from domain.games.red_beach_one.state import Combat, CombatSet
from domain.games.red_beach_one.terms import ELIMINATED, JAPANESE_TANKS, JP
from domain.tableside import Answer, Form, Token, facts, number

COORDINATED, GENERAL = "coordinated assault", "general assault"
"""Flags for what this turn has seen."""


def stack_steps(play: Play, where: str) -> int:
    """9.421: an HQ or an artillery unit is one step, whatever its state."""
    stack = play.state.stack(where)
    fighters = play.state.fighters(stack)
    return sum(steps_left(play, name) for name in fighters) + len(stack) - len(fighters)


def weakest(play: Play, among: Sequence[str]) -> list[str]:
    steps = {where: stack_steps(play, where) for where in among}
    return [where for where in among if steps[where] == min(steps.values())]


def stack_in(play: Play, answer: Answer, rule: str) -> str:
    if not play.state.stack(where := hex_in(answer)):
        held = ", ".join(play.state.held_hexes())
        raise Refusal(rule, f"No Marines are in {where}.", f"They are in {held}." if held else "None is ashore.")
    return where


@procedure
def assault(play: Play, coordinated: bool = False, spent: Sequence[str] = ()) -> None:
    """A Coordinated Assault goes on from stack to stack. ``spent`` are the units that it has struck."""
    state = play.state
    fresh = [where for where in state.held_hexes() if not set(state.stack(where)) <= set(spent)]
    if not fresh:
        return
    by_weakness = coordinated or state.night
    targets = weakest(play, fresh) if by_weakness else fresh

    def launch(play: Play, answer: Answer) -> None:
        where = stack_in(play, answer, "9.225")
        if where not in fresh:
            bar(play, "9.423", f"This Coordinated Assault has already struck the stack in {where}.")
        elif where not in targets:
            reason = f"The stack in {where} has {stack_steps(play, where)} steps, and is not the weakest."
            bar(play, "9.421", reason, f"With {stack_steps(play, targets[0])}, that is in {' or '.join(targets)}.")
        rule = "9.423" if coordinated else "9.422" if state.night else "9.225"
        play.then(strike, where, answer.number("strength"), "tank" in answer.form, rule)
        if coordinated:
            play.then(assault, True, [*spent, *state.stack(where)])

    parameters = [hex_parameter("The hex", targets), number("strength", "The infantry's strength", 1, 99, (2, 4, 6))]
    forms = [
        Form("assault {hex} strength {strength}", "Assault a stack", parameters),
        Form("assault {hex} strength {strength} with tank", "Assault it with a tank", parameters),
        Form("done", "No further assault" if spent else "No assault is possible"),
    ]
    question = "Which stack is assaulted, and by what?" + f" The weakest is in {' or '.join(targets)}." * by_weakness
    if not serve(play, japanese(play), "9.423" if coordinated else "9.225", question, forms, {"assault": launch}):
        play.again()


@procedure
def strike(play: Play, where: str, infantry: int, with_tank: bool, rule: str) -> None:
    stack = play.state.stack(where)
    if play.state.fighters(stack):
        tank = _call_tank(play, where) if with_tank else ""
        play.emit(CombatSet(Combat(where, infantry=infantry, tank=tank)))
        ruling = play.ruling(rule, "assault", at=where, strength=infantry, tank=tank, pieces=stack)
        play.emit(facts.Placed({ASSAULT: Token(where, JP)}), ruling)
        fight(play)
        play.then(close_combat)
    else:
        caught_alone(play, where)
    if play.state.night:
        play.then(pin_down, stack)


def caught_alone(play: Play, where: str) -> None:
    stack = play.state.stack(where)
    play.rule("8.711", "alone", pieces=stack, why="under fire")
    for name in stack:
        play.then(lone_unit, name)


def _call_tank(play: Play, where: str) -> str:
    left = [name for name in JAPANESE_TANKS if play.state.at(name) != ELIMINATED]
    if not left:
        play.rule("9.53", "no-tank")
        return ""
    die = play.roll(japanese(play), "9.53", "which Japanese tank attacks")[0] if len(left) > 1 else 0
    tank = left[die > 3]
    how = f"on a roll of {die}" if die else "as the only one left"
    play.move(tank, where, play.ruling("9.53", "tank-called", tank=tank, how=how))
    return tank


@procedure
def pin_down(play: Play, assaulted: Sequence[str]) -> None:
    everyone = play.reading("after-assault") == "all"
    if pinned := [name for name in play.state.ashore() if everyone or name in assaulted]:
        finish(play, pinned, "9.422", "the night assault")
        play.emit(facts.Flagged({f"pinned {name}": "yes" for name in pinned}))

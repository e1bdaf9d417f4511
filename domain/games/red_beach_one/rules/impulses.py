"""The Japanese Tactical Impulse, and the second player's General Assault (9.2, 9.4, 13.23, 13.4)."""

from domain.games.red_beach_one.results import COMBAT_RESULTS
from domain.games.red_beach_one.rules.combat import fire
from domain.games.red_beach_one.rules.combat.assaults import COORDINATED, GENERAL, assault, caught_alone, stack_in
from domain.games.red_beach_one.rules.combat.losses import notice_lone_units, suffer
from domain.games.red_beach_one.rules.knowledge import cell, count, terrain
from domain.games.red_beach_one.rules.procedure import Play, bar, hex_in, hex_parameter, japanese, procedure, serve
from domain.games.red_beach_one.rules.resistance import CHANGE, check_change, likely_target
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import DAY, JP, NIGHT, RESISTANCE, fort_at
from domain.games.red_beach_one.values import IMPULSES, TACTICAL, figure
from domain.rulings import Modifier, total
from domain.tableside import Answer, Form, choice


@procedure
def check_impulse(play: Play, rule: str, cause: str) -> None:
    state, seat = play.state, japanese(play)
    level = play.balance(RESISTANCE)
    if not level.value:
        play.rule("9.2", "no-check", inputs=[level], why="resistance is at zero")
        return
    if state.night and rule != "9.4" and play.reading("night-checks") == "automatic":
        play.rule("9.4", "no-check", why="at night the checks are automatic")
        return
    modifiers = [_modifier(play, f"{state.date} November", "map")]
    if state.night:
        modifiers.append(_modifier(play, f"{len(state.forts(destroyed=True))} forts destroyed", "9.4"))
    roll = sum(play.roll(seat, rule, f"a Tactical Impulse check: {cause}", count(play, TACTICAL.dice)))
    score = roll + total(modifiers)
    likely = ["none"] if score < 4 - 2 * state.night else [*IMPULSES][1:]
    result = cell(play, TACTICAL, score, NIGHT if state.night else DAY, likely=likely)
    meaning = IMPULSES[result]
    play.rule(rule, "impulse", modifiers=modifiers, cause=cause, roll=roll, total=score, result=result, meaning=meaning)
    if result == "assault":
        play.then(assault)
    elif result == "other":
        play.then(japanese_action)
    elif result == "coordinated" and GENERAL in state.flags and COORDINATED in state.flags:
        play.rule("13.23", "no-second-assault")
    elif result == "coordinated":
        _coordinate(play)


def _modifier(play: Play, reason: str, rule: str) -> Modifier:
    question = f"What is the Tactical Table's modifier for {reason}?"
    return Modifier(rule, reason, count(play, figure(f"modifier for {reason}", rule, question, -20, 20, (0, -1))))


def _coordinate(play: Play) -> None:
    play.flag(COORDINATED)
    play.then(assault, True)


@procedure
def japanese_action(play: Play) -> None:
    """A result of the Tactical Table that the errata do not describe."""
    state = play.state
    if not state.ashore():
        return
    target = hex_parameter("The Marines' hex", state.held_hexes())
    fort = hex_parameter("The fort's hex", state.forts(destroyed=False), "fort")
    forms = [
        Form("shoot {hex} from {fort}", "A fort fires on a stack", [target, fort]),
        infliction(state),
        CHANGE,
        Form("done", "The impulse is over"),
    ]
    handlers = {"shoot": _shoot, "inflict": inflict, "resistance": check_change}
    if serve(play, japanese(play), "9.2", "What do the Japanese do?", forms, handlers) != "done":
        play.then(notice_lone_units)
        play.again()


def infliction(state: State) -> Form:
    result = choice("result", "The result", COMBAT_RESULTS, ("D", "1"))
    target = hex_parameter("The Marines' hex", state.held_hexes())
    return Form("inflict {result} on {hex}", "Apply a result from your own rules", [result, target])


def _shoot(play: Play, answer: Answer) -> None:
    where, fort = stack_in(play, answer, "9.2"), hex_in(answer, "fort")
    terrain(play, fort, likely_target(play))
    if fort not in play.state.forts(destroyed=False):
        bar(play, "9.2", f"Hex {fort} has no active fort.")
    if fort_at(fort) not in play.state.pieces:  # A waiver may let a ruin fire, but not bare ground.
        play.rule("9.2", "barred", order=answer.order, reason=f"Hex {fort} has no fort.")
    elif play.state.fighters(play.state.stack(where)):
        shares = fire.fort_fire(play, fort), fire.marine_defence(play, where)
        play.then(suffer, where, fire.roll_fire(play, JP, *shares, [fort, where])[1])
    else:
        caught_alone(play, where)


def inflict(play: Play, answer: Answer) -> None:
    where = stack_in(play, answer, "9.2")
    if play.state.fighters(play.state.stack(where)):
        play.rule("1.2", "inflicted", result=answer.word("result"), at=where, areas=[where])
        play.then(suffer, where, answer.word("result"))
    else:
        caught_alone(play, where)


@procedure
def japanese_command(play: Play) -> None:
    """The second player's moment, before the Marines move."""
    forms = [
        Form("general", "Choose a General Assault"),
        Form("coordinated", "Launch its Coordinated Assault"),
        CHANGE,
        Form("done", "Let the turn go on"),
    ]
    handlers = {"general": _general, "coordinated": _coordinated, "resistance": check_change}
    if serve(play, JP, "13.23", "What do the Japanese order for this turn?", forms, handlers) != "done":
        play.again()


def _general(play: Play, answer: Answer) -> None:
    rule = "13.4" if play.state.night else "13.23"
    if GENERAL in play.state.flags:
        bar(play, rule, "This turn already has its General Assault.")
    play.rule(rule, "general-assault")
    play.flag(GENERAL)


def _coordinated(play: Play, answer: Answer) -> None:
    if GENERAL not in play.state.flags:
        bar(play, "13.23", "No General Assault has been chosen.", "Write 'general' first.")
    if COORDINATED in play.state.flags:
        bar(play, "13.23", "A turn with a General Assault has only one Coordinated Assault.")
    _coordinate(play)

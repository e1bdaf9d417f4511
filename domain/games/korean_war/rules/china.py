"""The roll for Chinese intervention (C1, C4), and the end of the game that follows from it (C6)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from domain.games.korean_war import likely
from domain.games.korean_war.rules.war import War, phase_of
from domain.games.korean_war.state import Check, Checked, State, WarPlay, procedure
from domain.games.korean_war.terms import DICE, FULL, LIMITED, NK, NONE, PERMANENT, TALLY, Terms
from domain.rulings import Modifier, Source, total
from domain.tableside import Answer, Form, choice, number
from domain.tableside.tables import cell
from domain.view.workings import Odds, Outcome, Stakes

Table = Mapping[str, Mapping[str, str]]

RULE = "intervention"
STEPS = {NONE: 0, LIMITED: 1, FULL: 2}

CHECK = Form(
    "check {modifier}",
    "Roll for Chinese intervention",
    [number("modifier", "The base game's own modifier, without the variant's", -20, 20, [0, 1, 2, 3])],
    RULE,
    declares="check",
)
INTERVENE = Form(
    "intervene {level}",
    "Record an intervention that needs no roll",
    [choice("level", "The intervention", (LIMITED, FULL))],
    RULE,
    declares="intervention",
    voidable=True,
)
RESULT = Form(
    "result {level}", "Give the table's result", [choice("level", "The intervention", STEPS)], declares="result"
)


def check_form(table: Table) -> Form:
    """Where the owner's table has several columns, the base game says which applies."""
    columns = _columns(table)
    if len(columns) < 2:
        return CHECK
    column = choice("column", "The table's column", columns)
    return replace(CHECK, text=f"{CHECK.text} column {{column}}", parameters=[*CHECK.parameters, column])


def modifiers(state: State, called: Answer) -> list[Modifier]:
    base = called.number("modifier")
    tally = sorted(state.postings(TALLY), key=lambda one: (one.when, one.rule))
    return [
        *([Modifier(RULE, "the base game's modifier, as declared", base)] if base else []),
        Modifier("C1", "the permanent modifier", PERMANENT),
        *(Modifier(one.rule, f"{one.when}: {one.reason}", one.amount) for one in tally),
    ]


@procedure
def roll_for_china(play: WarPlay, fact: int) -> None:
    play.rely_on(fact)
    play.postings(TALLY)
    # The invasion closes the tally, so the roll rests on it too.
    if invasion := War.of(play).invasion:
        play.rely_on(invasion.fact)
    state, called = play.state, play.state.declarations[fact - 1].answer
    die = play.material.read_die(sum(play.roll(NK, RULE, "Chinese intervention", *DICE[play.material.die])))
    shifts = modifiers(state, called)
    roll = die + total(shifts)
    result = _look_up(play.setup.data["tables"][RULE], roll, called)
    play.cite("permanent modifier", "printed")
    play.cite("intervention die", "reconstructed")
    if result:
        play.cite(f"{RULE} row {roll}", "owner")
    ruling = play.ruling(
        "C4",
        "check",
        modifiers=shifts,
        die=die,
        modifier=total(shifts),
        tally=state.total(TALLY),
        roll=roll,
        result=result,
    )
    play.emit(Checked(Check(state.action_phase, fact, die, total(shifts), result)), ruling)
    if result:
        announce(play, fact)
    else:
        play.then(ask_result, fact, roll)


@procedure
def ask_result(play: WarPlay, fact: int, roll: int) -> None:
    level = choice("level", "The intervention", STEPS, likely.results(War.of(play), roll))
    question = f"What does the base game's table give for a modified roll of {roll}?"
    about = {"phase": play.state.action_phase, "check": fact}
    answer = play.ask(NK, RULE, question, replace(RESULT, parameters=[level]), about=about)
    announce(play, answer.fact)


def announce(play: WarPlay, fact: int | None) -> None:
    """Record what is new in an intervention: its level, and the last turn if it starts the count."""
    war = War.of(play)
    this = next((one for one in war.interventions if one.fact == fact), None)
    if this and all(STEPS[one.level] < STEPS[this.level] for one in war.interventions if one < this):
        play.rule(RULE, f"{this.level}-intervention")
    if this and this == war.countdown:
        announce_last_turn(play)


def announce_last_turn(play: WarPlay) -> None:
    war = War.of(play)
    if war.countdown:
        play.rely_on(war.countdown.fact)
    play.cite("calendar", "reconstructed")
    play.rule("C6", "last-turn", last=war.last_turn, date=war.terms.date(war.last_turn))


def roll_as_now_reckoned(war: War, check: Check) -> int | None:
    """What a roll would make as things now stand, if that differs and no count is still owed."""
    state = war.state
    tally = sum(
        one.amount for one in state.postings(TALLY) if phase_of(state.declarations[one.facts[-1] - 1]) < check.phase
    )
    modifier = state.declarations[check.fact - 1].answer.number("modifier") + PERMANENT + tally
    return None if modifier == check.modifier or war.owed(check.phase - 1) else check.die + modifier


def compare_rolls(play: WarPlay) -> None:
    """The players need the figure to choose between keeping a roll and rewinding."""
    for check in play.state.checks:
        if (now := roll_as_now_reckoned(War.of(play), check)) is not None:
            when = play.material.when(check.phase).lower()
            play.rule("C4", "check-overtaken", when=when, roll=check.die + check.modifier, now=now)


def odds(state: State, terms: Terms, table: Table, called: Answer) -> Odds:
    """Each result of the owner's table. Where that has none, the modified roll that the players would look up."""
    (dice, sides), shifts = DICE[terms.die], modifiers(state, called)
    throws = product(range(1, sides + 1), repeat=dice)
    rolls = sorted(terms.read_die(sum(faces)) + total(shifts) for faces in throws)
    chances = Counter(_look_up(table, roll, called) or f"a modified {roll}" for roll in rolls)
    text = f"The roll for Chinese intervention, at {total(shifts):+}." + " The players declare its result." * (
        not table
    )
    sources: dict[str, Source] = {"intervention die": "reconstructed"}
    return Odds(text, {"modifier": total(shifts)}, shifts, dict(chances), len(rolls), sources=sources)


def stakes(state: State, terms: Terms, table: Table, called: Answer) -> Stakes | None:
    dice, sides = DICE[terms.die]
    shift = total(modifiers(state, called))
    rolls = {faces: terms.read_die(faces) + shift for faces in range(dice, dice * sides + 1)}
    if not table:
        outcomes = {faces: Outcome(f"a modified {roll}", roll) for faces, roll in rolls.items()}
        method = (
            "Without the base game's table, a roll for intervention is worth its pips to North Korea. "
            "High is taken as good for it, since the variant punishes it with minuses."
        )
        return Stakes(NK, outcomes, "pips", method, by_height=True)
    results = {faces: _look_up(table, roll, called) for faces, roll in rolls.items()}
    if not all(results.values()):
        return None
    method = "By the owner's table, a limited intervention is worth one step to North Korea, and a full one two."
    outcomes = {faces: Outcome(result, STEPS[result]) for faces, result in results.items()}
    return Stakes(NK, outcomes, "steps of intervention", method)


def _columns(table: Table) -> list[str]:
    return sorted({column for results in table.values() for column in results})


def _look_up(table: Table, roll: int, called: Answer) -> str:
    """Nothing, if the owner's table does not cover the roll. The players are then asked."""
    return cell(table, str(roll), called.word("column", _columns(table)[0])) if table else ""

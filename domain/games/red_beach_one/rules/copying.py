"""Copying from the players' own game before the referee asks: ``given`` with any values, and ``paint`` for terrain.

Each value becomes a fact of its own, as if it had been asked for, and so is disputed and corrected in the same way.
"""

import re
from collections.abc import Iterator

from domain.errors import Refusal, Unreadable, did_you_mean
from domain.games.red_beach_one import hexes, values
from domain.games.red_beach_one.material import Material
from domain.games.red_beach_one.options import TWO_PLAYER
from domain.games.red_beach_one.rules.corrections import show_fort
from domain.games.red_beach_one.rules.knowledge import ODDS, on_counter, owned
from domain.games.red_beach_one.rules.procedure import Play, checked_hex, uses
from domain.games.red_beach_one.rules.waves import name_companies
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import HQ, RESERVE, US, terrain_key
from domain.games.red_beach_one.values import Table, Value, steps_of, strength_of
from domain.spelling import spelt_as
from domain.tableside import Form, facts
from domain.tableside.forms import read
from domain.tableside.step import Step
from domain.tableside.waits import Question

VERBS = GIVEN, PAINT = "given", "paint"
_ITEM = re.compile(r"(.+) is (\S+)", re.IGNORECASE)
_ROLL = re.compile(r"0|-?[1-9][0-9]?")
_HEADING = re.compile(r"[^{}]{1,40}")

Copied = tuple[Value, str]
"""A value, with what was written for it."""


def answers(order: str, question: Question) -> bool:
    """Whether the order is meant as the plain answer to ``question``, and so is not one of these."""
    try:
        return read(order, question.forms, question.seat, question.rule) is not None
    except Refusal:
        return ";" not in order


def copy(step: Step[State, Material], order: str) -> None:
    verb, _, rest = order.partition(" ")
    step.emit(facts.Ordered(US, order))

    def declare(play: Play) -> None:
        copied = _painted(rest) if verb == PAINT else _listed(play.state, rest)
        fresh = [value.key for value, written in copied if _declare(step, play, value, written)]
        if painted := [key[-4:] for key in fresh if key == terrain_key(key[-4:])]:
            play.rule("map", "painted", areas=painted)
        elif len(fresh) > 1:
            play.rule("map", "copied", count=len(fresh))
        if strength_of(values.COMPANY).key in fresh:
            name_companies(play)

    step.run(declare)


def _painted(text: str) -> Iterator[Copied]:
    ground, *places = text.replace(",", " ").split() or [""]
    if not places:
        raise Unreadable(f"'{PAINT} {text}' is not complete.", "Write it like 'paint beach 3114 3214'.")
    return ((values.terrain_of(checked_hex(where)), ground) for where in places)


def _listed(state: State, text: str) -> Iterator[Copied]:
    for item in map(str.strip, text.split(";")):
        if not (found := _ITEM.fullmatch(item)):
            raise Unreadable(
                f"'{item}' gives no value.", "Write 'given KEY is VALUE', with semicolons between several."
            )
        yield _named(state, found[1]), found[2]


def counter_values(state: State) -> Iterator[tuple[str, Value]]:
    """The strengths and steps that no ``muster``, ``attach`` or owner's roster has fixed, each with its unit."""
    for name, unit in state.units.items():
        if unit.strength is None:
            yield name, strength_of(name)
            if unit.kind != HQ:
                yield name, steps_of(name)


def _named(state: State, key: str) -> Value:
    first, *rest = key.split(" ", 2)
    if key.casefold() == terrain_key(key[-4:]) and hexes.is_hex(key[-4:]):
        return values.terrain_of(key[-4:])
    table = values.TABLES.get(first.casefold())
    if table and table is not values.FORT_FIRE and len(rest) == 2:
        return _cell(table, *rest)
    dice, counters = (one.dice for one in values.UNKNOWN_DICE), (one for _, one in counter_values(state))
    known = {one.key: one for one in (*values.SET_UP, *values.USUAL, *dice, *counters)}
    if found := spelt_as(key, known):
        return known[found]
    hint = did_you_mean(key, known) or "Give it when it is asked for, in the question's own words."
    raise Refusal("map", f"The referee is not asking for '{key}', and cannot take it beforehand.", hint)


def _cell(table: Table, row: str, column: str) -> Value:
    its_row = spelt_as(row, table.rows) if table.rows else _ROLL.fullmatch(row) and row
    shape = ODDS if table is values.CRT else _HEADING
    its_column = spelt_as(column, table.columns) if table.columns else shape.fullmatch(column) and column
    if not its_row or not its_column:
        free = "odds such as 2:1" if table is values.CRT else "short headings with no braces"
        hint = f"Its rows are {', '.join(table.rows) or 'rolls'}, and its columns {', '.join(table.columns) or free}."
        raise Refusal(table.rule, f"There is no row {row} and column {column} in {table.name}.", hint)
    return table.cell(its_row, its_column)


def _declare(step: Step[State, Material], play: Play, value: Value, written: str) -> bool:
    """Record a value, and say whether it is news."""
    form = Form(f"given {value.key} is {{value}}", value.question, [value.parameter], declares=GIVEN)
    filled = read(form.text.format(value=written), [form], US, value.rule)
    assert filled is not None
    answer = filled[1]
    if answer.word("value").casefold() == current(play, value).casefold():
        return False
    if reason := why_fixed(play, value):
        fact = play.state.known.get(value.key)
        hint = f"Write 'propose correct {fact} = {answer.order} because REASON'." if fact else ""
        raise Refusal(value.rule, reason, hint)
    step.take(Question("", US, value.rule, value.question, [form], remembered_as=value.key), form, answer)
    show_fort(play, play.state.declarations[-1])
    return True


def current(play: Play, value: Value) -> str:
    """What a value is, or nothing if the referee would have to ask."""
    declared = play.state.remembered(value.key)
    return owned(play, value) if declared is None else str(declared)


def why_fixed(play: Play, value: Value) -> str:
    """Why a value cannot be given now, or nothing if it can. A lone player may change a cell or the terrain."""
    state, key, subject = play.state, value.key, value.key.rpartition(" of ")[2]
    is_terrain = key == terrain_key(subject)
    if owned(play, value):
        return f"The owner's files give '{key}' as {owned(play, value)}."
    if is_terrain and not state.number:
        return "Terrain comes after the values of the set-up."
    if key not in state.known:
        in_play = subject in state.marines() and (state.at(subject) != RESERVE or state.units[subject].lost)
        value_of = strength_of if key == strength_of(subject).key else steps_of
        if in_play and on_counter(state, play.material, value_of, subject).key != key:
            return f"{subject} has gone into play with the usual values of its kind."
        return ""
    if uses(play, TWO_PLAYER) or not (is_terrain or key.partition(" ")[0] in values.TABLES):
        return f"'{key}' has been given as {state.remembered(key)}."
    fought_over = subject in state.forts(destroyed=True) or (state.combat and state.combat.target == subject)
    return (
        f"Play has turned on the terrain of {subject}." if is_terrain and (fought_over or state.stack(subject)) else ""
    )

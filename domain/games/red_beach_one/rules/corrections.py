"""Keeping the board in line with what is declared, and with corrections of it."""

from dataclasses import replace

from domain.errors import Refusal
from domain.games.red_beach_one.rules.knowledge import known_terrain, on_counter
from domain.games.red_beach_one.rules.procedure import Play, set_track
from domain.games.red_beach_one.rules.resistance import excess, forts_left, forts_unfound, judge_victory
from domain.games.red_beach_one.rules.waves import declared_unit
from domain.games.red_beach_one.state import UnitsSet
from domain.games.red_beach_one.terms import (
    ELIMINATED,
    ENGINEER_LEVEL,
    ENGINEERS,
    FIRST,
    FORT,
    JP,
    LOSSES,
    RESISTANCE,
    SEA,
    fort_at,
    terrain_key,
)
from domain.games.red_beach_one.values import FORTS, PLATOONS, START, SUPPORT, TABLES, TURNS, steps_of
from domain.tableside import Declaration, Token, facts

_REWIND = "Rewind to before it."
_TRACKS = {PLATOONS.key: (ENGINEER_LEVEL, ENGINEERS), **{value.key: (track,) for track, value in SUPPORT.items()}}


def _key(declaration: Declaration) -> str:
    return declaration.answer.form.removeprefix("given ").removesuffix(" is {value}")


def show_fort(play: Play, declaration: Declaration) -> None:
    """A declared terrain puts its fort on the board, or takes a mistaken one off."""
    where = _key(declaration)[-4:]
    if _key(declaration) != terrain_key(where):
        return
    fort, fortified = fort_at(where), known_terrain(play, where).endswith(FORT)
    if fortified and fort not in play.state.pieces:
        play.emit(facts.Placed({fort: Token(where, JP)}), play.ruling("8.713", "fort-found", at=where))
        if (over := -forts_unfound(play)) > 0:
            play.rule("11.0", "too-many-forts", over=over)
    elif not fortified and fort in play.state.pieces:
        play.remove(fort)


def review(play: Play, old: Declaration, new: Declaration) -> None:
    if play.state.result:
        _review_result(play, new)
    if (new.topic in (LOSSES, RESISTANCE) or _key(new) == START.key) and (reason := excess(play)):
        raise Refusal("13.22", reason)
    if new.topic == "unit":
        _review_unit(play, old, new)
    elif new.topic == FIRST:
        raise Refusal(new.rule, "The combat has gone on in that order of fire.", _REWIND)
    elif new.topic == LOSSES and {**old.answer.values, "cost": 0} != {**new.answer.values, "cost": 0}:
        raise Refusal(new.rule, "Only the cost can be corrected, since play went on from the rest.", _REWIND)
    elif new.topic == "given" and (later := play.state.known[_key(new)]) != new.number:
        raise Refusal(new.rule, f"Fact {later} has taken the place of fact {new.number}.", f"Correct fact {later}.")
    elif new.topic == "given":
        _review_terrain(play, old, new)
        for name, unit in play.state.units.items():
            if unit.steps is None and on_counter(play.state, play.material, steps_of, name).key == _key(new):
                _review_steps(play, name, new.answer.number("value"), new.rule)
        if _key(new).partition(" ")[0] in TABLES:
            play.rule(new.rule, "cell-corrected")
        for track in _TRACKS.get(_key(new), ()):
            if track in play.state.tracks:
                change = new.answer.number("value") - old.answer.number("value")
                set_track(play, track, max(play.state.tracks[track] + change, 0))


def _review_result(play: Play, new: Declaration) -> None:
    if _key(new) in (FORTS.key, TURNS.key):
        raise Refusal("11.0", "The game ended on that value.", "Rewind to before the end, and correct it there.")
    if not forts_left(play) and (new.topic in (LOSSES, RESISTANCE) or _key(new) == START.key):
        judge_victory(play)


def _review_terrain(play: Play, old: Declaration, new: Declaration) -> None:
    state, where = play.state, _key(new)[-4:]
    if _key(new) != terrain_key(where):
        return
    was, now = old.answer.word("value"), new.answer.word("value")
    fought_over = where in state.forts(destroyed=True) or (state.combat and state.combat.target == where)
    if was.endswith(FORT) != now.endswith(FORT) and (state.stack(where) or fought_over or state.result):
        raise Refusal(new.rule, f"Play in {where} has already turned on whether it has a fort.", _REWIND)
    if now == SEA and state.stack(where):
        raise Refusal(new.rule, f"Marines stand in {where}, so it cannot be sea.", _REWIND)
    show_fort(play, new)


def _review_unit(play: Play, old: Declaration, new: Declaration) -> None:
    name, stated = old.answer.word("name"), declared_unit(new.answer)
    unit = play.state.units[name]
    if new.answer.word("name") != name or stated.kind != unit.kind:
        raise Refusal(new.rule, f"{name} keeps its name and kind.", "Correct its battalion, strength or steps.")
    if stated.steps != unit.steps:
        _review_steps(play, name, new.answer.number("steps"), new.rule)
    play.emit(UnitsSet({name: replace(stated, lost=unit.lost, markers=unit.markers, back=unit.back)}))


def _review_steps(play: Play, name: str, steps: int, rule: str) -> None:
    if play.state.at(name) == ELIMINATED:
        raise Refusal(rule, f"{name} was eliminated with the steps that it had.", _REWIND)
    if steps <= (lost := play.state.units[name].lost):
        raise Refusal(rule, f"{name} is still in play with {lost} of its steps lost.", _REWIND)

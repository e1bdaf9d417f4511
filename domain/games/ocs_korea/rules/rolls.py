"""The three rolls. Under option 3 each leaves the same public trace, whatever it shows."""

from typing import Any

from domain.events import Fact, Secret
from domain.games.ocs_korea import modifier
from domain.games.ocs_korea.arithmetic import INFILTRATION, SURPRISE, cancels, least_for, result_of, season
from domain.games.ocs_korea.calendar import Day
from domain.games.ocs_korea.catalogue import CANCELLING, LATE, MASSIVE_RULE, ROLL, SECRECY, SURPRISE_RULE, TABLE
from domain.games.ocs_korea.material import Material, OcsPlay, procedure
from domain.games.ocs_korea.state import (
    NEAR_TOPIC,
    TRACE_TOPIC,
    Contested,
    ContestRead,
    Infiltrated,
    InfiltrationRead,
    State,
    TableRead,
    TableRolled,
    Throw,
)
from domain.games.ocs_korea.terms import COM, UN
from domain.rulings import Modifier, Ruling, total
from domain.tableside import Declaration

FULL_RULES = {kind: SURPRISE_RULE if kind == SURPRISE else MASSIVE_RULE for kind in INFILTRATION}


@procedure
def roll_on_table(play: OcsPlay, turn: str) -> None:
    play.declared(NEAR_TOPIC)
    dice = sum(_throw(play, COM, ROLL, "intervention", 2))
    modifiers = table_modifiers(play.state, turn)
    modifiers += _raised(play, dice + total(modifiers), _least_shown(play.state, turn))
    added = total(modifiers)
    result = result_of(dice + added)
    values: dict[str, Any] = {"turn": turn, "dice": dice, "modifier": added, "total": dice + added, "result": result}
    ruling = play.ruling(TABLE, "intervention", modifiers=modifiers, **values)
    _record(play, TableRolled(turn), TableRead(turn, Throw(dice, added, result)), ruling)


def table_modifiers(state: State, turn: str) -> list[Modifier]:
    return [Modifier(line.rule, line.reason, line.amount) for line in modifier.items(state, before=turn)]


def compare_rolls(play: OcsPlay, count: Declaration) -> None:
    """Name each later roll that a corrected count would have changed, for the players to keep or rewind."""
    state = play.state
    for turn in state.rolled[state.rolled.index(count.turn) + 1 :]:
        thrown = state.results[turn]
        now = thrown.dice + total(table_modifiers(state, turn))
        if result_of(now) != thrown.result:
            play.rule(TABLE, "roll overtaken", turn=turn, was=thrown.result, total=now, result=result_of(now))


def _least_shown(state: State, turn: str) -> int:
    """What the map says that a turn's total reached."""
    protected = any(garrison.turn == turn for garrison in state.protected.values())
    return least_for(state.intervention if state.intervened == turn else None, protected=protected)


@procedure
def roll_to_cancel(play: OcsPlay, turn: str) -> None:
    count = play.state.count_in(turn)
    assert count is not None
    play.rely_on(count.number)
    [die] = _throw(play, COM if play.material.secret else UN, CANCELLING, "cancelling a Limited", 1)
    near, limited = count.answer.number("count"), modifier.was_limited(play.state, turn)
    play.reading("lin")
    play.reading("cancellation")
    cancelled = limited and cancels(die, near)
    ruling = play.ruling(
        CANCELLING, "cancellation", turn=turn, die=die, near=near, limited=limited, cancelled=cancelled
    )
    _record(play, Contested(turn), ContestRead(turn, die), ruling)


@procedure
def roll_infiltration(play: OcsPlay) -> None:
    kind = play.state.intervention
    dice = sum(_throw(play, COM, FULL_RULES[kind], "the infiltration distance", INFILTRATION[kind][0]))
    modifiers = infiltration_modifiers(play.material, kind, play.state.intervened)
    traced = max((one.answer.number("hexes") for one in play.state.declared(TRACE_TOPIC)), default=0)
    modifiers += _raised(play, dice + total(modifiers), traced)
    distance = dice + total(modifiers)
    play.reading("distance")
    ruling = play.ruling(FULL_RULES[kind], "infiltration", modifiers=modifiers, dice=dice, distance=distance)
    _record(play, Infiltrated(), InfiltrationRead(distance), ruling)


def infiltration_modifiers(material: Material, kind: str, turn: str) -> list[Modifier]:
    bonus = Modifier(FULL_RULES[kind], kind, INFILTRATION[kind][1])
    if material.late_infiltration and not season(Day.of_turn(turn)):
        return [bonus, Modifier(LATE, "not before 1 November", -bonus.by)]
    return [bonus]


def throw_unseen_again(play: OcsPlay) -> None:
    """Name a fresh throw for each one that this state lacks, in the order in which they were made."""
    state = play.state
    for turn in state.rolled:
        if turn not in state.results:
            play.then(roll_on_table, turn)
        if turn in state.contested and turn not in state.cancelling_dice:
            play.then(roll_to_cancel, turn)
    if state.infiltrated and state.distance is None:
        play.then(roll_infiltration)


def _raised(play: OcsPlay, thrown: int, needed: int) -> list[Modifier]:
    """Only a fork throws after the event, and then the throw must allow what followed it."""
    if thrown >= needed:
        return []
    play.reading("fork")
    return [Modifier(SECRECY, "to allow what happened before the fork", needed - thrown)]


def _throw(play: OcsPlay, seat: str, rule: str, purpose: str, dice: int) -> list[int]:
    return play.roll(seat, rule, purpose, dice, secret=[COM] if play.material.secret else [])


def _record(play: OcsPlay, made: Fact[State], read: Fact[State], ruling: Ruling) -> None:
    if play.material.secret:
        public = Ruling(
            SECRECY, "secret roll", {"roll": ruling.kind}, readings={"secret-scope": play.reading("secret-scope")}
        )
        play.emit(made, public, Secret((COM,), read, ruling))
    else:
        play.emit(read, ruling)

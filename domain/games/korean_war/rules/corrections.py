"""What follows from a changed fact or reading, beyond the ledgers: new findings, reports now owed, another ending."""

from domain.games.korean_war.rules import china, declarations, sequence, supply, victory
from domain.games.korean_war.state import Resumed, WarPlay
from domain.tableside import Declaration
from domain.view.scene import Result

_RECKONED = ("report", "attacks", "distant", "north", "cities", "result", "intervention")
_ROLLED_ON = ("report", "attacks", "distant", "check")
_OF_DEPOTS, _OF_THE_END = ("depot-approach", "road-and-rail"), ("early-end", "full-first")


def review(play: WarPlay, new: Declaration) -> None:
    play.rely_on(new.number)
    if not new.void:
        _judge_again(play, new)
    if new.topic in ("result", "intervention"):
        china.announce_last_turn(play)
    if new.topic in _RECKONED:
        sequence.note_who_leads(play, "reckoned-again")
    if new.topic in _ROLLED_ON:
        china.compare_rolls(play)
    _carry_on(play)


def review_reading(play: WarPlay, reading: str) -> None:
    if reading in _OF_DEPOTS:
        for depot in play.state.declared("depot"):
            if supply.objection(depot.answer, play.reading):
                supply.judge_depot(play, depot.answer, corrected=True)
        return
    if reading in _OF_THE_END:
        china.announce_last_turn(play)
    sequence.note_who_leads(play, "reckoned-again")
    china.compare_rolls(play)
    _carry_on(play)


def _judge_again(play: WarPlay, new: Declaration) -> None:
    match new.topic:
        case "trace":
            supply.judge_trace(play, new.answer)
        case "depot":
            supply.judge_depot(play, new.answer, corrected=True)
        case "north":
            sequence.note_going_north(play, new)
        case _:
            declarations.review(play, new)


def _carry_on(play: WarPlay) -> None:
    state, found = play.state, victory.verdict(play)
    if found:
        if state.result != Result(found.winner, found.kind):
            play.end(found.winner, found.kind, found.ruling)
        return
    between_turns = state.phase == sequence.END_OF_TURN
    play.then(declarations.collect_reports, state.action_phase if between_turns else state.action_phase - 1)
    play.then(victory.judge)
    if state.result:
        play.emit(Resumed(), play.ruling("C6", "resumed"))
        if between_turns:
            play.then(sequence.count_cities)
        else:
            play.then(sequence.play_phase, state.action_phase)

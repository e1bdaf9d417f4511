"""The Resistance Level, which is reckoned from what was declared, and victory (11.0, 12.1, 13.22)."""

from collections.abc import Iterator
from itertools import accumulate

from domain.games.red_beach_one.options import STIFF_RESISTANCE, TWO_PLAYER
from domain.games.red_beach_one.rules.knowledge import recalled
from domain.games.red_beach_one.rules.procedure import Play, bar, uses
from domain.games.red_beach_one.state import State
from domain.games.red_beach_one.terms import FORT, JP, LOSSES, RESISTANCE, STIFFER_RESISTANCE, TRACK_TOP, US
from domain.games.red_beach_one.values import FORTS, START
from domain.tableside import Answer, Form, Posting, number
from domain.waiting import Parameter

AT_THE_START = "the start"
CHANGE = Form(
    "resistance by {change}",
    "Change the Resistance Level",
    [number("change", "The change", -999, 999, (-10, -5, 5))],
    "13.22",
    declares=RESISTANCE,
    voidable=True,
)


def postings(play: Play) -> Iterator[Posting]:
    state, stiff = play.state, uses(play, STIFF_RESISTANCE)
    if not state.number:
        return
    level = STIFFER_RESISTANCE if stiff else int(recalled(state, play.material, START.key) or 0)
    stated = [state.known[START.key]] if START.key in state.known else []
    yield Posting("start", RESISTANCE, "", level, AT_THE_START, "12.1" if stiff else "9.2", facts=stated)
    for one in state.declared(LOSSES, RESISTANCE):
        wanted = -one.answer.number("cost") if one.topic == LOSSES else one.answer.number("change")
        if change := max(wanted, -level):
            level += change
            reason = str(one.about.get("for", "a declared change"))
            yield Posting(f"fact-{one.number}", RESISTANCE, "", change, reason, one.rule, one.turn, [one.number])


def cost(play: Play) -> Parameter:
    """It suggests each fort's share of what resistance is left, since 11.0 has the two run out together."""
    share = -(-play.state.resistance // max(forts_left(play), 1))
    return number("cost", "Resistance lost", 0, STIFFER_RESISTANCE, dict.fromkeys((10, min(share, STIFFER_RESISTANCE))))


def excess(play: Play) -> str:
    """Why the level cannot be what it is, or nothing if it can."""
    top = STIFFER_RESISTANCE if uses(play, STIFF_RESISTANCE) else TRACK_TOP
    too_high = play.state.resistance > top and not uses(play, TWO_PLAYER)
    return f"Resistance passes {top} only in the two-player version." if too_high else ""


def check_change(play: Play, answer: Answer) -> None:
    """The change is in the ledger by now, and a refusal takes it out again."""
    if reason := excess(play):
        bar(play, "13.22", reason)


def marker_is_flipped(state: State) -> bool:
    """13.22 turns it over above 500 and back below 500, so at 500 it lies as it did."""
    levels = [level for level in accumulate(one.amount for one in state.postings(RESISTANCE)) if level != TRACK_TOP]
    return bool(levels) and levels[-1] > TRACK_TOP


def forts_unfound(play: Play) -> int:
    """How many of the map's forts the referee has yet to be told of. Below zero, it has been told of too many."""
    state = play.state
    found = len(state.forts(destroyed=True)) + len(state.forts(destroyed=False))
    return int(recalled(state, play.material, FORTS.key) or 0) - found


def forts_left(play: Play) -> int:
    return len(play.state.forts(destroyed=False)) + max(forts_unfound(play), 0)


def likely_target(play: Play) -> list[str]:
    """The terrain to suggest for a hex in which an order supposes a fort."""
    return ["cover" + FORT * (forts_unfound(play) > 0)]


def judge_victory(play: Play, *, last_turn_over: bool = False) -> None:
    """The last fort settles the game at once, one way or the other."""
    left = forts_left(play)
    if left and not last_turn_over:
        return
    if FORTS.key in play.state.known:
        play.rely_on(play.state.known[FORTS.key])
    level = play.state.resistance
    if left:
        winner, kind = JP, f"{left} fort{'s' * (left > 1)} held out to the end"
    elif level:
        winner, kind = JP, f"the last fort fell with resistance still at {level}"
    else:
        play.reading("last-fort")
        winner, kind = US, "every fort destroyed, and resistance at zero"
    play.end(winner, kind, play.ruling("11.0", "victory", forts_left=left, resistance=level))

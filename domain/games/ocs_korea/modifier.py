"""The running modifier, reckoned afresh from the rolls and the UN's counts as last corrected."""

from collections.abc import Iterator

from domain.games.ocs_korea.arithmetic import NO_EFFECT, cancels, season
from domain.games.ocs_korea.calendar import NOVEMBER, Day
from domain.games.ocs_korea.catalogue import CANCELLING, MODIFIERS
from domain.games.ocs_korea.state import State
from domain.games.ocs_korea.terms import COM
from domain.tableside import Posting

BOOK = "Modifier"


def was_limited(state: State, turn: str) -> bool:
    """As far as this state knows."""
    return turn in state.answered and turn in state.results and state.results[turn].result != NO_EFFECT


def items(state: State, before: str | None = None) -> list[Posting]:
    """Each line of the modifier as it stands, or as it should have stood for the roll of an earlier turn."""
    today = Day.of_turn(before or state.turn)
    lines = [line for turn in state.answered if not before or Day.of_turn(turn) < today for line in _of(state, turn)]
    if season(today):
        lines.append(Posting("november", BOOK, COM, 1, "the date, 1 November or later", MODIFIERS, NOVEMBER.short))
    return sorted(lines, key=lambda line: (Day.of_turn(line.when), line.key != "november"))


def earned(state: State) -> int:
    """How many Limited results stand uncancelled."""
    return sum(line.amount for turn in state.answered for line in _of(state, turn))


def _of(state: State, turn: str) -> Iterator[Posting]:
    if not was_limited(state, turn):
        return
    day = Day.of_turn(turn)
    yield Posting(f"limited-{day.iso}", BOOK, COM, 1, f"the Limited of {turn}", MODIFIERS, turn)
    count, die = state.count_in(turn), state.cancelling_dice.get(turn)
    if count and die and cancels(die, near := count.answer.number("count")):
        reason = f"cancelling the Limited of {turn} (die {die}, count {near})"
        yield Posting(f"cancelled-{day.iso}", BOOK, COM, -1, reason, CANCELLING, turn, [count.number])

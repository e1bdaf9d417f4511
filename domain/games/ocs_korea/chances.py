"""What an order risks, and what rides on a roll."""

from collections import Counter
from functools import lru_cache
from itertools import product

from domain.games.ocs_korea import arithmetic as sums
from domain.games.ocs_korea import modifier
from domain.games.ocs_korea.calendar import LATEST, Calendar, Day
from domain.games.ocs_korea.catalogue import CANCELLING, ROLL
from domain.games.ocs_korea.forecast import intervention_by
from domain.games.ocs_korea.material import Material
from domain.games.ocs_korea.rules.rolls import infiltration_modifiers, table_modifiers
from domain.games.ocs_korea.state import State
from domain.games.ocs_korea.terms import COM, UN
from domain.rulings import total
from domain.view.workings import Odds, Outcome, Stakes
from domain.waiting import Roll

HORIZON = 48
"""Turns enough to leave less than one chance in a million that China is still out."""
UNIT = "turns"
METHOD = (
    "Each roll is worth the turns by which it brings full intervention nearer, or for the UN puts it off, if the "
    "Communist takes the first 11 or more and no later Limited is cancelled. The infiltration roll is not weighed."
)
CANCELLED, STANDS = "Cancelled", "Not cancelled"


def odds(state: State, material: Material, roll: Roll) -> Odds | None:
    """The chances of the roll that ``state`` waits for."""
    if roll.rule == ROLL:
        if material.secret:
            return None
        modifiers = table_modifiers(state, state.turn)
        added = total(modifiers)
        return Odds(f"Two dice at {added:+} for intervention", {"modifier": added}, modifiers, sums.chances(added), 36)
    if roll.rule == CANCELLING:
        near = _near(state)
        return Odds(f"One die to cancel, at {near} or less", {"near": near}, [], {CANCELLED: near, STANDS: 6 - near}, 6)
    modifiers = infiltration_modifiers(material, state.intervention, state.intervened)
    distances = Counter(sum(faces) + total(modifiers) for faces in product(range(1, 7), repeat=roll.dice))
    chances = {f"{distance} hexes": ways for distance, ways in sorted(distances.items())}
    return Odds(f"The infiltration distance for {state.intervention}", {}, modifiers, chances, 6**roll.dice)


def stakes(state: State, material: Material, roll: Roll) -> Stakes | None:
    if state.blind or state.intervention:
        return None
    earned, today = modifier.earned(state), Day.of_turn(state.turn)

    def wait(bonus: int) -> float:
        return _turns_to_wait(tuple(material.calendar.days), today, bonus)

    if roll.rule == ROLL:
        worths = {sums.NO_EFFECT: 0.0, sums.LIMITED: wait(earned) - wait(earned + 1)}
        results = {dice: sums.result_of(dice + earned + sums.season(today)) for dice in sums.THROWS}
        outcomes = {dice: Outcome(result, worths.get(result, wait(earned))) for dice, result in results.items()}
        return Stakes(COM, outcomes, UNIT, METHOD)
    if roll.rule == CANCELLING and modifier.was_limited(state, state.turn) and (near := _near(state)):
        won, lost = Outcome(CANCELLED, wait(earned - 1) - wait(earned)), Outcome(STANDS, 0.0)
        return Stakes(UN, {die: won if sums.cancels(die, near) else lost for die in range(1, 7)}, UNIT, METHOD)
    return None


def _near(state: State) -> int:
    count = state.count_in(state.turn)
    return count.answer.number("count") if count else 0


@lru_cache(maxsize=1024)
def _turns_to_wait(days: tuple[int, ...], today: Day, earned: int) -> float:
    """How many more turns full intervention is expected to take, after today's."""
    calendar = Calendar(days, LATEST)
    coming = calendar.onwards(calendar.after(today), HORIZON)
    return 1 + sum(float(1 - chance) for chance in intervention_by(coming, earned, 0, sums.FULL))

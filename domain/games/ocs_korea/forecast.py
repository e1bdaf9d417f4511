"""The exact chance that China has come in by each turn."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from domain.games.ocs_korea.arithmetic import NO_EFFECT, chances, season
from domain.games.ocs_korea.calendar import Day


def intervention_by(turns: Sequence[Day], earned: int, near: int, taken_on: Collection[str]) -> Iterator[Fraction]:
    """For each of ``turns``, the chance of full intervention in it or before.

    ``earned`` Limited results stand uncancelled. The Communist intervenes on the results in ``taken_on`` and takes
    any other as Limited, which the UN tries to cancel with ``near`` HQs.
    """
    cancelled = Fraction(near, 6)
    still_out = {earned: Fraction(1)}
    for turn in turns:
        following: dict[int, Fraction] = defaultdict(Fraction)
        for bonus, chance in still_out.items():
            ways = chances(bonus + season(turn))
            nothing = Fraction(ways.pop(NO_EFFECT), 36)
            limited = Fraction(sum(count for result, count in ways.items() if result not in taken_on), 36)
            following[bonus] += chance * (nothing + limited * cancelled)
            following[bonus + 1] += chance * limited * (1 - cancelled)
        still_out = {bonus: chance for bonus, chance in following.items() if chance}
        yield 1 - sum(still_out.values(), Fraction())

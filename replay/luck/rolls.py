"""Works out what each roll of a log was worth, from the state that was recorded before it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from domain.match import Edition, Match
from domain.seating.state import Rolled, SealedRoll, StatedRoll
from domain.view.workings import Stakes
from domain.waiting import Roll
from replay.log.entry import Entry
from replay.projection.fold import live_line
from replay.projection.sealed import throw_of
from replay.projection.untrusted import blaming, replayed


@dataclass(frozen=True, slots=True)
class Weight:
    """What a roll gave ``seat``, beside the mean and variance of what fair dice would have given."""

    seat: str
    result: str
    actual: float
    expected: float
    luck: float
    variance: float
    wanted: int
    """1 if the thrower wanted a high roll, -1 if a low one, and 0 if neither was better."""


@dataclass(frozen=True, slots=True)
class Row:
    position: int
    turn: str
    thrower: str | None
    purpose: str
    faces: Sequence[int]
    sides: int
    proved: bool
    """It carries a proof, which ``verify`` checks."""
    dropped: bool
    weight: Weight | None
    secret: bool = False


def rolls_of(log: Sequence[Entry], edition: Edition) -> Iterator[tuple[Row, Stakes | None]]:
    line, _ = live_line(log)
    for entry, _, match in replayed(log, edition):
        if not isinstance(roll := throw_of(entry), Rolled):
            continue
        with blaming(entry.position, "the roll cannot be weighed"):
            stakes = stakes_of(match, roll)
            row = Row(
                position=entry.position,
                turn=match.summary().turn,
                thrower=roll.seat,
                purpose=roll.purpose,
                faces=roll.faces,
                sides=roll.sides,
                proved=entry.data.get("link") is not None,
                dropped=entry.position not in line,
                weight=_weigh(roll, stakes) if stakes else None,
                secret=isinstance(roll, SealedRoll),
            )
        yield row, stakes


def stakes_of(match: Match, roll: Rolled) -> Stakes | None:
    """What was at stake in a roll, if today's rules call for it. A roll itself leaves the state unchanged."""
    if isinstance(roll, StatedRoll):
        return None  # The players' own table decided it, and its other results are not known.
    awaited = match.rules.waiting(match.state)
    if isinstance(awaited, Roll) and (awaited.seat, awaited.rule) == (roll.seat, roll.rule):
        return match.rules.stakes(match.state)
    return None


def _weigh(roll: Rolled, stakes: Stakes) -> Weight:
    ways = ways_to_throw(len(roll.faces), roll.sides)

    def mean(of: Callable[[int], float]) -> float:
        return fmean(map(of, ways), list(ways.values()))

    came, expected = stakes.outcomes[sum(roll.faces)], mean(lambda total: stakes.outcomes[total].worth)
    luck = {total: stakes.outcomes[total].worth - expected for total in ways}
    variance = mean(lambda total: luck[total] ** 2)
    slope = round(mean(lambda total: total * luck[total]), 9) if stakes.seat == roll.seat else 0
    wanted = (slope > 0) - (slope < 0)
    return Weight(stakes.seat, came.result, came.worth, expected, came.worth - expected, variance, wanted)


def ways_to_throw(dice: int, sides: int) -> Counter[int]:
    """In how many ways each total comes up. A handful of dice has too many throws to list."""
    ways = Counter({0: 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for face in range(1, sides + 1):
            ways.update({total + face: count for total, count in before.items()})
    return ways

"""Each player's dice, in a game with no rules. Nothing says what a roll was worth, so only its height counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from statistics import fmean

from replay.luck.fairness import Die, fairness
from replay.luck.reported import Reported
from replay.luck.rolls import ways_to_throw
from replay.luck.series import BAND, Point

LONGEST_RUN, SHORTEST_RUN = 10, 3


@dataclass(frozen=True, slots=True)
class Tally:
    """How often a face or a total came up, and how often fair dice would give it on average."""

    value: int
    count: int
    expected: float


@dataclass(frozen=True, slots=True)
class Run:
    """Successive rolls of one player with one kind of dice, from position ``first`` to ``last``."""

    first: int
    last: int
    totals: Sequence[int]
    mean: float


@dataclass(frozen=True, slots=True)
class Kind:
    """A player's standing rolls with one kind of dice, such as ``2d6``."""

    dice: str
    rolls: int
    mean: float
    expected: float
    faces: Sequence[Tally]
    """Empty if only totals were reported."""
    totals: Sequence[Tally]
    """Empty for a single die."""
    series: Sequence[Point]
    """In pips above what fair dice give."""
    highest: Run | None
    lowest: Run | None
    p: float | None
    """How often fair dice stray as far, taking these alone. ``None`` if they are too few."""


@dataclass(frozen=True, slots=True)
class SetAside:
    position: int
    dice: str
    result: str


@dataclass(frozen=True, slots=True)
class Player:
    rolls: int
    """How many stand."""
    unweighed: int
    """Of those, how many were made with dice that are not known, and so are in no kind."""
    kinds: Sequence[Kind]
    undone: Sequence[SetAside]
    dropped: Sequence[SetAside]


def players_of(rolls: Iterable[Reported]) -> Mapping[str, Player]:
    """By name, with whoever rolled most first."""
    by_player = defaultdict[str, list[Reported]](list)
    for roll in rolls:
        by_player[roll.player].append(roll)
    return {name: _player(own) for name, own in sorted(by_player.items(), key=lambda pair: -len(pair[1]))}


def dice_to_test(rolls: Iterable[Reported]) -> list[Die]:
    """Undone rolls were thrown too. Dropped ones are left out, since a new line of play may repeat them."""
    tested = (roll for roll in rolls if roll.weighable and roll.fate != "dropped")
    return [Die(roll.player, roll.total, roll.dice.sides, count=roll.dice.count) for roll in tested]


def _player(rolls: Sequence[Reported]) -> Player:
    standing = [roll for roll in rolls if roll.fate == "stands"]
    by_dice = defaultdict[tuple[int, int], list[Reported]](list)
    for roll in standing:
        if roll.weighable:
            by_dice[roll.dice.count, roll.dice.sides].append(roll)
    kinds = sorted((_kind(*dice, own) for dice, own in by_dice.items()), key=lambda kind: -kind.rolls)
    unweighed = len(standing) - sum(kind.rolls for kind in kinds)
    return Player(len(standing), unweighed, kinds, list(_aside(rolls, "undone")), list(_aside(rolls, "dropped")))


def _aside(rolls: Iterable[Reported], fate: str) -> Iterator[SetAside]:
    return (SetAside(roll.position, roll.dice.name, roll.dice.result) for roll in rolls if roll.fate == fate)


def _kind(count: int, sides: int, rolls: Sequence[Reported]) -> Kind:
    totals, faces = [roll.total for roll in rolls], [face for roll in rolls for face in roll.dice.faces]
    expected, variance = count * (sides + 1) / 2, count * (sides**2 - 1) / 12
    running = zip(rolls, accumulate(total - expected for total in totals), strict=True)
    runs = _runs(rolls)
    return Kind(
        dice=f"{count}d{sides}",
        rolls=len(rolls),
        mean=fmean(totals),
        expected=expected,
        faces=_spread(totals if count == 1 else faces, ways_to_throw(1, sides)),
        totals=_spread(totals, ways_to_throw(count, sides)) if count > 1 else [],
        series=[Point(roll.position, luck, BAND * sqrt(n * variance)) for n, (roll, luck) in enumerate(running, 1)],
        highest=max(runs, key=lambda run: run.mean, default=None),
        lowest=min(runs, key=lambda run: run.mean, default=None),
        p=fairness(dice_to_test(rolls)).p,
    )


def _spread(values: Sequence[int], ways: Counter[int]) -> list[Tally]:
    came, throws = Counter(values), ways.total()
    return [Tally(value, came[value], len(values) * ways[value] / throws) for value in sorted(ways)] if values else []


def _runs(rolls: Sequence[Reported]) -> list[Run]:
    """Every run of one length, which is at most half of the rolls so that the highest and the lowest can differ."""
    length, totals = min(LONGEST_RUN, len(rolls) // 2), [roll.total for roll in rolls]
    if length < SHORTEST_RUN:
        return []
    runs = (totals[start : start + length] for start in range(len(rolls) - length + 1))
    return [Run(rolls[at].position, rolls[at + length - 1].position, run, fmean(run)) for at, run in enumerate(runs)]

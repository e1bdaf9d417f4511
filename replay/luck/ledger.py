"""Adds up each side's luck: what its rolls gave, less what fair dice would have given on average."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt

from domain.seating.state import RolledInSecret
from domain.view.captions import Dice
from replay.log.entry import Entry
from replay.luck.fairness import Die, Fairness, fairness
from replay.luck.players import Player, dice_to_test, players_of
from replay.luck.reported import Reported, reported_rolls
from replay.luck.rolls import Row, rolls_of
from replay.luck.series import BAND, Point
from replay.projection.sealed import is_withheld
from replay.projection.untrusted import usable_edition

EXTREMES = 3


@dataclass(frozen=True, slots=True)
class Account:
    seat: str
    rolls: int
    actual: float
    expected: float
    luck: float
    band: float
    series: Sequence[Point]
    luckiest: Sequence[Row]
    unluckiest: Sequence[Row]


@dataclass(frozen=True, slots=True)
class Ledger:
    position: int
    unit: str
    method: str
    """Empty, like ``unit``, until a roll has been weighed."""
    accounts: Sequence[Account]
    dropped: Sequence[Account]
    """The same for the rolls that a rewind has dropped, for each side that has any."""
    fairness: Fairness
    rolls: Sequence[Row]
    withheld: int = 0
    """Secret rolls that this reader may not see. They are in no account and no test."""
    players: Mapping[str, Player] = field(default_factory=dict)
    """By name, for a game with no rules, which has no accounts. An import has these and no ``rolls``."""


def ledger(log: Sequence[Entry]) -> Ledger:
    edition = usable_edition(log[0])
    if not edition.playable:
        reported = reported_rolls(log)
        return Ledger(len(log), "", "", [], [], fairness(dice_to_test(reported)), [], players=players_of(reported))
    found = list(rolls_of(log, edition))
    rows = [row for row, _ in found]
    unit, method = next(((stakes.unit, stakes.method) for _, stakes in found if stakes), ("", ""))
    has_rules = edition.game.about.has.rules
    seats = edition.seats if has_rules else ()
    accounts = [_account(seat, [row for row in rows if not row.dropped]) for seat in seats]
    dropped = [_account(seat, [row for row in rows if row.dropped]) for seat in seats]
    # Dropped dice were thrown too. Without them, rewinding bad rolls would make fair dice look kind.
    dice = [Die(r.thrower, face, r.sides, r.weight.wanted if r.weight else 0) for r in rows for face in r.faces]
    withheld = sum(entry.type == RolledInSecret.name and is_withheld(entry) for entry in log)
    rewound = [one for one in dropped if one.rolls]
    players = {} if has_rules else players_of(map(_reported, rows))
    return Ledger(len(log), unit, method, accounts, rewound, fairness(dice), rows, withheld, players)


def _reported(row: Row) -> Reported:
    count = len(row.faces)
    dice = Dice(row.thrower or "", f"{count}d{row.sides}", count, row.sides, row.faces, sum(row.faces))
    return Reported(row.position, dice, "dropped" if row.dropped else "stands")


def _account(seat: str, rows: Sequence[Row]) -> Account:
    own = [(row, row.weight) for row in rows if row.weight and row.weight.seat == seat]
    actual = expected = variance = 0.0
    series = []
    for row, weight in own:
        actual += weight.actual
        expected += weight.expected
        variance += weight.variance
        series.append(Point(row.position, actual - expected, BAND * sqrt(variance)))
    ranked = sorted(own, key=lambda pair: pair[1].luck)
    luckiest = [row for row, weight in reversed(ranked) if weight.luck > 0][:EXTREMES]
    unluckiest = [row for row, weight in ranked if weight.luck < 0][:EXTREMES]
    band = BAND * sqrt(variance)
    return Account(seat, len(own), actual, expected, actual - expected, band, series, luckiest, unluckiest)

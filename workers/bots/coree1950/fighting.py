"""When the bot attacks, and what it does with a result."""

from collections.abc import Callable, Sequence

from domain.games.coree1950.terms import enemy_of
from domain.view.workings import Odds
from domain.waiting import Choice
from workers.bots.coree1950.manoeuvre import worth_there
from workers.bots.coree1950.outlook import WORTH, Outlook

SHORT_LIST = 4
"""The exact odds are asked only for this many pairs of zones, the likeliest."""


def attack_gains(outlook: Outlook, attacks: Sequence[Choice], odds: Callable[[str], Odds | None]) -> dict[str, float]:
    def promise(attack: Choice) -> float:
        assert attack.target
        return outlook.attack_column(outlook.power(attack.pieces), attack.target) + WORTH.get(attack.target, 0)

    pairs = list(dict.fromkeys((one.origin, one.target) for one in sorted(attacks, key=promise, reverse=True)))
    likely = (attack for attack in attacks if (attack.origin, attack.target) in pairs[:SHORT_LIST])
    return {attack.order: _expected(outlook, attack, odds(attack.order)) for attack in likely}


def _expected(outlook: Outlook, attack: Choice, odds: Odds | None) -> float:
    assert odds
    assert attack.target
    s = outlook.s
    prize = 1 + 0.5 * WORTH.get(attack.target, 0)
    own_tests = _tests_failed(outlook, attack.pieces)
    their_tests = _tests_failed(outlook, s.units_in(attack.target, enemy_of(outlook.seat)))
    payoffs = {
        "CA": -2.0 - 2 * own_tests,
        "EC": -0.5 - 2 * own_tests,
        "EN": 1.4 * (their_tests - own_tests),
        "RE": (1.4 + 2 * their_tests) * prize,
        "DE": (3.0 + 2 * their_tests) * prize,
    }
    expected = sum(payoffs[result] * count for result, count in odds.chances.items()) / odds.out_of
    spent = attack.order.startswith("reattack") + attack.order.count(" op") + attack.order.count(" commandos")
    return expected - 0.25 * spent - 0.5 * (1 - outlook.boldness)


def _tests_failed(outlook: Outlook, units: Sequence[str]) -> float:
    """The losses to be expected if these units were all fatigued once more."""
    return sum(1 - outlook.s.quality(unit) / 6 for unit in units if outlook.s.is_fatigued(unit))


def retreat_gain(outlook: Outlook, retreat: Choice) -> float:
    piece = retreat.pieces[0]
    return (worth_there(outlook, piece, retreat.target) - worth_there(outlook, piece, retreat.origin)) / 100


def hold_gain(outlook: Outlook, hold: Choice) -> float:
    """Ground is worth a loss only if it is an objective, or the last before Pusan."""
    zone = hold.origin or ""
    vital = WORTH.get(zone, 0) >= 2 or (zone in outlook.s.data.perimeter and outlook.boldness < 0.3)
    return 1 if vital else -1


def advance_gain(outlook: Outlook, advance: Choice) -> float:
    gains = (
        worth_there(outlook, unit, advance.target) - worth_there(outlook, unit, advance.origin)
        for unit in advance.pieces
    )
    return sum(gains) + 0.8 * outlook.boldness * len(advance.pieces)

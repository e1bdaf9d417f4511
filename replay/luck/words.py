"""The ledger in words, the same for the page, the API and the command line."""

from collections.abc import Iterator
from typing import Any

from domain.prose import counted
from replay.log.codec import plain
from replay.luck.fairness import FEWEST_DICE, Fairness
from replay.luck.ledger import Account, Ledger
from replay.luck.player_words import METHOD, PIPS, UNPROVED, player_lines, players_words
from replay.luck.rolls import Row
from replay.views.text import hanging

_BLIND = (
    "It cannot see a few chosen rolls, a slight bias or an odd pattern of faces, and asking again after every roll "
    "raises more false alarms."
)
REACH = f"The test notices dice that run high or low, or that fall as their thrower wants. {_BLIND}"
HEIGHT_REACH = f"The test notices a player's dice that run high or low. {_BLIND}"
LEANINGS = {"height": ("low", "high"), "favour": ("against their thrower", "in their thrower's favour")}


def luck_view(ledger: Ledger) -> dict[str, Any]:
    words = {
        "verdict": verdict(ledger.fairness),
        "accounts": {account.seat: account_words(account, ledger.unit) for account in ledger.accounts},
        "players": players_words(ledger.players),
        "dropped": dropped_words(ledger),
        "notes": notes(ledger),
    }
    return {**plain(ledger), "words": words}


def luck_lines(ledger: Ledger) -> Iterator[str]:
    yield from hanging("", verdict(ledger.fairness))
    for account in ledger.accounts:
        yield ""
        yield from hanging("", account_words(account, ledger.unit))
        for title, rows in (("Luckiest", account.luckiest), ("Unluckiest", account.unluckiest)):
            if rows:
                yield f"  {title}:"
                yield from map(_row_line, rows)
    for name, player in ledger.players.items():
        yield ""
        yield from player_lines(name, player)
    if dropped := dropped_words(ledger):
        yield ""
        yield from hanging("", dropped)
        yield from (_row_line(row) for row in ledger.rolls if row.dropped)
    for note in notes(ledger):
        yield ""
        yield from hanging("", note)


def verdict(test: Fairness) -> str:
    if test.p is None:
        return f"Too few rolls to say whether the dice are fair: the test needs {FEWEST_DICE} dice from one side."
    basis = f"one test of {test.dice} dice at the {test.level * 100:g} % level, "
    basis += "p < 0.001" if test.p < 0.001 else f"p = {test.p:.3f}"
    if test.verdict == "ordinary":
        return f"Nothing suggests that the dice are unfair ({basis})."
    look = test.looks[0]
    whose = f"{look.thrower}'s dice" if look.thrower else "The dice that either side may throw"
    return (
        f"{whose} ran unusually {LEANINGS[look.measure][look.z > 0]} ({basis}). "
        f"Up to one fair game in {1 / test.level:g} is flagged too, so this is a reason to look, not proof."
    )


def account_words(account: Account, unit: str) -> str:
    if not account.rolls:
        return f"{account.seat} has had no roll with anything at stake."
    if account.rolls < FEWEST_DICE:
        judgement = "from too few rolls to read much into"
    elif abs(account.luck) <= account.band:
        judgement = "which is ordinary"
    else:
        judgement = f"{'a lucky' if account.luck > 0 else 'an unlucky'} run, as fair dice sometimes give"
    return (
        f"{account.seat}'s {counted(account.rolls, 'weighed roll')} gave {_signed(account.actual)} {unit} against "
        f"{_signed(account.expected)} expected: luck of {_signed(account.luck)}, {judgement}. "
        f"Fair dice stay within ±{account.band:.1f} about 19 times in 20."
    )


def dropped_words(ledger: Ledger) -> str:
    dropped = sum(row.dropped for row in ledger.rolls)
    if not dropped:
        return ""
    luck = "".join(f" {one.seat}'s luck there was {_signed(one.luck)}." for one in ledger.dropped)
    return f"Rewinds dropped {counted(dropped, 'roll')}, left out of the accounts but not out of the test.{luck}"


def proof_words(ledger: Ledger) -> str:
    """How far the dice of a game with no rules can be checked."""
    if not ledger.rolls:
        return UNPROVED
    if declared := sum(not row.proved for row in ledger.rolls):
        return _declared_words(declared, ledger)
    return "The server threw every roll, after its purpose was logged. 'staffride verify' checks the proofs."


def _declared_words(declared: int, ledger: Ledger) -> str:
    return f"Declared by the players, and so unproved: {declared} of {counted(len(ledger.rolls), 'roll')}."


def notes(ledger: Ledger) -> list[str]:
    if ledger.players:
        return [proof_words(ledger), PIPS if ledger.rolls else METHOD, HEIGHT_REACH]
    rolls = counted(len(ledger.rolls), "roll")
    declared = sum(not row.proved for row in ledger.rolls)
    unweighed = sum(row.weight is None for row in ledger.rolls)
    said = [
        _declared_words(declared, ledger) if declared else "",
        f"Given no weight, and so in no account: {unweighed} of {rolls}." if unweighed else "",
        f"Secret until the game ends, and so left out: {counted(ledger.withheld, 'roll')}." if ledger.withheld else "",
        ledger.method,
        REACH,
    ]
    return [note for note in said if note]


def _row_line(row: Row) -> str:
    line = f"  {row.position:>6}  {row.turn}, {row.purpose}: rolled {' and '.join(map(str, row.faces))}"
    return f"{line}, {row.weight.result} ({_signed(row.weight.luck)})" if row.weight else line


def _signed(figure: float) -> str:
    return f"{figure:+z.1f}"

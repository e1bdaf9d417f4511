"""Each player's dice in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from domain.prose import counted, listed
from replay.luck.players import Kind, Player, Run, SetAside, Tally
from replay.views.text import hanging

UNPROVED = (
    "These dice were rolled elsewhere, on the players' own computers, so they cannot be proved. "
    "A roll that was made and never saved leaves no trace."
)
PIPS = "A running line adds up pips above the average. Whether a high roll is good depends on the game."
METHOD = (
    f"{PIPS} Undone and dropped rolls are in no figure or line, but the test of the whole game counts the undone "
    "ones, since they were thrown too."
)


def players_words(players: Mapping[str, Player]) -> dict[str, Any]:
    return {
        name: {"rolls": player_words(name, player), "kinds": {kind.dice: kind_words(kind) for kind in player.kinds}}
        for name, player in players.items()
    }


def player_words(name: str, player: Player) -> str:
    apart = [f"{len(some)} {fate}" for fate, some in (("undone", player.undone), ("dropped", player.dropped)) if some]
    stand = f"{counted(player.rolls, 'roll')} that {'stands' if player.rolls == 1 else 'stand'}"
    unweighed = f" Made with unknown dice, and so not weighed: {player.unweighed}." if player.unweighed else ""
    return f"{name} made {listed([stand, *apart])}.{unweighed}"


def kind_words(kind: Kind) -> str:
    figures = f"{counted(kind.rolls, 'roll')} of {kind.dice}, with a mean of {kind.mean:.2f} against {kind.expected:g}."
    if kind.p is None:
        return f"{figures} They are too few to test."
    often = "fewer than 1" if kind.p < 0.01 else f"about {kind.p * 100:.0f}"
    return f"{figures} Fair dice stray at least as far in {often} of 100 such sets."


def player_lines(name: str, player: Player) -> Iterator[str]:
    yield from hanging("", player_words(name, player))
    for kind in player.kinds:
        yield from hanging("  ", kind_words(kind))
        yield from _spread_lines("Face", kind.faces)
        yield from _spread_lines("Total", kind.totals)
        for title, run in (("Highest run", kind.highest), ("Lowest run", kind.lowest)):
            if run:
                yield from hanging(f"    {title}: ", _run_words(run))
    for title, rolls in (("Undone", player.undone), ("Dropped", player.dropped)):
        if rolls:
            yield from hanging(f"  {title}: ", "; ".join(map(_aside_words, rolls)))


def _spread_lines(title: str, spread: Sequence[Tally], across: int = 12) -> Iterator[str]:
    for start in range(0, len(spread), across):
        part = spread[start : start + across]
        yield f"    {title:<9}" + "".join(f"{one.value:>7}" for one in part)
        yield f"    {'Came up':<9}" + "".join(f"{one.count:>7}" for one in part)
        yield f"    {'Expected':<9}" + "".join(f"{one.expected:>7.1f}" for one in part)


def _run_words(run: Run) -> str:
    return f"{' '.join(map(str, run.totals))} (mean {run.mean:.1f}), from position {run.first} to {run.last}"


def _aside_words(roll: SetAside) -> str:
    return f"{roll.result} at position {roll.position}"

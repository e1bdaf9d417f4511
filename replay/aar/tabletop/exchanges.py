"""The players' talk, with each roll beside the words that announce it, and the choice of what is worth quoting."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from math import sqrt

from domain.view.captions import Caption, Dice

REACH = 12
"""The most positions from a line to a roll that it announces."""
REPLY = 3
"""The most positions from a line or its roll to one that answers it."""
LONGEST = 3
"""The most lines in an exchange."""

_WORD = re.compile(r"[^\W\d_]+(?:'\w+)?")
_HOUSEKEEPING = re.compile(
    r"http|vassal|module|errata|clarification|counter\b|marker|forg[eo]t|realiz|notic|mistake|oops|undo|delet|adjust"
    r"|miscount|rounding|\bphase\b|\brule|\bthe record\b",
    re.IGNORECASE,
)
"""Talk about running the game, which is seldom what its players would quote."""
_FEELING = re.compile(r"!|[:;]-?[)(PD](?!\w)")


@dataclass
class Passage:
    """One player's line, with the rolls that it announces. A roll that nobody announced has no ``text``."""

    player: str
    text: str
    positions: list[int]
    dice: list[Dice] = field(default_factory=list)
    undone: list[Dice] = field(default_factory=list)

    @property
    def rolls(self) -> list[str]:
        runs = groupby(self.dice, lambda dice: dice.name or "dice")
        made = [f"{name}: {', '.join(dice.result for dice in run)}" for name, run in runs]
        return [*made, *(f"the roll of {dice.result} is undone" for dice in self.undone)]

    @property
    def interest(self) -> float:
        """More for plain words than for lists of units and figures. Past 25 words, length is no merit."""
        words = self.text.split()
        plain = sum(bool(_WORD.fullmatch(word.strip('.,:;!?()"'))) for word in words)
        worth = min(plain, 25) * (plain / max(len(words), 1)) ** 2 * min(1, 45 / max(len(words), 1))
        return worth * (0.25 if _HOUSEKEEPING.search(self.text) else 1.3 if _FEELING.search(self.text) else 1)


Exchange = Sequence[Passage]
"""Lines that make sense only together: a roll and what was said of it, or a remark and its answer."""


def passages(steps: Mapping[int, Caption]) -> list[Passage]:
    found: list[Passage] = []
    for position, step in steps.items():
        found += [Passage(line.player, line.text, [position]) for line in step.talk if line.player and line.text]
        for dice in (*step.undone_rolls, *step.rolls):
            player = dice.player or step.player or "A player"
            if not found or found[-1].player != player or position - found[-1].positions[-1] > REACH:
                found.append(Passage(player, "", []))
            found[-1].positions.append(position)
            (found[-1].undone if any(dice is one for one in step.undone_rolls) else found[-1].dice).append(dice)
    return found


def exchanges(lines: Sequence[Passage]) -> list[Exchange]:
    found: list[list[Passage]] = []
    for line in lines:
        if found and len(found[-1]) < LONGEST and _answers(line, found[-1][-1]):
            found[-1].append(line)
        else:
            found.append([line])
    return list(found)


def _answers(line: Passage, last: Passage) -> bool:
    if line.dice or line.positions[0] - last.positions[-1] > (REACH if last.dice else REPLY):
        return False
    if last.player == line.player and _HOUSEKEEPING.search(line.text):
        return False
    return bool(last.dice) or line.player != last.player or line.text.startswith(("...", "…"))


def length(exchange: Exchange) -> int:
    """In words, with the speakers' names and the rolls."""
    return sum(1 + len(line.text.split()) + len(line.dice) for line in exchange)


def best(every: Sequence[Exchange], room: float) -> list[Exchange]:
    """The best that fit in ``room`` words, in the order of play. Talk and announced rolls are chosen by turns."""
    if sum(map(length, every)) <= room:
        return list(every)
    ranked = sorted(every, key=_interest, reverse=True)
    with_dice, without = ([one for one in ranked if bool(one[0].dice) == rolled] for rolled in (True, False))
    kept: set[int] = set()
    for exchange in filter(None, (one for pair in zip_longest(without, with_dice) for one in pair)):
        if kept and room < length(exchange):
            break
        room -= length(exchange)
        kept.add(id(exchange))
    return [one for one in every if id(one) in kept]


def _interest(exchange: Exchange) -> float:
    """A roll needs words that say what it is for, and gains by what was said of it. A remark gains by an answer."""
    first, *rest = exchange
    if first.dice:
        announced = min(len(first.text.split()), 6) / 6 * (not first.undone)
        return announced * (1 + first.interest / 3 + sum(line.interest for line in rest)) / sqrt(length(exchange))
    return sum(line.interest for line in exchange) / sqrt(len(exchange))


def without_repeats(every: Sequence[Exchange], said: set[str]) -> Iterator[Exchange]:
    """Logs that overlap repeat their lines. ``said`` has those met so far, and gains these."""
    for exchange in every:
        text = " ".join(line.text for line in exchange)
        if text not in said or any(line.rolls for line in exchange):
            yield exchange
        said.add(text)

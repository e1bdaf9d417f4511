"""The players' talk, with each roll beside the words that announce it, and the choice of what is worth quoting."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import pow, sqrt

from domain.view.captions import Caption, Dice

REACH = 12
"""The most positions from a line to a roll that it announces, or to another player's answer."""
REPLY, AFTERMATH = 3, 30
"""The most positions from one line of an exchange to the next: in one speech, and after a roll or a question."""
LONG, LONGEST = 100, 200
"""In words. Past ``LONG``, an exchange is cut at the first fair break. Past ``LONGEST``, it is cut at once."""
TITLE = range(4, 11)
"""How many words a line has that could name a chapter."""

_WORD = re.compile(r"[^\W\d_]+(?:'\w+)?")
_HOUSEKEEPING = re.compile(
    r"http|vassal|module|errata|clarification|counter\b|marker|forg[eo]t|realiz|notic|mistake|oops|undo|delet|adjust"
    r"|miscount|rounding|\bphase\b|\brule|\bthe record\b|error|correct|\bflip|\blog\b|stray|\*\*\*|\b[IVX]+\.\w\.\d"
    r"|legal|stacking|click|modifier|understanding",
    re.IGNORECASE,
)
"""Talk about running the game, which is seldom what its players would quote."""
_FEELING = re.compile(
    r"!|[:;]-?[)(PD](?!\w)|\b(?:ugh|argh|wow|ouch|yow|yay|damn|heh|hate|love|suck(?:s|ed)?|pain|kills me)\b",
    re.IGNORECASE,
)
_ADDRESSED = re.compile(r"\byour?\b", re.IGNORECASE)
_LEANING = re.compile(
    r"\W*(?:(?:is )?that|this|th[eo]se|they|it|which|and|but|or|so|then|also|yes|no|er|oh, wait|speaking"
    r"|seriously|finally|excuse me|correction|oops|never mind|scratch|at any rate|of course|\S+ also)\b|\.\.\.|…|\(",
    re.IGNORECASE,
)
"""The opening of a line that makes sense only after the one before it."""
_REFERS_BACK = re.compile(r"\b(?:re:|the rest|the remaining|should have|again)(?!\w)", re.IGNORECASE)
_SIGNPOST = re.compile(
    r"\W*(?:on to|now for|begin|starting|end of|moving on|done with)\b|.*:$"
    r"|(?:\w+ ){1,3}phase(?: is up)?\W*$",
    re.IGNORECASE,
)
"""A line that only says what comes next."""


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
    def leans(self) -> bool:
        """Whether it needs the line before it, as does a roll whose words name no unit and give no odds."""
        words = len(self.text.split())
        return bool(_LEANING.match(self.text)) or words < (3 if re.search(r"\d", self.text) or not self.dice else 7)

    @property
    def interest(self) -> float:
        """Its worth as a quotation. Plain words count for more than units and figures, and only up to 25."""
        words = self.text.split()
        plain = sum(bool(_WORD.fullmatch(word.strip('.,:;!?()"'))) for word in words)
        worth = min(plain, 25) * (plain / max(len(words), 1)) ** 2 * min(1, 45 / max(len(words), 1))
        if _HOUSEKEEPING.search(self.text):
            return worth / 4
        return worth * (2 if _FEELING.search(self.text) else 1.4 if _ADDRESSED.search(self.text) else 1)


Exchange = Sequence[Passage]
"""Lines that make sense only together: a roll and what was said of it, or a remark and its answer."""


def passages(steps: Mapping[int, Caption]) -> list[Passage]:
    found: list[Passage] = []
    for position, step in steps.items():
        found += [Passage(line.player, line.text, [position]) for line in step.talk if line.player and line.text]
        for dice in (*step.undone_rolls, *step.rolls):
            player = dice.player or step.player or "A player"
            if not found or not _announces(found[-1], player, position, dice):
                found.append(Passage(player, "", []))
            found[-1].positions.append(position)
            (found[-1].undone if any(dice is one for one in step.undone_rolls) else found[-1].dice).append(dice)
    return found


def _announces(line: Passage, player: str, position: int, dice: Dice) -> bool:
    """Whether a roll belongs to this line. A line with no words takes only more dice of the same name."""
    alike = line.text or not line.dice or line.dice[-1].name == dice.name
    return bool(alike) and line.player == player and position - line.positions[-1] <= REACH


def exchanges(lines: Sequence[Passage]) -> list[Exchange]:
    """Cut the talk only where the next line can stand without the last."""
    found: list[list[Passage]] = []
    for line in lines:
        if found and _continues(line, found[-1]):
            found[-1].append(line)
        else:
            found.append([line])
    return list(found)


def _continues(line: Passage, exchange: Exchange) -> bool:
    last = exchange[-1]
    gap, rolled = line.positions[0] - last.positions[-1], any(one.dice for one in exchange[-2:])
    words, awaited = length(exchange), last.dice or "?" in last.text or _SIGNPOST.match(last.text)
    if words > LONGEST or (words > LONG and not (line.leans or awaited)):
        return False
    if _SIGNPOST.match(line.text) and not line.dice and not _SIGNPOST.match(last.text):
        return False
    if line.player != last.player and not line.dice:
        return gap <= (AFTERMATH if rolled or "?" in last.text or line.leans else REACH)
    if _SIGNPOST.match(last.text) and not last.dice:
        return gap <= REACH
    if line.leans:
        return gap <= (AFTERMATH if rolled and not line.dice else REACH)
    if line.dice:
        return gap <= REPLY and not rolled and line.player == last.player and last.interest >= 1
    return gap <= (AFTERMATH if last.dice or (rolled and len(last.text.split()) <= 3) else REPLY)


def _trimmed(exchange: Exchange) -> Exchange:
    """Without the brief notes on running the game with which it ends."""
    last = exchange[-1]
    chore = _SIGNPOST.match(last.text) or _HOUSEKEEPING.search(last.text)
    if len(exchange) > 1 and chore and len(last.text.split()) <= 5 and not (last.rolls or last.leans):
        return _trimmed(exchange[:-1])
    return exchange


def length(exchange: Exchange) -> int:
    """In words, with the speakers' names and the rolls."""
    return sum(1 + len(line.text.split()) + len(line.dice) for line in exchange)


def best(turns: Sequence[Sequence[Exchange]], room: float) -> list[Exchange]:
    """Whole exchanges that fit in ``room`` words, in the order of play.

    A turn's second best counts for half, its third for a third, and so on, so that no turn takes all the room.
    A talkative turn's fall off more slowly. Those with dice are ranked apart from those without.
    """
    ranked, usual = [], sum(map(len, turns)) / len(turns)
    for every in turns:
        share = sqrt(len(every) / usual)
        worthy = sorted(filter(_interest, every), key=_interest, reverse=True)
        kinds = ([one for one in worthy if any(line.dice for line in one) == rolled] for rolled in (True, False))
        ranked += [(_interest(one) / (1 + place / share), one) for kind in kinds for place, one in enumerate(kind)]
    kept: set[int] = set()
    first_words = [one for every in turns for one in every[:1] if _interest(one)][:1]
    for exchange in [*first_words, *(one for _, one in sorted(ranked, key=lambda pair: -pair[0]))]:
        room -= length(exchange) * (id(exchange) not in kept)
        if room < 0:
            break
        kept.add(id(exchange))
    return [one for every in turns for one in every if id(one) in kept]


def _interest(exchange: Exchange) -> float:
    """How well an exchange reads alone. An answer or a roll adds to that, and an unanswered last line takes away."""
    first, last, words = exchange[0], exchange[-1], length(exchange)
    if _LEANING.match(first.text) or not first.text or words > LONG + LONGEST or any(line.undone for line in exchange):
        return 0
    dice = [len(line.dice) for line in exchange if line.dice]
    chores = sum(len(line.text.split()) for line in exchange if _HOUSEKEEPING.search(line.text)) / words
    loose = last.dice or last.text.endswith(("?", ":")) or first.leans or _REFERS_BACK.search(first.text)
    worth = sum(line.interest for line in exchange) / pow(words, 0.65) * (1 - chores) + 1 / words
    answered = len({line.player for line in exchange}) > 1
    return worth * (1.5 if answered else 1) * (1.5 if 0 < sum(dice) <= REACH else 1) * (0.3 if loose else 1)


def quotable(line: Passage) -> float:
    """How well a line would do as a chapter's title, from 0 to 1: it must be short, plain and felt."""
    words = len(line.text.split())
    fits = words in TITLE and _FEELING.search(line.text) and not (line.dice or re.search(r"\d", line.text))
    return min(line.interest / (2 * TITLE.stop), 1) if fits else 0


def without_repeats(every: Sequence[Exchange], said: set[str]) -> Iterator[Exchange]:
    """Logs that overlap repeat their lines. ``said`` has those met so far, and gains these. The rest are trimmed."""
    for exchange in every:
        text = " ".join(line.text for line in exchange)
        if text not in said or any(line.rolls for line in exchange):
            yield _trimmed(exchange)
        said.add(text)

"""A chapter's talk, with each roll after the words that came before it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from domain.view.captions import Caption
from replay.document import Span

ROLL_WORTH = 40
"""When passages are chosen by length, how many letters it counts for that one has a roll."""
REACH = 12
"""The most positions from a line to a roll that is told with it."""


@dataclass
class Passage:
    position: int
    player: str
    text: str = ""
    rolls: list[str] = field(default_factory=list)

    @property
    def weight(self) -> int:
        return len(self.text) + ROLL_WORTH * bool(self.rolls)

    @property
    def spans(self) -> list[Span]:
        said = [Span(f"{self.player}: ", bold=True), Span(self.text)] if self.text else []
        return [*said, Span(" " * bool(said) + f"[{'; '.join(self.rolls)}]", italic=True)] if self.rolls else said


def passages(steps: Mapping[int, Caption]) -> list[Passage]:
    found: list[Passage] = []
    for position, step in steps.items():
        found += [Passage(position, line.player, line.text) for line in step.talk if line.player and line.text]
        for roll in _rolls(step):
            if not found or position - found[-1].position > REACH:
                found.append(Passage(position, step.player))
            found[-1].rolls.append(roll)
    return found


def fullest(every: list[Passage], most: int | None) -> list[Passage]:
    """The ``most`` longest passages, in the order of play."""
    kept = sorted(range(len(every)), key=lambda index: -every[index].weight)[:most]
    return [every[index] for index in sorted(kept)]


def _rolls(step: Caption) -> Iterator[str]:
    yield from (f"the roll of {dice.result} is undone" for dice in step.undone_rolls)
    for dice in step.rolls:
        yield f"{dice.player or 'A player'} rolls {dice.name or 'the dice'}: {dice.result}"

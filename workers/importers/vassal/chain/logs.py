"""One file's play as facts of the open table, and the measures by which two logs are matched."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from domain.table.facts import Acted, LogOpened
from domain.table.state import State
from domain.view.surfaces import Tabletop
from replay.audit.likeness import identity, likeness

Outline = frozenset[int]
"""A position as one number for each piece. It means nothing outside the process that worked it out."""


@dataclass(frozen=True, eq=False)
class Log:
    opened: LogOpened
    """Its changes lay out the whole opening position on an empty table."""
    steps: Sequence[Acted]

    @property
    def file(self) -> str:
        return self.opened.file

    def state_after(self, steps: int) -> State:
        state = State()
        for fact in (self.opened, *self.steps[:steps]):
            fact.apply(state)
        return state

    @cached_property
    def opening(self) -> Outline:
        return outline(self.state_after(0).tabletop)

    @cached_property
    def closing(self) -> Outline:
        return outline(self.state_after(len(self.steps)).tabletop)

    @cached_property
    def checksums(self) -> list[int]:
        """A number for the position at the opening, and after each step. Equal positions have equal numbers."""
        table = self.state_after(0).tabletop
        sums = [sum(_number(table, piece) for piece in table.spots)]
        for step in self.steps:
            touched = {*step.change.faces, *step.change.spots, *step.change.removed}
            before = sum(_number(table, piece) for piece in touched)
            table.apply(step.change)
            sums.append(sums[-1] - before + sum(_number(table, piece) for piece in touched))
        return sums

    def names(self) -> Iterator[str]:
        """Each player's name, as often as it occurs."""
        yield from self.opened.sides
        for step in self.steps:
            said = [talk.player for talk in step.talk] + [dice.player for dice in step.rolls]
            yield from filter(None, (step.player, *step.sides, *said))

    def renamed(self, aliases: Mapping[str, str], sides: Mapping[str, str]) -> "Log":
        """With each alias replaced by its name, and with ``sides`` in place of those that the file gives."""
        if not (aliases or sides):
            return self

        def name(player: str) -> str:
            return aliases.get(player, player)

        def seated(given: Mapping[str, str]) -> dict[str, str]:
            with_a_side_last = sorted(given.items(), key=lambda pair: bool(pair[1]))
            return {name(player): sides.get(name(player), side) for player, side in with_a_side_last}

        steps = [
            replace(
                step,
                player=name(step.player),
                sides=seated(step.sides),
                talk=[replace(one, player=name(one.player)) for one in step.talk],
                rolls=[replace(one, player=name(one.player)) for one in step.rolls],
                undone_rolls=[replace(one, player=name(one.player)) for one in step.undone_rolls],
            )
            for step in self.steps
        ]
        return Log(replace(self.opened, sides={**seated(self.opened.sides), **sides}, aliases=aliases), steps)


def opened_at(state: State, like: LogOpened) -> LogOpened:
    """``like``, but laying out the whole of ``state``."""
    change = Tabletop().change_to(state.tabletop)
    return replace(
        like, change=change, turn=state.turn, phase=state.phase, tracks={**state.tracks}, sides={**state.sides}
    )


def outline(table: Tabletop) -> Outline:
    counts = Counter(_number(table, piece) for piece in table.spots)
    return frozenset(number + copy for number, count in counts.items() for copy in range(count))


def distance(one: Outline, other: Outline) -> int:
    """About how many pieces differ between two positions."""
    return max(len(one), len(other)) - len(one & other)


def same_step(one: Acted, other: Acted) -> bool:
    """Whether two files record the same step. The order in which stacks are drawn is each file's own."""
    return _substance(one) == _substance(other)


def _substance(step: Acted) -> object:
    return (
        list(step.talk),
        [replace(dice, faces=tuple(dice.faces)) for dice in step.rolls],
        {(identity(piece), spot.surface, spot.x, spot.y) for piece, spot in step.change.spots.items()},
        {(identity(piece), face.condition) for piece, face in step.change.faces.items()},
        set(map(identity, step.change.removed)),
    )


def _number(table: Tabletop, piece: str) -> int:
    return hash(likeness(table, piece)) if piece in table.spots else 0

"""Finds the place of each paragraph that a writer has reworded, from its id alone.

Chapters move as a game goes on, and differ by depth, but a rewrite must stay where it was put.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from replay.aar.analysis.chronicle import Chapter, Chronicle
from replay.aar.paragraph_ids import position_in


@dataclass(frozen=True)
class Rewrites:
    positions: dict[str, int]
    """By id, the position at which each belongs."""

    @classmethod
    def of(cls, story: Chronicle, names: Collection[str], depth: str) -> "Rewrites":
        return cls({name: at for name in names for at in _position(story, name, depth)})

    def singles_out(self, turn: Chapter) -> bool:
        """Whether a paragraph of this one turn is reworded, so that the turn must be told by itself."""
        return any(
            at == turn.first and name.startswith(turn.id) and "-to-" not in name.removeprefix(turn.id)
            for name, at in self.positions.items()
        )

    def within(self, first: int, last: int, points: bool = False) -> dict[str, int]:
        """Those of the course of the game between two positions, or those of its turning points."""
        return {
            name: at
            for name, at in self.positions.items()
            if first <= at <= last and name.startswith("point-") == points
        }


def _position(story: Chronicle, name: str, depth: str) -> Iterator[int]:
    if (position := position_in(name)) is not None:
        yield position
    elif name.startswith("turns-") or "-to-" not in name or depth == "summary":  # Only a summary had "turn-A-to-B".
        single = f"turn-{name.removeprefix('turns-')}-" if name.startswith("turns-") else f"{name}-"
        if turns := [turn for turn in story.turns if single.startswith(f"{turn.id}-")]:
            yield max(turns, key=lambda turn: len(turn.id)).first

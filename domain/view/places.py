"""How a point of a surface is named."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Places:
    """The grids, named points and zones of one surface."""

    def name_at(self, x: int, y: int) -> str:
        return ""

"""What an answer was found to rest on."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.prose import capitalised

MOST_NAMED = 3
"""How many of the assumptions that change nothing the folded line names."""


@dataclass(frozen=True, slots=True)
class Tried:
    """An assumption. If it ``matters``, another plausible value changes the result, and the last fields say how."""

    text: str
    kind: str
    matters: bool = False
    tried: bool = True
    position: int | None = None
    otherwise: str = ""
    line: str = ""

    @property
    def sentence(self) -> str:
        return f"{capitalised(self.text)}. {self.otherwise} If so, type: {self.line}"


@dataclass(frozen=True, slots=True)
class Assumed:
    items: Sequence[Tried] = ()
    """Those that matter come first."""
    stops_at: int | None = None
    """The first position that was not tried, if the trial stopped short."""

    @property
    def mattering(self) -> list[Tried]:
        return [one for one in self.items if one.matters]

    @property
    def folded(self) -> str:
        """All the others, in one line."""
        harmless = [one.text for one in self.items if one.tried and not one.matters]
        untried = [one.text for one in self.items if not one.tried]
        parts = [f"Tried, and no change: {_some(harmless)}."] if harmless else []
        parts += [f"Not tried: {_some(untried)}."] if untried else []
        parts += [f"Play from position {self.stops_at} on was not tried."] if self.stops_at else []
        return " ".join(parts)


def _some(texts: Sequence[str]) -> str:
    more = len(texts) - MOST_NAMED
    return "; ".join(texts[:MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")

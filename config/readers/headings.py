"""Row headings that stand for numbers, such as the rolls of a table."""

import re

from config.readers.cells import Cell

_FAR = 999
"""Beyond any roll or level that a game looks up."""
_NUMBER = r"[+-]?[0-9]{1,3}"
_OR = re.compile(r",?(?:or|and)(?=[-+0-9<>≤≥])|[,/;&]")
_RANGES = [
    re.compile(shape)
    for shape in (
        rf"(?P<least>(?P<most>{_NUMBER}))",
        rf"(?P<least>{_NUMBER})(?:-|to|\.\.)(?P<most>{_NUMBER})",
        rf"(?P<least>{_NUMBER})(?:\+|ormore)",
        rf"(?:>=|≥)(?P<least>{_NUMBER})",
        rf"(?P<most>{_NUMBER})(?:-|orless)",
        rf"(?:<=|≤)(?P<most>{_NUMBER})",
    )
]


class Numbers(Cell[str]):
    """A number, a range or a list of those, of which at least one lies from ``least`` to ``most``.

    It admits only what ``domain.tableside.tables`` can look up, so that no row loads and is then never used.
    """

    def __init__(self, least: int = -_FAR, most: int = _FAR) -> None:
        bounds = f" from {least} to {most}" if most < _FAR else ""
        super().__init__(f"a number{bounds}, a range such as 2-4 or 11+, or a list such as 5/6")
        self.possible = range(least, most + 1)

    def read(self, text: str) -> str | None:
        return text if self.covered(text) else None

    def covered(self, heading: str) -> set[int]:
        """The possible numbers under a heading. One that is partly unreadable covers none."""
        ranges = [_range(part) for part in _OR.split("".join(heading.casefold().split()))]
        return set().union(*ranges).intersection(self.possible) if all(ranges) else set()

    def hidden(self, headings: list[str]) -> list[str]:
        """The headings that no number would reach: a lone number wins over a range, and two ranges cancel."""
        covered = {heading: self.covered(heading) for heading in headings}
        return [
            heading
            for heading, numbers in covered.items()
            if not heading.removeprefix("-").isdigit()
            and numbers <= set().union(*(theirs for other, theirs in covered.items() if other != heading))
        ]


def _range(part: str) -> range:
    for shape in _RANGES:
        if found := shape.fullmatch(part):
            ends = found.groupdict()
            return range(int(ends.get("least", -_FAR)), int(ends.get("most", _FAR)) + 1)
    return range(0)

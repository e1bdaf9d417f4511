"""The data of OCS Korea's intervention option: the Communist supply sources, and where to draw them."""

import re
from typing import Any

from config.games.tableside import Listing, TableSide
from config.readers.cells import Cell, Degrees, Text


class SourceName(Text):
    """A name that can stand in a 'protect' order."""

    def __init__(self) -> None:
        super().__init__(30)
        self.expected = "a place's name of up to 30 letters, digits, spaces, hyphens, dots and apostrophes"

    def read(self, text: str) -> str | None:
        name = super().read(text) or ""
        reserved = name.casefold() in ("none", "intervention-box", "intervention box")
        return name if re.fullmatch(r"\w[\w .'’-]*", name) and not reserved else None


_COLUMNS: dict[str, Cell[Any]] = {"name": SourceName(), "lon": Degrees(123, 132), "lat": Degrees(37, 44)}
LOADER = TableSide([Listing("supply", "name", _COLUMNS, replaces=True)])

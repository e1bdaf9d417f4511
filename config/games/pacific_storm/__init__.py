"""The areas, forces, points, chits and steps of Pacific Storm 2020. `data/` has a folder for each bundled version."""

import re

from config.games.tableside import Grid, Listing, TableSide
from config.readers.cells import Cell, Choice, Degrees, Maybe, Name, Text, Whole, YesNo, plain


class Words(Cell[str]):
    """Words that all have one form, with spaces between them."""

    def __init__(self, pattern: str, expected: str, blank: str | None = "") -> None:
        super().__init__(expected, blank)
        self.pattern = re.compile(pattern)

    def read(self, text: str) -> str | None:
        words = plain(text).casefold().split()
        return " ".join(words) if all(map(self.pattern.fullmatch, words)) else None


def _ids(what: str) -> Cell[str]:
    return Maybe(Words("[a-z0-9-]+", f"{what}, with spaces between them"))


def _factor() -> Cell[str]:
    return Maybe(Words("[0-9]{1,2}", "a figure for each step, such as 4 2"))


_NATIONS = ("PRC", "NK", "RU", "US", "JP", "SK", "VN", "AU", "UK", "IN", "MY", "PH", "SG", "ID", "FR", "BN")
_UNIT: dict[str, Cell[object] | Cell[str] | Cell[int]] = {
    "nation": Choice(_NATIONS),
    "type": Text(12),
    "kind": Choice(["surface", "sub", "air", "ground"]),
    "rating": Maybe(Text(8)),
    "steps": Whole(1, 4, blank=1),
    **{factor: _factor() for factor in ("asw", "surface", "ground", "air")},
    "traits": _ids("traits such as light or nlos"),
    "start": Words("[a-z0-9-]+", "an area's id, or waiting, or absent", blank=None),
    "allowed": _ids("areas' ids"),
}
_AREA: dict[str, Cell[str] | Cell[bool] | Cell[float]] = {
    "name": Name(),
    "kind": Choice(["sea", "land", "coast", "box", "pool"]),
    "nation": Maybe(Choice(_NATIONS)),
    "base": YesNo(),
    "x": Degrees(90, 170),
    "y": Degrees(-15, 55),
    "coasts": _ids("sea areas' ids"),
    "borders": _ids("areas' ids"),
}

LOADER = TableSide(
    lists=[
        Listing("areas", "area", _AREA),
        Listing("units", "unit", _UNIT),
        Listing("option-units", "unit", {"option": Text(), **_UNIT}),
        Listing("points", "item", {"points": Whole(-20, 20)}),
        Listing("chits", "chit", {"name": Name(), "prc": Whole(0, 9), "us": Whole(0, 9)}, replaces=True),
        Listing(
            "steps",
            "step",
            {
                "order": Whole(1, 99),
                "seat": Choice(["PRC", "US"]),
                "kind": Choice(["event", "action"]),
                "event_on": Maybe(Whole(0, 6)),
            },
            replaces=True,
        ),
    ],
    tables=[
        Grid("korea", "Korean War Resolution Table", columns=["result"], cell=Choice(["PRC", "US", "stalemate"])),
    ],
)

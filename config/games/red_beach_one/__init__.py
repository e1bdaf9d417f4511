"""The data of Red Beach One. The errata print no map, counter or table, so all of it is an owner's to supply."""

import re

from marshmallow import Schema, ValidationError, validates_schema

from config.games.tableside import Grid, Listing, TableSide
from config.readers.cells import Cell, Choice, Maybe, Whole, plain
from config.readers.headings import Numbers
from config.readers.merge import RowValues

_BATTALIONS = [f"{number}/{regiment}" for regiment in (2, 6, 8) for number in (1, 2, 3)]
_UNIT_TYPES = ["infantry", "tank", "artillery", "HQ"]
_FIXED_UNITS = {f"HQ-{formation}": "HQ" for formation in (2, 6, 8, *_BATTALIONS)} | {"JT-1": "tank", "JT-2": "tank"}
_FACTORS = Choice(["0", "0.25", "0.5", "1", "1.5", "2", "3", "4", "5", "6", "7", "8", "9", "10"])


class Pattern(Cell[str]):
    """Text of some shape, in any letter case."""

    def __init__(self, shape: str, expected: str) -> None:
        super().__init__(expected)
        self.shape = re.compile(shape, re.IGNORECASE | re.ASCII)

    def read(self, text: str) -> str | None:
        line = " ".join(plain(text).split())
        return line.upper() if self.shape.fullmatch(line) else None


class HexNumber(Pattern):
    def __init__(self) -> None:
        super().__init__(r"(?!00)\d\d(?!00)\d\d", "a hex's number, such as 3215")

    def read(self, text: str) -> str | None:
        """Restore a hex number's leading zero, which a spreadsheet drops from 0915."""
        return super().read(plain(text).zfill(4))


class Hex(Schema):
    hex = HexNumber()
    terrain = Choice(["beach", "clear", "airfield", "cover", "sea"])
    fort = Maybe(Whole(1, 30))

    @validates_schema
    def stands_on_land(self, row: RowValues, **_: object) -> None:
        if row["fort"] and row["terrain"] == "sea":
            raise ValidationError("A fort stands on land. Give the terrain under it.", "terrain")


class Unit(Schema):
    unit = Pattern(r"(?!(air|destroyer|engineer)$|fort-|assault)\w[\w/.-]{0,15}", "one word of up to 16 characters")
    type = Choice(_UNIT_TYPES)
    battalion = Maybe(Choice(_BATTALIONS, "a battalion from 1/2 to 3/8, in a cell formatted as text"))
    strength = Whole(0, 30)
    steps = Maybe(Whole(1, 9))

    @validates_schema
    def is_whole(self, row: RowValues, **_: object) -> None:
        kind = row["type"]
        if _FIXED_UNITS.get(row["unit"], "" if kind == "HQ" else kind) != kind:
            raise ValidationError("HQs are named like HQ-2 and HQ-1/2, and JT-1 and JT-2 are tanks.", "type")
        if kind == "infantry" and not row["battalion"]:
            raise ValidationError("An infantry company needs its battalion, such as 2/8.", "battalion")
        if kind != "HQ" and not row["steps"]:
            raise ValidationError("Every unit but an HQ needs its number of steps.", "steps")


_VALUE_NAME = Pattern(
    r"starting resistance|forts on the map|game turns|air strikes a turn|destroyers a turn|engineer platoons"
    r"|dice for (coastal|engineer-loss|tactical)|line to a (battalion|regimental) HQ"
    r"|modifier for \d+ (November|forts destroyed)",
    "a name as the referee asks for it, such as 'game turns' or 'modifier for 20 November'",
)
_RESULT = Pattern(r"-|[1-6]?D?R?\*?", "steps, then D, R and * in that order, such as 1D or 2R*, or - for no effect")
_ODDS = Pattern(r"(0|[1-9][0-9]{0,2}):1", "odds to 1, such as 2:1, or 0:1 for all that are below even")
_FIRERS = Choice([*_UNIT_TYPES, "japanese-infantry", "japanese-tank"])

LOADER = TableSide(
    lists=[
        Listing("hexes", "hex", Hex),
        Listing("units", "unit", Unit),
        Listing("values", "name", {"name": _VALUE_NAME, "value": Whole(-20, 550)}),
    ],
    tables=[
        Grid(
            "crt",
            "The CRT, with columns 0:1 (below even), 1:1, 2:1 and so on",
            cell=_RESULT,
            row=Numbers(2, 12),
            column=_ODDS,
        ),
        Grid(
            "coastal",
            "The Coastal Defense CRT",
            cell=Pattern(r"-|[1-6]?\*?", "steps, a star, both, or -"),
            row=Numbers(1, 18),
        ),
        Grid("amtrac-loss", "The Am Trac Loss Table", columns=["lost"], cell=Choice(map(str, range(13)))),
        Grid("engineer-loss", "The Engineer Loss Table", columns=["lost"], cell=Choice(map(str, range(13)))),
        Grid(
            "tactical",
            "The Japanese Tactical Table",
            columns=["day", "night"],
            cell=Choice(["none", "assault", "coordinated", "other"]),
        ),
        Grid("fire-value", "The Fire Value Chart", "firer", ["fort", "troops"], _FACTORS, row=_FIRERS),
        Grid("fort-fire", "The forts' multiplier", "resistance", ["multiplier"], _FACTORS),
    ],
)

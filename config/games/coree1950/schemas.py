"""What one row of each CSV file may hold."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from marshmallow import Schema, ValidationError, validates_schema

from config.readers.cells import Choice, Degrees, Name, Whole, YesNo, plain
from config.readers.merge import RowValues

ZONES = range(1, 97)
NATIONS = ("NK", "CH", "SK", "US", "UN")
COLUMNS = range(14)
LONGITUDES = (120, 135)
LATITUDES = (30, 46)
FIGURES = ("strength", "quality", "reduced_strength", "reduced_quality")

_NEW_UNIT = re.compile(rf"({'|'.join(NATIONS)})-([a-z0-9][a-z0-9/-]{{0,15}})", re.IGNORECASE | re.ASCII)
_MADE_BY_THE_RULES = re.compile(r"SK-Intr.*|NK-HQ-I?V", re.IGNORECASE)  # 9.1, 9.4


class Zone(Whole):
    def __init__(self) -> None:
        super().__init__(ZONES[0], ZONES[-1])
        self.expected = f"a zone from {ZONES[0]} to {ZONES[-1]}"


class Figure(Whole):
    """A figure on a counter. An HQ has none, which reads as 0."""

    def __init__(self, most: int) -> None:
        super().__init__(0, most, blank=0)
        self.expected = f"a whole number from 1 to {most}, or an empty cell for an HQ"


class UnitId(Choice):
    """A bundled unit's id in any letter case, or a new id."""

    def __init__(self, bundled: Collection[str]) -> None:
        expected = f"a nation ({', '.join(NATIONS)}), a hyphen and a name without spaces, such as US-24"
        super().__init__(bundled, f"{expected}, but not a counter that the rules make (SK-Intr…, NK-HQ-IV, NK-HQ-V)")

    def read(self, text: str) -> str | None:
        match = _NEW_UNIT.fullmatch(plain(text))
        if not match or _MADE_BY_THE_RULES.fullmatch(match[0]):
            return None
        # Orders ignore letter case, so a new id's first spelling stands for its later ones.
        return self.words.setdefault(match[0].casefold(), f"{match[1].upper()}-{match[2]}")


class ZoneRow(Schema):
    zone = Zone()
    name = Name()
    region = Choice(("north", "south"))
    terrain = Whole(1, 3)
    coast = YesNo()
    landing = YesNo()
    lon = Degrees(*LONGITUDES)
    lat = Degrees(*LATITUDES)

    @validates_schema
    def landings_need_a_coast(self, row: RowValues, **_: Any) -> None:
        if row["landing"] and not row["coast"]:
            raise ValidationError("A zone with no coast allows no landing. Write no here, or yes in coast.", "landing")


class BorderRow(Schema):
    a = Zone()
    b = Zone()
    road = YesNo()

    @validates_schema
    def joins_two_zones(self, row: RowValues, **_: Any) -> None:
        if row["a"] == row["b"]:
            raise ValidationError(f"Zone {row['a']} cannot border itself; expected another zone.", "b")


class _UnitRow(Schema):
    type = Choice(("infantry", "mechanised", "armour", "marines", "paras", "hq"))
    size = Choice(("battalion", "regiment", "brigade", "division", "corps"), blank="")
    strength = Figure(99)
    quality = Figure(6)
    reduced_strength = Figure(99)
    reduced_quality = Figure(6)
    armour = YesNo()
    flags = Whole(0, 2)

    bundled: Mapping[str, str]

    @validates_schema
    def fits_its_type(self, row: RowValues, **_: Any) -> None:
        unit, is_hq = row["unit"], row["type"] == "hq"
        if unit in self.bundled and is_hq != (self.bundled[unit] == "hq"):
            was = "a combat unit" if is_hq else "an HQ"
            raise ValidationError(f"The rules use {unit} as {was}; expected {self.bundled[unit]}.", "type")
        if faults := _hq_faults(row) if is_hq else _combat_unit_faults(row):
            raise ValidationError(faults)

    @validates_schema
    def can_enter_play(self, row: RowValues, **_: Any) -> None:
        if row["unit"] not in self.bundled and not row["flags"]:
            message = f"{row['unit']} is in no set-up, so it must be a reinforcement; expected 1 or 2."
            raise ValidationError(message + UnitId(self.bundled).hint(row["unit"]), "flags")


def _hq_faults(row: RowValues) -> dict[str, list[str]]:
    faults = {column: ["An HQ has none; expected an empty cell."] for column in ("size", *FIGURES) if row[column]}
    return faults | ({"armour": ["An HQ gives no armour bonus; expected no."]} if row["armour"] else {})


def _combat_unit_faults(row: RowValues) -> dict[str, list[str]]:
    faults = {column: ["A combat unit needs a figure of 1 or more."] for column in FIGURES if not row[column]}
    if not row["size"]:
        faults["size"] = ["A combat unit needs a size: battalion, regiment, brigade, division or corps."]
    if 0 < row["strength"] < row["reduced_strength"]:
        faults["reduced_strength"] = [f"Found more than the full strength; expected {row['strength']} or less."]
    return faults


CrtRow = Schema.from_dict({"die": Whole(1, 6)} | {str(n): Choice(("CA", "EC", "EN", "RE", "DE")) for n in COLUMNS})


class _EventRow(Schema):
    roll = Whole(2, 12)
    name = Name()
    attack = Whole(-3, 3, blank=0)
    defence = Whole(-3, 3, blank=0)
    seat = Choice(("NO", "SU"), "NO, SU or an empty cell", blank="")
    op = Whole(-3, 3, blank=0)

    @validates_schema
    def shifts_affect_someone(self, row: RowValues, **_: Any) -> None:
        if (row["attack"] or row["defence"]) and not row["affects"]:
            raise ValidationError("A column shift needs someone to affect: a nation, a unit or all.", "affects")

    @validates_schema
    def support_goes_to_a_seat(self, row: RowValues, **_: Any) -> None:
        if row["op"] and not row["seat"]:
            raise ValidationError("A change of OP needs a seat: NO or SU.", "seat")


class IntrinsicRow(Schema):
    zone = Zone()
    strength = Whole(2, 3)  # 1.2

    @validates_schema
    def stands_where_the_set_up_says(self, row: RowValues, **_: Any) -> None:
        if row["zone"] not in (58, 60, 63, 67, 72, 80):  # 10.1
            raise ValidationError(f"Found {row['zone']}; the set-up (10.1) has 58, 60, 63, 67, 72 and 80.", "zone")


class PerimeterRow(Schema):
    zone = Zone()


def unit_row(types: Mapping[str, str]) -> Schema:
    """`types` gives the type of each bundled unit."""

    class UnitRow(_UnitRow):
        unit = UnitId(types)
        bundled = types

    return UnitRow()


def event_row(units: Collection[str]) -> Schema:
    expected = f"a nation ({', '.join(NATIONS)}), a unit of units.csv, all or an empty cell"
    return _EventRow.from_dict({"affects": Choice((*NATIONS, "all", *units), expected, blank="")})()


def incomplete_row(units: Collection[str]) -> Schema:
    return Schema.from_dict({"unit": Choice(units, "a US or UN combat unit of units.csv (6.1.1)")})()

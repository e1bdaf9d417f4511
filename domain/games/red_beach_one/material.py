"""What an owner's files give, under the same names by which the referee would otherwise ask for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domain.games.red_beach_one.state import Unit
from domain.games.red_beach_one.terms import FORT, HQ, INFANTRY, JAPANESE_TANKS, fort_at, terrain_key


@dataclass(frozen=True)
class Material:
    values: Mapping[str, tuple[str, str]]
    """By the name in lower case: the value, and what its source is called."""
    terrain: Mapping[str, str]
    roster: Mapping[str, Unit]

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> "Material":
        values = {name: (row["value"], f"values {name} value") for name, row in data.get("values", {}).items()}
        terrain, roster = {}, {}
        for number, row in sorted(data.get("hexes", {}).items()):
            terrain[number] = row["terrain"] + FORT * bool(row["fort"])
            values[terrain_key(number)] = terrain[number], f"hexes {number} terrain"
            if row["fort"]:
                values[f"strength of {fort_at(number)}"] = row["fort"], f"hexes {number} fort"
        for name, row in sorted(data.get("units", {}).items()):
            if row["type"] == HQ or name in JAPANESE_TANKS:
                figures = (figure for figure in ("strength", "steps") if row[figure] is not None)
                values |= {f"{figure} of {name}": (row[figure], f"units {name} {figure}") for figure in figures}
            else:
                battalion = row["battalion"] if row["type"] == INFANTRY else ""
                roster[name] = Unit(row["type"], battalion, row["strength"], row["steps"])
        if forts := sum(ground.endswith(FORT) for ground in terrain.values()):
            values = {"forts on the map": (forts, "hexes forts")} | values
        return cls({name.casefold(): (str(value), cell) for name, (value, cell) in values.items()}, terrain, roster)

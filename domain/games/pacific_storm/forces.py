"""The areas, nations and units, read from the pinned data."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from domain.errors import UnusableInput, did_you_mean
from domain.games.pacific_storm.actions import Scenario
from domain.games.pacific_storm.scenario import Nation, Place, Unit
from domain.games.pacific_storm.terms import (
    AT_WAR,
    INDIAN_GATES,
    MAINLAND,
    NEUTRAL,
    PHILIPPINES,
    PRC,
    US,
    US_BASES,
    WAITING,
)

Data = Mapping[str, Any]
ABSENT = "absent"
"""The start by which an owner's file leaves a unit out."""
AMPHIBIOUS_ROOM = 3


def source(data: Data, name: str) -> Any:
    return data["sources"].get(name, "reconstructed")


def rows(data: Data, listing: str) -> list[tuple[str, Any]]:
    """Sorted, because the log keeps the data with its keys sorted, and a replay must see the same order as play did."""
    return sorted(data[listing].items())


def _words(cell: str | None) -> list[str]:
    return (cell or "").split()


def places(data: Data) -> dict[str, Place]:
    found = {
        name: Place(
            name,
            row["name"],
            row["kind"],
            (row["x"], row["y"]),
            row["nation"] or "",
            row["base"],
            tuple(_words(row["coasts"])),
        )
        for name, row in rows(data, "areas")
    }
    for name, row in rows(data, "areas"):
        _check_areas(f"areas.csv, {name}", [*_words(row["coasts"]), *_words(row["borders"])], found)
        for other in _words(row["borders"]):
            found[name].borders.add(other)
            found[other].borders.add(name)
    return found


def nations() -> dict[str, Nation]:
    allied = (US, "JP")
    return {
        nation.id: nation
        for nation in (
            Nation(PRC, "China", PRC, AT_WAR, 4, (PRC,)),
            Nation("RU", "Russia", PRC, AT_WAR, 1, ("RU",)),
            Nation("NK", "North Korea", PRC, NEUTRAL, provoked=False),
            Nation(US, "the United States", US, AT_WAR, 4, (US,)),
            Nation("JP", "Japan", US, AT_WAR, 1, ("JP",)),
            Nation("VN", "Vietnam", US, AT_WAR, 0, (US,)),
            Nation("AU", "Australia", US, AT_WAR, 0, allied),
            Nation("SK", "South Korea", US, NEUTRAL, 0, (US,), provoked=False),
            Nation("UK", "Britain", US, NEUTRAL, 0, allied),
            Nation("IN", "India", US, NEUTRAL),
            Nation("MY", "Malaysia", US, NEUTRAL),
            Nation("PH", "the Philippines", US, NEUTRAL, 0, (US,)),
            Nation("SG", "Singapore", US, NEUTRAL),
            Nation("ID", "Indonesia", US, NEUTRAL),
        )
    }


def units(data: Data, taken: Iterable[str]) -> dict[str, Unit]:
    listed = [("units", name, row) for name, row in rows(data, "units")]
    listed += [("option-units", name, row) for name, row in rows(data, "option-units") if row["option"] in taken]
    return {
        name: Unit(
            name,
            row["nation"],
            row["type"].upper(),
            row["kind"],
            row["start"],
            tuple(_words(row["allowed"])),
            row["steps"],
            row["rating"] or "",
            {key: tuple(map(int, _words(row[key]))) for key in ("asw", "surface", "ground", "air") if row[key]},
            set(_words(row["traits"])),
            AMPHIBIOUS_ROOM if "amphibious" in _words(row["traits"]) or row["type"] == "MARCORPS" else 1,
            source=source(data, f"{listing} {name} type"),
        )
        for listing, name, row in listed
        if row["start"] != ABSENT
    }


def check_names(data: Data) -> None:
    """A slip in an owner's file must not pass in silence."""
    for name, row in rows(data, "units"):
        _check_areas(f"units.csv, {name}", _words(row["allowed"]), [*data["areas"], "mainland", "seas", "china-seas"])
    _check_areas("points.csv", data["points"], [*data["areas"], "taiwan-lost", "korea-won", "korea-lost", "carrier"])


def china_seas(scenario: Scenario) -> tuple[str, ...]:
    return scenario.seas_by(*MAINLAND, "taiwan")


def expand_groups(scenario: Scenario) -> None:
    groups = {"mainland": MAINLAND, "seas": scenario.areas("sea"), "china-seas": china_seas(scenario)}
    for unit in scenario.units.values():
        unit.allowed = tuple(area for word in unit.allowed for area in groups.get(word, [word]))


def plan_arrivals(scenario: Scenario) -> None:
    """Where each unit that waits for its nation's entry may then be placed."""
    for unit in scenario.select(start=WAITING):
        if nation := scenario.nations.get(unit.nation):
            nation.arrivals[unit.id] = {
                "MY": scenario.seas_by("malaya"),
                "PH": scenario.seas_by(*PHILIPPINES) if unit.naval else PHILIPPINES,
                "ID": ("sumatra", "borneo", "celebes"),
                "IN": INDIAN_GATES,
                "UK": (US_BASES, "guam"),
            }.get(nation.id, unit.allowed)
            if not nation.arrivals[unit.id]:
                del nation.arrivals[unit.id]


def check(scenario: Scenario) -> None:
    """An owner's files may name what this game, with its options, does not have."""
    for unit in scenario.units.values():
        if not re.fullmatch("[A-Z0-9-]+", unit.id):
            raise UnusableInput(f"units.csv: write '{unit.id}' with capitals, digits and hyphens, like SG-SAG-2.")
        if unit.nation not in scenario.nations:
            raise UnusableInput(f"units.csv, {unit.id}: the nation {unit.nation} is not in this game.")
        _check_areas(f"units.csv, {unit.id}", [unit.start], [*scenario.places, WAITING])
        unit.allowed = tuple(area for area in unit.allowed if area in scenario.places)
    if {step.seat for step in scenario.steps if step.kind == "action"} != {PRC, US}:
        raise UnusableInput("steps.csv needs an action step for PRC and one for US.")


def _check_areas(where: str, named: Iterable[str], known: Iterable[str]) -> None:
    for area in named:
        if area not in known:
            raise UnusableInput(f"{where}: there is no area '{area}'. {did_you_mean(area, known)}".strip())

"""The map, the counters and the tables, as a game pinned them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.games.coree1950.terms import (
    CADRE,
    FRONTIER,
    FULL,
    NORTH_ZONE,
    REDUCED,
    SEAT_OF_NATION,
    SEATS,
    SECOND_NAMES,
)
from domain.rulings import Source

CADRE_FACE = (8, 3)  # 2.1
INTRINSIC_STRENGTHS, INTRINSIC_QUALITY = (2, 3), 2  # 9.1


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    region: str
    terrain: int
    coast: bool
    landing: bool
    lon: float
    lat: float


@dataclass(frozen=True, slots=True)
class Unit:
    """A counter: a combat unit, an intrinsic unit or an HQ."""

    nation: str
    seat: str
    type: str
    size: str
    faces: Sequence[tuple[int, int]]
    """Strength and quality, by losses taken. One more loss than this has faces eliminates the unit (8.4)."""
    armour: bool = False
    flags: int = 0

    @property
    def is_hq(self) -> bool:
        return self.type == "hq"

    @property
    def is_intrinsic(self) -> bool:
        return self.type == "intrinsic"


@dataclass(frozen=True, slots=True)
class TurnEvent:
    """A row of the event table (5.2)."""

    name: str
    affects: str
    attack: int
    defence: int
    seat: str
    op: int


class Data:
    """Everything is kept in a fixed order, so no ruling depends on how the pinned values were stored."""

    def __init__(self, pinned: Mapping[str, Any]) -> None:
        self.zones = {zone: Zone(**pinned["zones"][zone]) for zone in sorted(pinned["zones"], key=int)}
        self.outlines: Mapping[str, Sequence[Sequence[Sequence[float]]]] = pinned["outlines"]
        self.neighbours = self._links(pinned["borders"])
        self.neighbours[NORTH_ZONE] = FRONTIER
        self.roads = self._links([border for border in pinned["borders"] if border["road"]])
        self.roads[NORTH_ZONE] = ()
        self.perimeter = frozenset(pinned["perimeter"])
        self.units = dict(sorted(_units(pinned).items()))
        self.rosters = {
            (seat, hq): [name for name, unit in self.units.items() if (unit.seat, unit.is_hq) == (seat, hq)]
            for seat in SEATS
            for hq in (False, True)
        }
        self.incomplete = frozenset(pinned["incomplete"])
        self.crt: Sequence[Sequence[str]] = pinned["crt"]
        self.events = {int(roll): TurnEvent(**row) for roll, row in pinned["events"].items()}
        self.supplied = frozenset(pinned.get("supplied", ()))
        self._sources: Mapping[str, Source] = pinned["sources"]

    def _links(self, borders: Sequence[Mapping[str, Any]]) -> dict[str, tuple[str, ...]]:
        links: dict[str, list[str]] = {zone: [] for zone in self.zones}
        for border in borders:
            links[border["a"]].append(border["b"])
            links[border["b"]].append(border["a"])
        return {zone: tuple(sorted(others, key=int)) for zone, others in links.items()}

    def source(self, value: str) -> Source:
        return self._sources.get(value, "reconstructed")

    @property
    def owned(self) -> list[str]:
        """The names of the values that an owner gave."""
        return [name for name, source in self._sources.items() if source == "owner"]

    def region(self, place: str) -> str | None:
        return self.zones[place].region if place in self.zones else None

    def place(self, place: str) -> str:
        """A zone in words, such as ``Seoul (57)``."""
        if place in self.zones:
            return f"{self.zones[place].name} ({place})"
        return {NORTH_ZONE: "the North Zone", "afloat": "the amphibious box"}.get(place, f"the {place} box")

    def face_key(self, unit: str, face: int, figure: str) -> str | None:
        """The name under which a strength or quality has its source; ``None`` if the rules themselves give it."""
        if self.units[unit].is_intrinsic:
            return f"intrinsic {unit.removeprefix('SK-Intr')}" if figure == "strength" else None
        return {FULL: f"unit {unit} {figure}", REDUCED: f"unit {unit} reduced_{figure}", CADRE: None}[face]


def _units(pinned: Mapping[str, Any]) -> dict[str, Unit]:
    units = {name: _unit(name, row) for name, row in pinned["units"].items()}
    for first, second in SECOND_NAMES.items():
        units[second] = replace(units[first], flags=0)
    for zone, strength in pinned["intrinsic"].items():
        units[f"SK-Intr{zone}"] = Unit("SK", "SU", "intrinsic", "", [(strength, INTRINSIC_QUALITY)])
    return units


def _unit(name: str, row: Mapping[str, Any]) -> Unit:
    nation = name[:2]
    faces = [(row["strength"], row["quality"])]
    if row["type"] != "hq":
        faces.append((row["reduced_strength"], row["reduced_quality"]))
    if nation == "CH" and row["size"] == "corps":
        faces.append(CADRE_FACE)
    return Unit(nation, SEAT_OF_NATION[nation], row["type"], row["size"], faces, row["armour"], row["flags"])

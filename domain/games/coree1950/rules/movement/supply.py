"""7.2: lines of communication and isolation."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from domain.games.coree1950.data import Data
from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.rules.movement.paths import spread
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import HQ_X, NORTH_ZONE, PUSAN, SU, SUPPLY_SOURCES, enemy_of

EIGHTH_ARMY = "8th Army"
RANGE, RANGE_BY_ROAD = 2, 3
GUESTS = {"US": ("SK", 1), "CH": ("NK", 2)}
"""For an HQ's nation: whose units may borrow its line, and how many."""

Reach = Mapping[str, tuple[str, ...]]
"""A shortest path to each zone."""


class Line(NamedTuple):
    """From a piece, by way of ``hq``, to a supply source or the sea.

    No HQ is needed in the North Zone, or by a side that a typed position calls ``supplied``.
    """

    hq: str | None
    path: tuple[str, ...]
    readings: tuple[str, ...] = ()


def line_of(s: Situation, piece: str) -> Line | None:
    return s.worked_out(_lines, s.unit(piece).seat).get(piece)


def unopposed_line(s: Situation, piece: str) -> Line | None:
    """The line that the piece would have if the enemy cut nothing."""
    return s.worked_out(_unopposed, s.unit(piece).seat).get(piece)


def is_isolated(s: Situation, piece: str) -> bool:
    return s.state.at[piece] in s.data.neighbours and line_of(s, piece) is None


def judge_isolation(s: Situation, piece: str, grounds: Grounds) -> bool:
    """``is_isolated``, giving the ruling the line that holds, or else the enemy units that cut it."""
    seat = s.unit(piece).seat
    if line := line_of(s, piece):
        if seat in s.data.supplied:
            grounds.cite(f"supplied {seat}")
        elif any(s.controls(enemy_of(seat), zone) for zone in line.path):
            grounds.reading("line-cut")
        for reading in line.readings:
            grounds.reading(reading)
        grounds.cite_route(line.path)
        if line.hq == HQ_X and line.path[-1] not in SUPPLY_SOURCES[SU]:
            grounds.cite(f"zone {line.path[-1]} coast")
        hq = [line.hq] if line.hq and line.hq not in (piece, EIGHTH_ARMY) else []
        grounds.given("isolated", False, "7.2", [piece, *hq], line.path)
        return False
    if not is_isolated(s, piece):
        return False
    unopposed = unopposed_line(s, piece)
    path = unopposed.path if unopposed else (s.state.at[piece],)
    cutters = [unit for zone in path for unit in s.units_in(zone, enemy_of(seat))]
    for reading in _readings_against(s, piece):
        grounds.reading(reading)
    grounds.cite_route(path)
    grounds.given("isolated", True, "7.2", [piece, *cutters], path)
    return True


def _readings_against(s: Situation, piece: str) -> Iterator[str]:
    """The readings under which an isolated piece might otherwise have had a line."""
    unit, zone = s.unit(piece), s.state.at[piece]
    network = _Network(s.worked_out(field_of, unit.seat))
    if s.readings["line-cut"] == "control" or unopposed_line(s, piece):
        yield "line-cut"
    if s.readings["road-access"] == "roadless-only":
        yield "road-access"
    if any(zone in reach and _guests_of(hq)[0] == unit.nation for hq, reach in network.reach.items()):
        yield "borrowed-line"
    if unit.seat == SU and s.state.us_hq_entered and zone in within_range(s.data, PUSAN, (), RANGE, RANGE_BY_ROAD):
        yield "eighth-army"
    if unit.is_intrinsic:
        yield "intrinsic-role"


def within_range(data: Data, zone: str, cut: Collection[str], plain: int, by_road: int) -> Reach:
    in_the_way = _in_range(data, zone, frozenset(), plain, by_road).keys() & cut
    return _in_range(data, zone, frozenset(in_the_way), plain, by_road)


@lru_cache(maxsize=1024)
def _in_range(data: Data, zone: str, cut: frozenset[str], plain: int, by_road: int) -> Reach:
    """Remembered, as is ``_by_road``, since a move changes few of the lines that are traced after it."""
    return spread([zone], data.roads, reach=by_road, barred=cut) | spread(
        [zone], data.neighbours, reach=plain, barred=cut
    )


@lru_cache(maxsize=128)
def _by_road(data: Data, starts: tuple[str, ...], cut: frozenset[str]) -> Reach:
    return spread(starts, data.roads, barred=cut)


def cut_zones(s: Situation, seat: str) -> Collection[str]:
    enemy = enemy_of(seat)
    if s.readings["line-cut"] == "control":
        return {zone for zone, master in s.state.control.items() if master == enemy}
    return s.stacks(enemy).keys()


def sources(s: Situation, seat: str) -> list[str]:
    return [zone for zone in SUPPLY_SOURCES[seat] if s.controls(seat, zone)]


class Field(NamedTuple):
    """All that one seat's lines depend on."""

    data: Data
    seat: str
    units: tuple[tuple[str, str, int], ...]
    """Each combat unit's name, zone and strength."""
    hqs: tuple[tuple[str, str], ...]
    sources: tuple[str, ...]
    cut: frozenset[str]
    seaborne: frozenset[str]
    eighth_army: bool
    """Pusan serves as an HQ."""
    road_access: str

    def pieces(self) -> dict[str, str]:
        """Where each HQ and unit is."""
        return dict(self.hqs) | {unit: zone for unit, zone, _ in self.units}

    def unopposed(self) -> "Field":
        return self._replace(cut=frozenset())


def field_of(s: Situation, seat: str) -> Field:
    return Field(
        s.data,
        seat,
        tuple((unit, zone, s.strength(unit)) for zone, stack in s.stacks(seat).items() for unit in stack),
        tuple(s.hqs(seat).items()),
        tuple(sources(s, seat)),
        frozenset(cut_zones(s, seat)),
        frozenset(s.state.seaborne),
        seat == SU and not s.state.us_hq_entered and s.controls(SU, PUSAN),
        s.readings["road-access"],
    )


@lru_cache(maxsize=256)
def lines_in(field: Field) -> Mapping[str, Line]:
    """By piece, for those that have one. Tracing is slow and most facts change no line, so the latest are kept."""
    if field.seat in field.data.supplied:
        return {piece: Line(None, (zone,)) for piece, zone in field.pieces().items()}
    return _Network(field).lines()


def _lines(s: Situation, seat: str) -> Mapping[str, Line]:
    return lines_in(s.worked_out(field_of, seat))


def _unopposed(s: Situation, seat: str) -> Mapping[str, Line]:
    return lines_in(s.worked_out(field_of, seat).unopposed())


class _Network:
    """One seat's HQs that are in supply, and the zones that each reaches."""

    def __init__(self, field: Field) -> None:
        self.field, self.data = field, field.data
        self.at = {unit: zone for unit, zone, _ in field.units}
        self.roads = _by_road(field.data, field.sources, field.cut)
        hqs = dict(field.hqs) | ({EIGHTH_ARMY: PUSAN} if field.eighth_army else {})
        self.rear = {hq: line for hq, zone in hqs.items() if (line := self._to_source(hq, zone))}
        self.reach = {hq: within_range(self.data, hqs[hq], field.cut, RANGE, RANGE_BY_ROAD) for hq in self.rear}
        self.serving: dict[str, list[str]] = {}
        """Those HQs, by nation."""
        for hq in self.rear:
            self.serving.setdefault(_nation_of(hq), []).append(hq)

    def _to_source(self, hq: str, zone: str) -> Line | None:
        data = self.data
        if zone == NORTH_ZONE:
            return Line(hq, (zone,), ("north-zone",))
        if zone in self.roads:
            return Line(hq, self.roads[zone][::-1])
        if not data.roads[zone] or self.field.road_access == "any-zone":
            for beside in data.neighbours[zone]:
                if beside in self.roads:
                    return Line(hq, (zone, *self.roads[beside][::-1]), ("road-access",) if data.roads[zone] else ())
        return Line(hq, (zone,)) if hq == HQ_X and data.zones[zone].coast else None  # 9.5

    def lines(self) -> dict[str, Line]:
        lines = self.rear | {unit: line for unit, zone in self.at.items() if (line := self._own_line(unit, zone))}
        guests: dict[str, list[str]] = {hq: [] for hq in self.rear}
        for _, unit in sorted((-strength, unit) for unit, _, strength in self.field.units if unit not in lines):
            self._lodge(unit, guests, set())
        return lines | {unit: self._line(unit, hq, "borrowed-line") for hq in guests for unit in guests[hq]}

    def _own_line(self, unit: str, zone: str) -> Line | None:
        if zone == NORTH_ZONE:
            return Line(None, (zone,), ("north-zone",))
        nation = self.data.units[unit].nation
        for hq in self.serving.get("US" if nation == "UN" else nation, ()):
            if zone in self.reach[hq]:
                return self._line(unit, hq)
        if unit in self.field.seaborne and zone in self.reach.get(HQ_X, ()):
            return self._line(unit, HQ_X, "hq-x-supply")
        return None

    def _lodge(self, unit: str, guests: dict[str, list[str]], tried: set[str]) -> bool:
        """Find the unit a place at an ally's HQ, moving an earlier guest to another HQ if that makes room."""
        for hq, lodged in guests.items():
            nation, places = _guests_of(hq)
            if hq in tried or nation != self.data.units[unit].nation or self.at[unit] not in self.reach[hq]:
                continue
            tried.add(hq)
            if len(lodged) == places and (moved := next((g for g in lodged if self._lodge(g, guests, tried)), None)):
                lodged.remove(moved)
            if len(lodged) < places:
                lodged.append(unit)
                return True
        return False

    def _line(self, unit: str, hq: str, *readings: str) -> Line:
        rear = self.rear[hq]
        return Line(hq, self.reach[hq][self.at[unit]][::-1] + rear.path[1:], readings + rear.readings)


def _guests_of(hq: str) -> tuple[str, int]:
    return GUESTS.get(_nation_of(hq), ("", 0))


def _nation_of(hq: str) -> str:
    return "US" if hq == EIGHTH_ARMY else hq[:2]

"""7.2: lines of communication and isolation."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from domain.games.coree1950.grounds import Grounds
from domain.games.coree1950.rules.movement.paths import Paths, spread
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import HQ_X, NORTH_ZONE, PUSAN, SU, SUPPLY_SOURCES, enemy_of

EIGHTH_ARMY = "8th Army"
RANGE, RANGE_BY_ROAD = 2, 3
GUESTS = {"US": ("SK", 1), "CH": ("NK", 2)}
"""For an HQ's nation: whose units may borrow its line, and how many."""


@dataclass(frozen=True, slots=True)
class Line:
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
    network = s.worked_out(_network, unit.seat)
    if s.readings["line-cut"] == "control" or unopposed_line(s, piece):
        yield "line-cut"
    if s.readings["road-access"] == "roadless-only":
        yield "road-access"
    if any(zone in reach and _guests_of(hq)[0] == unit.nation for hq, reach in network.reach.items()):
        yield "borrowed-line"
    if unit.seat == SU and s.state.us_hq_entered and zone in within_range(s, PUSAN, (), RANGE, RANGE_BY_ROAD):
        yield "eighth-army"
    if unit.is_intrinsic:
        yield "intrinsic-role"


def within_range(s: Situation, zone: str, cut: Collection[str], plain: int, by_road: int) -> Paths:
    return spread([zone], s.data.roads, reach=by_road, barred=cut) | spread(
        [zone], s.data.neighbours, reach=plain, barred=cut
    )


def cut_zones(s: Situation, seat: str) -> Collection[str]:
    enemy = enemy_of(seat)
    if s.readings["line-cut"] == "control":
        return {zone for zone, master in s.state.control.items() if master == enemy}
    return s.stacks(enemy).keys()


def sources(s: Situation, seat: str) -> list[str]:
    return [zone for zone in SUPPLY_SOURCES[seat] if s.controls(seat, zone)]


def _lines(s: Situation, seat: str) -> dict[str, Line]:
    if seat in s.data.supplied:
        fielded = {unit: zone for zone, stack in s.stacks(seat).items() for unit in stack} | dict(s.hqs(seat))
        return {piece: Line(None, (zone,)) for piece, zone in fielded.items()}
    return s.worked_out(_network, seat).lines()


def _unopposed(s: Situation, seat: str) -> dict[str, Line]:
    return _Network(s, seat, cut=()).lines()


def _network(s: Situation, seat: str) -> "_Network":
    return _Network(s, seat, cut_zones(s, seat))


class _Network:
    """One seat's HQs that are in supply, and the zones that each reaches."""

    def __init__(self, s: Situation, seat: str, cut: Collection[str]) -> None:
        self.s, self.seat = s, seat
        self.roads = spread(sources(s, seat), s.data.roads, barred=cut)
        hqs = dict(s.hqs(seat))
        if seat == SU and not s.state.us_hq_entered and s.controls(SU, PUSAN):
            hqs[EIGHTH_ARMY] = PUSAN
        self.rear = {hq: line for hq, zone in hqs.items() if (line := self._to_source(hq, zone))}
        self.reach = {hq: within_range(s, hqs[hq], cut, RANGE, RANGE_BY_ROAD) for hq in self.rear}

    def _to_source(self, hq: str, zone: str) -> Line | None:
        data = self.s.data
        if zone == NORTH_ZONE:
            return Line(hq, (zone,), ("north-zone",))
        if zone in self.roads:
            return Line(hq, self.roads[zone][::-1])
        if not data.roads[zone] or self.s.readings["road-access"] == "any-zone":
            for beside in data.neighbours[zone]:
                if beside in self.roads:
                    return Line(hq, (zone, *self.roads[beside][::-1]), ("road-access",) if data.roads[zone] else ())
        return Line(hq, (zone,)) if hq == HQ_X and data.zones[zone].coast else None  # 9.5

    def lines(self) -> dict[str, Line]:
        lines = dict(self.rear)
        units = [unit for stack in self.s.stacks(self.seat).values() for unit in stack]
        for unit in units:
            if line := self._own_line(unit):
                lines[unit] = line
        guests: dict[str, list[str]] = {hq: [] for hq in self.rear}
        for unit in sorted(set(units) - set(lines), key=lambda unit: (-self.s.strength(unit), unit)):
            self._lodge(unit, guests, set())
        return lines | {unit: self._line(unit, hq, "borrowed-line") for hq in guests for unit in guests[hq]}

    def _own_line(self, unit: str) -> Line | None:
        zone, nation = self.s.state.at[unit], self.s.unit(unit).nation
        if zone == NORTH_ZONE:
            return Line(None, (zone,), ("north-zone",))
        for hq, reach in self.reach.items():
            if zone in reach and _nation_of(hq) == ("US" if nation == "UN" else nation):
                return self._line(unit, hq)
        if unit in self.s.state.seaborne and zone in self.reach.get(HQ_X, ()):
            return self._line(unit, HQ_X, "hq-x-supply")
        return None

    def _lodge(self, unit: str, guests: dict[str, list[str]], tried: set[str]) -> bool:
        """Find the unit a place at an ally's HQ, moving an earlier guest to another HQ if that makes room."""
        for hq, lodged in guests.items():
            nation, places = _guests_of(hq)
            if hq in tried or nation != self.s.unit(unit).nation or self.s.state.at[unit] not in self.reach[hq]:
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
        return Line(hq, self.reach[hq][self.s.state.at[unit]][::-1] + rear.path[1:], readings + rear.readings)


def _guests_of(hq: str) -> tuple[str, int]:
    return GUESTS.get(_nation_of(hq), ("", 0))


def _nation_of(hq: str) -> str:
    return "US" if hq == EIGHTH_ARMY else hq[:2]

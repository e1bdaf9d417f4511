"""How one side reads the board: what it wants, what it fears, and what each zone is worth to a piece."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from math import log

from domain.games.coree1950.rules.administrative.air import air_shift
from domain.games.coree1950.rules.movement.paths import spread
from domain.games.coree1950.rules.movement.supply import cut_zones, line_of, sources
from domain.games.coree1950.rules.movement.zoc import enemy_zoc
from domain.games.coree1950.situation import Situation
from domain.games.coree1950.terms import (
    BORDER_TOWNS,
    HQ_X,
    NO,
    NORTH_ZONE,
    PUSAN,
    PYONGYANG,
    SEOUL,
    SU,
    TAEGU,
    WONSAN,
    enemy_of,
    turns_since,
)
from workers.bots.coree1950.atlas import atlas_of

HOMELAND = {SU: (PUSAN, TAEGU, SEOUL, WONSAN, PYONGYANG), NO: (PYONGYANG, *BORDER_TOWNS, WONSAN, SEOUL, TAEGU)}
"""The places that each side defends while it holds them."""
GOALS = {SU: ((PUSAN, TAEGU, SEOUL), (PYONGYANG, WONSAN), BORDER_TOWNS), NO: ((PYONGYANG, SEOUL), (TAEGU, PUSAN))}
"""What each side is after, stage by stage."""
WORTH = {PUSAN: 3.0, TAEGU: 2.0, SEOUL: 2.0, PYONGYANG: 2.0, WONSAN: 1.0} | dict.fromkeys(BORDER_TOWNS, 1.2)
EVEN_COLUMN = 5.5
"""About where an attack starts to pay."""


def column_for(attack: float, defence: float) -> float:
    """A smooth stand-in for the table's base columns, going on upwards to the overrun."""
    return min(3.6 + 5.2 * log(max(attack, 0.1) / max(defence, 0.5)), 13)


class Outlook:
    def __init__(self, s: Situation, seat: str) -> None:
        self.s, self.seat, self.atlas = s, seat, atlas_of(s.data)
        self._power, self._danger, self._wards = cache(self._unit_power), cache(self._danger_in), cache(self._wards_of)
        self.own = {zone: self.power(units) for zone, units in s.stacks(seat).items()}
        self.enemy = {zone: self.power(units) for zone, units in s.stacks(enemy_of(seat)).items() if zone != NORTH_ZONE}
        self.zoc = enemy_zoc(s, seat)

    def power(self, units: Iterable[str]) -> float:
        """Strength, with quality and armour counted as the strength that would give the same columns."""
        return sum(map(self._power, units))

    def _unit_power(self, unit: str) -> float:
        return self.s.strength(unit) * 1.2 ** (self.s.quality(unit) - 3) + 2 * self.s.unit(unit).armour

    @cached_property
    def boldness(self) -> float:
        """From 0, hold on, to 1, attack. The North knows that time is against it, so its summer is all attack."""
        if self.seat == NO and turns_since("S1", self.s.state.turn.name) < 0:
            return 1.0
        enemy = sum(self.enemy.values()) + self.power(self.s.units_in(NORTH_ZONE, enemy_of(self.seat)))
        ratio = sum(self.own.values()) / max(enemy, 1) * (1.25 if self.seat == SU else 1)
        return min(max((ratio - 0.9) / 0.5, 0), 1)

    @cached_property
    def goals(self) -> list[str]:
        stages = ([zone for zone in stage if not self.s.controls(self.seat, zone)] for stage in GOALS[self.seat])
        return next(filter(None, stages), list(self.enemy) or [SEOUL])

    @cached_property
    def pull(self) -> dict[str, float]:
        """The draw of the nearest goal. One that already has enough troops near it counts as further off."""
        fields = []
        for goal in self.goals:
            march = self.atlas.march[goal]
            spare = sum(power for zone, power in self.own.items() if march[zone] < 3) - 3 * self.enemy.get(goal, 0)
            fields.append((march, min(max(spare - 25, 0) / 6, 8)))
        keenness = 0.04 + 0.5 * self.boldness
        return {zone: -keenness * min(march[zone] + extra for march, extra in fields) for zone in self.atlas.march}

    @cached_property
    def lanes(self) -> dict[str, dict[str, float]]:
        """For each zone, the enemy stacks whose way it bars, and how well."""
        prizes = [zone for zone in HOMELAND[self.seat] if self.s.controls(self.seat, zone)] or HOMELAND[self.seat][:1]
        lanes: dict[str, dict[str, float]] = defaultdict(dict)
        for stack in self.enemy:
            for zone, fit in self.atlas.lane(stack, min(prizes, key=self.atlas.march[stack].__getitem__)).items():
                lanes[zone][stack] = fit
        return lanes

    @cached_property
    def barred(self) -> dict[str, float]:
        """The strength that already stands in each enemy stack's way."""
        barred: dict[str, float] = defaultdict(float)
        for zone, power in self.own.items():
            for stack, fit in self.lanes[zone].items():
                barred[stack] += power * fit
        return barred

    @cached_property
    def threatened(self) -> set[str]:
        """The zones that the enemy could enter or attack in his next round."""
        s, stopped = self.s, enemy_zoc(self.s, enemy_of(self.seat))
        by_road = spread(self.enemy, s.data.roads, halting=stopped)
        return {*by_road, *spread(self.enemy, s.data.neighbours, reach=3, halting=self.own)}

    @cached_property
    def supply_roads(self) -> set[str]:
        """Where an HQ would be in supply."""
        roads = spread(sources(self.s, self.seat), self.s.data.roads, barred=cut_zones(self.s, self.seat))
        return {NORTH_ZONE, *roads, *(beside for zone in roads for beside in self.s.data.neighbours[zone])}

    @cached_property
    def commanded(self) -> dict[str, set[str]]:
        """The zones within range of each HQ that is in supply."""
        return {hq: self.atlas.command[zone] for hq, zone in self.s.hqs(self.seat).items() if line_of(self.s, hq)}

    def _terrain(self, zone: str) -> float:
        return self.s.data.zones[zone].terrain + (zone in (SEOUL, PYONGYANG)) + (zone in self.s.data.perimeter) / 2

    def attack_column(self, power: float, target: str) -> float:
        return column_for(power, self.enemy[target]) - self._terrain(target) + air_shift(self.s, self.seat, target) + 1

    def value(self, unit: str, zone: str) -> float:
        """What it is worth to have this combat unit in this zone, the rest of the army staying where it is."""
        power, here = self._power(unit), self.s.state.at[unit]
        pull = self.pull[zone]
        if zone == NORTH_ZONE:
            return pull - 1
        company = self.own.get(zone, 0) - (power if zone == here else 0)
        return (
            pull
            + self._screen(power, here, zone) * (7 - 4.5 * self.boldness)
            + self._prize(zone, company)
            + self._reach(power, company, zone) * (0.4 + 0.6 * self.boldness)
            - self._risk(power, company, zone) * (1 - 0.45 * self.boldness)
            - self._want(unit, zone)
        )

    def _screen(self, power: float, here: str, zone: str) -> float:
        """The worth of standing in the enemy's way. It falls as more units already do so."""
        gain = 0.0
        for stack, fit in self.lanes[zone].items():
            others = max(self.barred[stack] - power * self.lanes[here].get(stack, 0), 0)
            threat = self.enemy[stack]
            gain += threat * (threat / (threat + others) - threat / (threat + others + power * fit))
        return gain / power

    def _prize(self, zone: str, company: float) -> float:
        if company > 12:
            return 0
        if not self.s.controls(self.seat, zone):
            return 2.5 * WORTH.get(zone, 0.1)
        # Home is not left empty: one breakthrough and an open road would lose it.
        home = zone == HOMELAND[self.seat][0] and (self.seat == NO or self.boldness < 1)
        guarded = home or (zone in HOMELAND[self.seat] and zone in self.threatened)
        return 2 * WORTH[zone] * (1 if company < 1 else 0.4) if guarded else 0

    def _reach(self, power: float, company: float, zone: str) -> float:
        """How much better the best attack from this zone would be."""
        gains = [0.0]
        for target in filter(self.enemy.__contains__, self.s.data.neighbours[zone]):
            alone = max(self.attack_column(company, target) - EVEN_COLUMN, 0)
            together = max(self.attack_column(company + power, target) - EVEN_COLUMN, 0)
            gains.append((min(together, 6) - min(alone, 6) + 0.5) * (0.3 + 0.15 * WORTH.get(target, 0)))
        return max(gains)

    def _risk(self, power: float, company: float, zone: str) -> float:
        blow, shifts = self._danger(zone)
        return 0.4 * max(column_for(blow, company + power) + shifts - EVEN_COLUMN + 1, 0) if blow else 0

    def _danger_in(self, zone: str) -> tuple[float, float]:
        """The heaviest attack that could fall on a zone next turn, and its likely column shifts."""
        steps = self.atlas.steps[zone]
        blows = [blow * (1 if steps[at] == 1 else 0.7) for at, blow in self.enemy.items() if steps[at] <= 2]
        return max(blows, default=0), sum(steps[at] == 1 for at in self.enemy) - self._terrain(zone)

    def _want(self, unit: str, zone: str) -> float:
        """The penalty for being out of supply in this zone. It is small if an HQ could follow."""
        if any(zone in zones and _serves(hq, unit) for hq, zones in self.commanded.items()):
            return 0
        return 0.5 if zone in self.supply_roads else 2

    def hq_value(self, hq: str, zone: str) -> float:
        """The strength that the HQ would supply and no other does, less the risk of being caught."""
        wards, march = self._wards(hq), self.atlas.march[zone]
        served = sum(ward for at, ward in wards.items() if at in self.atlas.command[zone])
        nearness = sum(ward * march[at] for at, ward in wards.items()) / (sum(wards.values()) + 1)
        at_sea = hq == HQ_X and self.s.data.zones[zone].coast
        return (served / 8 if zone in self.supply_roads or at_sea else -2) - 0.2 * nearness - 0.6 * (zone in self.zoc)

    def _wards_of(self, hq: str) -> dict[str, float]:
        """The strength, by zone, that looks to this HQ. Where another serves as well, it counts for little."""
        covered = {at for other, zones in self.commanded.items() if other != hq and other[:2] == hq[:2] for at in zones}
        return {
            at: self.power(unit for unit in units if _serves(hq, unit)) * (0.15 if at in covered else 1)
            for at, units in self.s.stacks(self.seat).items()
        }


def _serves(hq: str, unit: str) -> bool:
    return hq[:2] == unit[:2].replace("UN", "US")

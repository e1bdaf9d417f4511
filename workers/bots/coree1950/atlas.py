"""Distances on the empty map, worked out once for a game."""

from functools import lru_cache
from heapq import heappop, heappush

from domain.games.coree1950.data import Data
from domain.games.coree1950.rules.movement.paths import spread
from domain.games.coree1950.rules.movement.supply import RANGE, RANGE_BY_ROAD
from domain.games.coree1950.terms import FRONTIER, NORTH_ZONE


class Atlas:
    def __init__(self, data: Data) -> None:
        self.data = data
        self.march = {zone: self._marches(zone) for zone in data.neighbours}
        """The effort of going from one zone to another: 1 for a step by road, more across country."""
        self.steps = {
            zone: {to: len(path) - 1 for to, path in spread([zone], data.neighbours).items()}
            for zone in data.neighbours
        }
        self.command = {
            zone: {*spread([zone], data.neighbours, reach=RANGE), *spread([zone], data.roads, reach=RANGE_BY_ROAD)}
            for zone in data.neighbours
        }
        """The zones that an HQ would reach from each zone if no enemy were in the way."""
        self._lanes: dict[tuple[str, str], dict[str, float]] = {}

    def _marches(self, start: str) -> dict[str, float]:
        costs: dict[str, float] = {}
        queue = [(0.0, start)]
        while queue:
            cost, zone = heappop(queue)
            if zone not in costs:
                costs[zone] = cost
                for beside in self.data.neighbours[zone]:
                    rough = 0 if beside in self.data.roads[zone] else 0.1 + 0.2 * self.data.zones[beside].terrain
                    heappush(queue, (cost + 1 + rough, beside))
        costs.setdefault(NORTH_ZONE, 2 + min(costs[zone] for zone in FRONTIER))
        return costs

    def lane(self, enemy: str, prize: str) -> dict[str, float]:
        """How squarely, from 0 to 1, each zone stands in the way of an enemy who is making for a prize."""
        if (enemy, prize) not in self._lanes:
            there, back = self.march[enemy], self.march[prize]
            fits = {
                zone: (1 - (there[zone] + back[zone] - there[prize]) / 2.2) / (1 + 0.3 * max(0, there[zone] - 1.6))
                for zone in self.data.zones
            }
            self._lanes[enemy, prize] = {zone: fit for zone, fit in fits.items() if fit > 0.1}
        return self._lanes[enemy, prize]


atlas_of = lru_cache(maxsize=8)(Atlas)

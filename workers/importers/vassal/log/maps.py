"""A log's maps: the boards that it chose, the names of their places, and which of them are secret."""

import re
from dataclasses import replace
from functools import cache

from domain.view.surfaces import Surface
from workers.importers.vassal.log.players import Players
from workers.importers.vassal.log.position import Point
from workers.importers.vassal.log.text import Fields
from workers.importers.vassal.module import Module, Placement
from workers.importers.vassal.module.definitions import Map

_SOUNDS_PRIVATE = re.compile(r"\b(hands?|cards|private|secret|hidden)\b", re.IGNORECASE)


class Maps:
    def __init__(self, module: Module, players: Players) -> None:
        self._module, self._players = module, players
        self._defined = cache(module.map)
        self._boards: dict[str, list[Placement]] = {}
        self._chosen: list[str] = []
        self._surfaces: dict[str, Surface] = {}
        self._places: dict[Point, str] = {}

    def name(self, identifier: str) -> str:
        return self.definition(identifier).name

    def definition(self, identifier: str) -> Map:
        return self._defined(identifier) or Map(identifier)

    def is_private(self, name: str) -> bool:
        """Whether a map is a hand or the like. One that the module lacks is judged by its name."""
        if defined := self._defined(name):
            return defined.private
        return name in self._players.sides.values() or bool(_SOUNDS_PRIVATE.search(name))

    def newly_chosen(self) -> list[str]:
        """The maps that have been given boards since this was last asked, in the module's order."""
        names, self._chosen = self._chosen, []
        return [each.name for each in self._module.definition.maps if each.name in names] + names if names else []

    def choose_boards(self, name: str, fields: Fields) -> None:
        """Takes a board, its column and its row, as often as they repeat."""
        self._boards[name] = [
            Placement(board.removesuffix("/rev"), fields.number(at + 1), fields.number(at + 2), board.endswith("/rev"))
            for at, board in enumerate(fields)
            if at % 3 == 0 and board
        ]
        self._chosen.append(name)
        self._surfaces.pop(name, None)
        self._places.clear()

    def surface(self, name: str) -> Surface:
        if name not in self._surfaces:
            surface = self._module.surface(name, self._boards.get(name, ()))
            self._surfaces[name] = replace(surface, private=self.is_private(name))
        return self._surfaces[name]

    def place(self, point: Point) -> str:
        if point not in self._places:
            self._places[point] = self.surface(point.map).places.name_at(point.x, point.y)
        return self._places[point]

    def zone(self, point: Point) -> str:
        zone = self.surface(point.map).places.zone_at(point.x, point.y)
        return zone.name if zone else ""

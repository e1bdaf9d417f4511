"""Finds the place that an order names, and lays out boxes for the places that are on no map."""

import re
from collections import ChainMap
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from domain.errors import Refusal, did_you_mean
from domain.pieces.notation import RULE, key, new_name, splits, unquote
from domain.pieces.state import Pieces
from domain.view.places import Layout, NamedPoint, Places, Sheet
from domain.view.surfaces import Layer, Spot, Surface

BOXES = "Boxes"
MOST_BOXES = 1000
_WIDTH, _HEIGHT, _GAP, _COLUMNS = 190, 140, 10, 6
_BOXES_A_SURFACE = 96
"""A new box stores its whole surface again, so a surface holds only so many."""
_LISTED = (0, 18)
"""With no map, the pieces of a stack lie one below another, so that plain counters' names can be read."""
_PAPER = "#efe8d5"
_PIXEL = re.compile(r"(-?[0-9]{1,7}) ?, ?(-?[0-9]{1,7})")


def unused(name: str, taken: Container[str]) -> str:
    """The name, with a number after it if that is needed."""
    return next(one for one in (name if n == 1 else f"{name} {n}" for n in count(1)) if one not in taken)


class PlaceFinder:
    """Reads the places of one order. With ``makes_boxes``, a name that is unknown becomes a box."""

    def __init__(self, pieces: Pieces, makes_boxes: bool) -> None:
        self.new_surfaces: dict[str, Surface] = {}
        self.makes_boxes = makes_boxes
        self._surfaces = ChainMap(self.new_surfaces, pieces.tabletop.surfaces)
        self._boxes = ChainMap[str, Spot]({}, pieces.boxes)
        self._last_box = next(reversed(pieces.boxes.values()), None)

    def find(self, text: str) -> Spot:
        """Where a piece comes to rest at a place. Raises ``Refusal``."""
        try:
            return self.known(text)
        except Refusal:
            if not self.makes_boxes or _PIXEL.match(text):
                raise
        return self.box(new_name(text, "a place"))

    def knows(self, text: str) -> bool:
        with suppress(Refusal):
            return bool(self.known(text))
        return False

    def known(self, text: str) -> Spot:
        """Like ``find``, but it makes no box."""
        place, surfaces = self._on_which(text)
        if (pixel := _PIXEL.fullmatch(place)) and surfaces:
            return _snapped(surfaces[0], int(pixel[1]), int(pixel[2]))
        name = unquote(place)
        if (box := self._boxes.get(key(name))) and box.surface in (surface.name for surface in surfaces):
            return box
        for surface in surfaces:
            if point := surface.places.find(name):
                return Spot(surface.name, *point, surface.places.name_at(*point))
        for surface in surfaces:
            for named in _named_points(surface):
                if key(named) == key(name) and (point := surface.places.find(named)):
                    return Spot(surface.name, *point, named)
        raise Refusal(RULE, f"There is no place called '{place}'.", self._advice(name, surfaces))

    def box(self, name: str) -> Spot:
        """The middle of the box of this name, which is laid out if there is none."""
        if key(name) in self._boxes:
            return self._boxes[key(name)]
        if len(self._boxes) >= MOST_BOXES:
            raise Refusal(RULE, f"The table has {MOST_BOXES:,} boxes already.", "Use one of those.")
        surface = self._last_box and self._surfaces[self._last_box.surface]
        if not surface or len(surface.layers) >= _BOXES_A_SURFACE:
            surface = Surface(unused(BOXES, self._surfaces), 0, 0)
            surface = replace(surface, stack_step=_LISTED) if self.makes_boxes else surface
        surface = self.new_surfaces[surface.name] = _with_box(surface, name)
        layer = surface.layers[-1]
        self._last_box = Spot(surface.name, layer.x + _WIDTH // 2, layer.y + _HEIGHT // 2, name)
        self._boxes[key(name)] = self._last_box
        return self._last_box

    def _on_which(self, text: str) -> tuple[str, list[Surface]]:
        """The place without its ``on MAP``, and the surfaces that it may be on."""
        by_key = {key(name): surface for name, surface in self._surfaces.items()}
        for place, on in splits(text, "on"):
            if surface := self._surfaces.get(unquote(on)) or by_key.get(key(unquote(on))):
                return place, [surface]
            if _PIXEL.fullmatch(place):
                hint = did_you_mean(unquote(on), self._surfaces) or f"The maps are: {', '.join(self._surfaces)}."
                raise Refusal(RULE, f"There is no map called '{unquote(on)}'.", hint)
        return text, list(self._surfaces.values())

    def _advice(self, name: str, surfaces: list[Surface]) -> str:
        if near := did_you_mean(name, (named for surface in surfaces for named in _named_points(surface))):
            return near
        if self.makes_boxes or not surfaces:
            return "This table has no map, so give the name of a place."
        first = surfaces[0]
        x, y = first.width // 2, first.height // 2
        like = first.places.name_at(*first.places.snap(x, y))
        return f"Give {f'a name like {like}, or ' if like else ''}a point in the map's pixels, like {x},{y}."


def _snapped(surface: Surface, x: int, y: int) -> Spot:
    if not (0 <= x <= surface.width and 0 <= y <= surface.height):
        size = f"It is {surface.width} pixels wide and {surface.height} high."
        raise Refusal(RULE, f"The point {x},{y} is beyond the edge of {surface.name}.", size)
    point = surface.places.snap(x, y)
    return Spot(surface.name, *point, surface.places.name_at(*point))


def _named_points(surface: Surface) -> Iterator[str]:
    yield from (landmark.name for landmark in surface.places.landmarks)
    for sheet in surface.places.sheets:
        yield from (point.name for point in sheet.layout.points)
        yield from (zone.name for zone in sheet.zones)


def _with_box(surface: Surface, name: str) -> Surface:
    row, column = divmod(len(surface.layers), _COLUMNS)
    x, y = _GAP + column * (_WIDTH + _GAP), _GAP + row * (_HEIGHT + _GAP)
    sheet = Sheet(x, y, _WIDTH, _HEIGHT, Layout(points=[NamedPoint(name, _WIDTH // 2, _HEIGHT // 2)]))
    return Surface(
        surface.name,
        max(surface.width, x + _WIDTH + _GAP),
        y + _HEIGHT + _GAP,
        [*surface.layers, Layer(x, y, _WIDTH, _HEIGHT, colour=_PAPER, label=name)],
        Places([*surface.places.sheets, sheet]),
        surface.stack_step,
    )

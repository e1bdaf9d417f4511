"""The example's module: Corée 1950's map and counters as the diagrams draw them, and a few cards."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import cycle, islice
from xml.etree.ElementTree import Element, tostring

import resvg_py

from domain.view.board import Area, Point
from domain.view.scene import Piece
from replay.aar.writers.images import FAMILY
from replay.diagram.canvas import Canvas
from replay.diagram.counter_art import card, printing
from replay.diagram.lettering import FONTS
from replay.diagram.picture import diagram
from replay.diagram.svg import INK, PAPER, add
from workers.engine.new_game import set_up
from workers.importers.vassal.writing import Where, board, map_of, module_file, part

NAME = "staffride's example"
MAP, RESERVES, DIE = "Map", "Reserves", "1d6"
CARDS = ("Air strike", "Forced march", "Night attack", "Partisans", "Replacements", "Naval gunfire", "Dig in", "Mud")
CARD_BACK = "card-back.svg"
DIAGRAM_WIDTH = 720
COUNTER, RESERVES_ACROSS = 56, 12
HEX = (66, 76)
GRID = "map.boardPicker.board"


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    side: str
    start: Where


class Components:
    """A module with ``pieces`` counters, each with art of its own. With more than the game has, the map is larger."""

    def __init__(self, pieces: int) -> None:
        match = set_up("coree1950")
        self._board, self._summary = match.presenter.board(), match.scene().summary
        self._canvas = Canvas(self._board, (), DIAGRAM_WIDTH)
        self._zoom = 2 if pieces <= len(self._summary.pieces) else 5.5
        self._images: dict[str, bytes] = {}
        self.sides = {side.seat: side.short.removeprefix("the ") for side in self._board.sides}
        points = {area.id: (MAP, *self._pixel(area.centre)) for area in self._board.areas}
        self.names = {points[area.id]: area.label for area in self._board.areas}
        self.neighbours: dict[Where, list[Where]] = defaultdict(list)
        for border in self._board.borders:
            one, other = (points[area] for area in border.areas)
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)
        self.units = self._units(pieces, points)

    def _units(self, count: int, points: dict[str, Where]) -> list[Unit]:
        """The sides take turns, those on the map first, so that even a few pieces make a game."""
        pieces = self._summary.pieces
        units: list[Unit] = []
        reserves = map(_reserve_hex, range(count))
        rank = {seat: iter(range(len(pieces))) for seat in self.sides}
        on_map_first = sorted(pieces, key=lambda name: pieces[name].at not in points)
        order = sorted(on_map_first, key=lambda name: next(rank[self._board.counters[name].seat]))
        for index, original in enumerate(islice(cycle(order), count)):
            copy, piece, counter = index // len(order), pieces[original], self._board.counters[original]
            name = f"{original}.{copy}" if copy else original
            counter = replace(counter, label=f"{counter.label}.{copy}") if copy else counter
            for suffix, marks in (("", ()), ("-back", ("reduced",))):
                art = _drawing(COUNTER, COUNTER, "0 0 100 100")
                art.extend(card(self._board, counter.seat, counter.colour))
                art.extend(printing(self._board, counter, Piece("", marks, piece.face)))
                self._images[image_of(name + suffix)] = tostring(art)
            units.append(Unit(name, self.sides[counter.seat], points.get(piece.at) or next(reserves)))
        return units

    def file(self) -> bytes:
        zones = part(f"{GRID}.ZonedGrid", *map(self._zone, self._board.areas))
        numbers = part(f"{GRID}.mapgrid.HexGridNumbering", stagger=False)
        hexes = part(f"{GRID}.HexGrid", numbers, x0=HEX[0], y0=HEX[1], dx=HEX[0], dy=HEX[1])
        depth = max((unit.start[2] for unit in self.units if unit.start[0] == RESERVES), default=0) + 2 * HEX[1]
        reserves = board(RESERVES, hexes, width=HEX[0] * (RESERVES_ACROSS + 1), height=depth, color="226,216,188")
        phases = part("turn.ListTurnLevel", list=",".join(self.sides.values()), turnFormat="$value$")
        turns = part("turn.CounterTurnLevel", phases, turnFormat="Turn $value$")
        parts = [
            map_of(MAP, board(MAP, zones, image="map.png")),
            map_of(RESERVES, reserves),
            *(
                map_of(hand_of(side), board("Hand", width=700, height=240), kind="PlayerHand", side=side, visible=False)
                for side in self.sides.values()
            ),
            part(
                "DiceButton", name=DIE, nDice=1, nSides=6, reportFormat="** $name$ = $result$ *** &lt;$PlayerName$&gt;"
            ),
            part("turn.TurnTracker", turns, name="Turn", turnFormat="$level1$ $level2$"),
        ]
        cards = {image_of(name): _card(name, PAPER, INK) for name in CARDS} | {CARD_BACK: _card("Event", INK, PAPER)}
        return module_file(NAME, parts, self._images | cards | {"map.png": self._map_picture()})

    def _pixel(self, point: Point) -> tuple[int, int]:
        x, y = self._canvas.at(point)
        return round(x * self._zoom), round(y * self._zoom)

    def _zone(self, area: Area) -> Element:
        mainland = max(area.outline, key=len)
        path = ";".join(f"{x},{y}" for x, y in map(self._pixel, mainland))
        return part(f"{GRID}.mapgrid.Zone", name=area.label, path=path)

    def _map_picture(self) -> bytes:
        svg = diagram(self._board, replace(self._summary, pieces={}, control={}), width=DIAGRAM_WIDTH, font=FAMILY)
        return resvg_py.svg_to_bytes(svg_string=svg, zoom=self._zoom, skip_system_fonts=True, font_dirs=[str(FONTS)])


def image_of(name: str) -> str:
    return f"{name.replace('/', '-')}.svg"


def hand_of(side: str) -> str:
    return f"{side}'s hand"


def _reserve_hex(index: int) -> Where:
    row, column = divmod(index, RESERVES_ACROSS)
    return RESERVES, HEX[0] * (column + 1), HEX[1] * (row + 1) + column % 2 * HEX[1] // 2


def _drawing(width: int, height: int, box: str) -> Element:
    size = {"width": str(width), "height": str(height), "viewBox": box}
    return Element(
        "svg", {"xmlns": "http://www.w3.org/2000/svg", "text-anchor": "middle", "font-weight": "bold"} | size
    )


def _card(words: str, colour: str, ink: str) -> bytes:
    art = _drawing(120, 170, "0 0 120 170")
    add(art, "rect", x=2, y=2, width=116, height=166, rx=9, fill=colour, stroke=ink, stroke_width=3)
    add(art, "text", words, x=60, y=90, font_size=15, fill=ink)
    return tostring(art)

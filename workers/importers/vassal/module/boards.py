"""Reads a board's grids, regions and zones as places."""

import re
from xml.etree.ElementTree import Element

from domain.view.places import Axis, Grid, Layout, NamedPoint, Numbering, Pixel, Zone
from domain.view.places.grids import nearest_whole
from workers.importers.vassal.module.definitions import Board
from workers.importers.vassal.module.markup import children, decimal, flag, kind, whole

Size = tuple[int, int]

PLAIN_SIDE = 500
HEX_HEIGHT, SQUARE_SIDE = 64.0, 48.0
MOST_DIGITS = 10
MOST_OFFSET = 10_000
CORNER = re.compile(r"(-?\d{1,7})\s*,\s*(-?\d{1,7})")
PROPERTY = re.compile(r"\$(\w+)\$")


def read_board(board: Element, image_size: Size | None) -> Board:
    width, height = image_size or (
        max(1, whole(board, "width", PLAIN_SIDE)),
        max(1, whole(board, "height", PLAIN_SIDE)),
    )
    zoned = next((part for part in children(board) if kind(part).endswith("ZonedGrid")), board)
    return Board(
        board.get("name", ""),
        width,
        height,
        board.get("image", ""),
        colour(board.get("color", "")),
        _layout(zoned, (width, height)),
        tuple(_zone(zone) for zone in zones_of(zoned)),
    )


def zones_of(parent: Element) -> list[Element]:
    return [part for part in parent.iter() if kind(part).endswith("Zone") and "path" in part.attrib]


def colour(text: str) -> str:
    """``r,g,b`` as ``#rrggbb``, or nothing if it is no colour."""
    parts = re.match(r"(\d{1,3}),(\d{1,3}),(\d{1,3})", text)
    return "#" + "".join(f"{min(255, int(part)):02x}" for part in parts.groups()) if parts else ""


def _zone(zone: Element) -> Zone:
    outline: tuple[Pixel, ...] = tuple((int(x), int(y)) for x, y in CORNER.findall(zone.get("path", "")))
    xs, ys = zip(*outline or [(0, 0)], strict=True)
    return Zone(
        zone.get("name", ""),
        outline,
        _pattern(zone, "$name$", name="{zone}", gridLocation="{place}"),
        None if flag(zone, "useParentGrid") else _layout(zone, (max(xs) - min(xs), max(ys) - min(ys))),
    )


def _layout(parent: Element, size: Size) -> Layout:
    """The grid among an element's children. A module's own class is known by how its name ends."""
    for part in children(parent):
        if kind(part).endswith("HexGrid"):
            return Layout(_hexes(part, size))
        if kind(part).endswith("SquareGrid"):
            return Layout(_squares(part, size))
        if kind(part).endswith("RegionGrid"):
            return Layout(points=_regions(part))
    return Layout()


def _regions(grid: Element) -> tuple[NamedPoint, ...]:
    """Of two regions at one point, the later replaces the earlier."""
    names = {(whole(at, "originx"), whole(at, "originy")): at.get("name", "") for at in children(grid, "Region")}
    return tuple(NamedPoint(name, x, y) for (x, y), name in names.items())


def _hexes(grid: Element, size: Size) -> Grid:
    """VASSAL describes a sideways grid as an upright one with x and y swapped, so its columns are our rows."""
    dy = _spacing(grid, "dy", HEX_HEIGHT)
    dx = _spacing(grid, "dx", dy * 3**0.5 / 2)
    x0, y0 = decimal(grid, "x0", 0.0), decimal(grid, "y0", 32.0)
    sideways = flag(grid, "sideways")
    numbering = None
    if (numbers := _numbers(grid)) is not None:
        # Each count divides by the other direction's spacing, even on an upright grid. VASSAL does the same.
        across = nearest_whole(size[0] / dy) if flag(numbers, "hDescend") else None
        down = nearest_whole(size[1] / dx) if flag(numbers, "vDescend") else None
        numbering = Numbering(
            _axis(numbers, "v" if sideways else "h", across),
            _axis(numbers, "h" if sideways else "v", down),
            _cell_pattern(numbers, *(("{row}", "{column}") if sideways else ("{column}", "{row}"))),
            staggered=flag(numbers, "stagger", True),
        )
    return Grid("pointed", y0, x0, dy, dx, numbering) if sideways else Grid("flat", x0, y0, dx, dy, numbering)


def _squares(grid: Element, size: Size) -> Grid:
    dx, dy = _spacing(grid, "dx", SQUARE_SIDE), _spacing(grid, "dy", SQUARE_SIDE)
    numbering = None
    if (numbers := _numbers(grid)) is not None:
        numbering = Numbering(
            _axis(numbers, "h", nearest_whole(size[0] / dx) if flag(numbers, "hDescend") else None),
            _axis(numbers, "v", nearest_whole(size[1] / dy) if flag(numbers, "vDescend") else None),
            _cell_pattern(numbers, "{column}", "{row}"),
            repeats_first_row=True,
        )
    return Grid("square", decimal(grid, "x0", 24.0), decimal(grid, "y0", 24.0), dx, dy, numbering)


def _spacing(grid: Element, attribute: str, default: float) -> float:
    return spacing if (spacing := decimal(grid, attribute, default)) >= 1 else default


def _numbers(grid: Element) -> Element | None:
    return next((part for part in children(grid) if kind(part).endswith("Numbering")), None)


def _axis(numbers: Element, prefix: str, descends_from: int | None) -> Axis:
    offset = max(-MOST_OFFSET, min(MOST_OFFSET, whole(numbers, f"{prefix}Off", 1)))
    return Axis(
        start=offset + (descends_from or 0),
        descending=descends_from is not None,
        digits=min(MOST_DIGITS, whole(numbers, f"{prefix}Leading", 1) + 1),
        letters=numbers.get(f"{prefix}Type", "N").startswith("A"),
    )


def _cell_pattern(numbers: Element, column: str, row: str) -> str:
    both = (column, row) if numbers.get("first", "H").startswith("H") else (row, column)
    return _pattern(numbers, "$gridLocation$", gridLocation=numbers.get("sep", "").join(both), column=column, row=row)


def _pattern(element: Element, default: str, **blanks: str) -> str:
    """A location format as a pattern. One that is a script is never run, and the usual format stands in for it."""
    text = element.get("locationFormat", default)
    if text.strip().startswith("{") and text.strip().endswith("}"):
        text = default
    return PROPERTY.sub(lambda found: blanks.get(found[1], ""), text)

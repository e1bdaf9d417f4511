"""The places of a surface, sheet by sheet and zone by zone. These fields are a stored format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from domain.view.places.grids import Grid, Pixel, fill


@dataclass(frozen=True, slots=True)
class NamedPoint:
    name: str
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Layout:
    """Where pieces may stand: on a grid, or on named points, or with neither anywhere."""

    grid: Grid | None = None
    points: Sequence[NamedPoint] = ()

    def name_at(self, x: int, y: int) -> str | None:
        if self.points:
            return self._nearest(x, y).name
        return self.grid.name_at(x, y) if self.grid else None

    def snap(self, x: int, y: int) -> Pixel:
        if self.points:
            point = self._nearest(x, y)
            return point.x, point.y
        return self.grid.snap(x, y) if self.grid else (x, y)

    def points_like(self, name: str, width: int, height: int) -> Iterator[Pixel]:
        yield from ((point.x, point.y) for point in self.points if point.name.casefold() in name.casefold())
        if self.grid:
            yield from self.grid.centres_like(name, width, height)

    def _nearest(self, x: int, y: int) -> NamedPoint:
        return min(self.points, key=lambda point: (point.x - x) ** 2 + (point.y - y) ** 2)


@dataclass(frozen=True, slots=True)
class Zone:
    """A part of a sheet that names its points in its own way."""

    name: str
    outline: Sequence[Pixel]
    pattern: str = "{zone}"
    """May also hold ``{place}``, the name that the layout gives."""
    layout: Layout | None = None
    """With none, the sheet's."""

    def holds(self, x: int, y: int) -> bool:
        return sum(x < crossing for crossing in self._crossings(y)) % 2 == 1

    def middle(self) -> Pixel | None:
        """A point well inside, even of a crescent: the middle of the widest stretch at half height."""
        heights = [y for _, y in self.outline] or [0]
        y = (min(heights) + max(heights)) // 2
        stretches = list(pairwise(sorted(self._crossings(y))))[::2]
        if not stretches:
            return None
        left, right = max(stretches, key=lambda ends: ends[1] - ends[0])
        return int((left + right) / 2), y

    def _crossings(self, y: int) -> list[float]:
        """Where the outline crosses a level line."""
        return [
            x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in pairwise([*self.outline, *self.outline[:1]])
            if (y1 > y) != (y2 > y)
        ]


@dataclass(frozen=True, slots=True)
class Sheet:
    """One board of a surface. Its layout and zones are measured from its own corner, and turn with it."""

    x: int
    y: int
    width: int
    height: int
    layout: Layout = Layout()
    zones: Sequence[Zone] = ()
    """Where zones overlap, the first counts."""
    upside_down: bool = False

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height

    def zone_at(self, x: int, y: int) -> Zone | None:
        own = self._own(x, y)
        return next((zone for zone in self.zones if zone.holds(*own)), None)

    def name_at(self, x: int, y: int) -> str | None:
        zone = self.zone_at(x, y)
        place = self._layout(zone).name_at(*self._own(x, y))
        return fill(zone.pattern, zone=zone.name, place=place or "") if zone else place

    def snap(self, x: int, y: int) -> Pixel:
        """The nearest place to stand, unless that is off the sheet or in another zone."""
        zone = self.zone_at(x, y)
        snapped = self._on_surface(*self._layout(zone).snap(*self._own(x, y)))
        return snapped if self.holds(*snapped) and self.zone_at(*snapped) is zone else (x, y)

    def points_like(self, name: str) -> Iterator[Pixel]:
        """Points of the surface that might have this name."""
        for zone in self.zones:
            if zone.name.casefold() == name.casefold() and (middle := zone.middle()):
                yield self._on_surface(*middle)
        for layout in (self.layout, *(zone.layout for zone in self.zones if zone.layout)):
            yield from (self._on_surface(*own) for own in layout.points_like(name, self.width, self.height))

    def _layout(self, zone: Zone | None) -> Layout:
        return zone.layout if zone and zone.layout else self.layout

    def _own(self, x: int, y: int) -> Pixel:
        return self._turned(x - self.x, y - self.y)

    def _on_surface(self, x: int, y: int) -> Pixel:
        x, y = self._turned(x, y)
        return x + self.x, y + self.y

    def _turned(self, x: int, y: int) -> Pixel:
        return (self.width - x, self.height - y) if self.upside_down else (x, y)


@dataclass(frozen=True, slots=True)
class Places:
    """The grids, named points and zones of one surface."""

    sheets: Sequence[Sheet] = ()
    landmarks: Sequence[NamedPoint] = ()
    """Each names its own pixel and no other, as the place of a deck does."""
    elsewhere: str = ""
    """The name of every point that has no other."""

    def name_at(self, x: int, y: int) -> str:
        for landmark in self.landmarks:
            if landmark.x == x and landmark.y == y:
                return landmark.name
        sheet = self._sheet_at(x, y)
        name = sheet.name_at(x, y) if sheet else None
        return self.elsewhere if name is None else name

    def zone_at(self, x: int, y: int) -> Zone | None:
        sheet = self._sheet_at(x, y)
        return sheet.zone_at(x, y) if sheet else None

    def snap(self, x: int, y: int) -> Pixel:
        """Where a piece that is dropped at a point comes to rest."""
        sheet = self._sheet_at(x, y)
        return sheet.snap(x, y) if sheet else (x, y)

    def find(self, name: str) -> Pixel | None:
        """The point of the place that has this name, in capitals or not."""
        name = name.strip()
        likely = [(landmark.x, landmark.y) for landmark in self.landmarks]
        likely += (point for sheet in self.sheets for point in sheet.points_like(name))
        return next((point for point in likely if self.name_at(*point).strip().casefold() == name.casefold()), None)

    def _sheet_at(self, x: int, y: int) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.holds(x, y)), None)

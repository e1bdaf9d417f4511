"""What the description of a set-up may hold."""

from collections.abc import Callable, Iterable
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validates_schema
from marshmallow.validate import Length, OneOf, Range

from domain.games import GAMES
from domain.view.places import NamedPoint
from replay.pictures.raster import LONGEST_SIDE
from service.api.support import schemas
from service.api.support.schemas import Text
from workers.kits.counter_list import LONGEST_FIGURES
from workers.kits.design import MOST_PIECES, CounterDesign, Design, GridDesign, MapDesign, PileDesign, TrackDesign
from workers.kits.founding import OPEN_TABLE

MOST_MAPS = 8
MOST_NAMED = 100
"""The most tracks, boxes, cups or decks."""
MOST_POINTS = 2000


def _name(**options: Any) -> Text:
    return Text(60, least=1, **options)


def _pixels() -> fields.Float:
    return fields.Float(required=True, validate=Range(0, LONGEST_SIDE))


def _distinct(named: Iterable[Any]) -> None:
    seen = set()
    for name in (getattr(one, "name", one) for one in named):
        if name.casefold() in seen:
            raise ValidationError(f"Two are called '{name}'. Give each a name of its own.")
        seen.add(name.casefold())


def _some(kind: "fields.Field[Any] | type[Schema]", most: int, least: int = 0, **options: Any) -> fields.List[Any]:
    """A list of things that have different names."""
    inner = fields.Nested(kind) if isinstance(kind, type) else kind
    return fields.List(
        inner, validate=[Length(least or None, most), _distinct], metadata={"uniqueItems": True}, **options
    )


class _Building(Schema):
    """A schema that loads as the value which ``builds`` makes."""

    builds: Callable[..., Any]

    @post_load
    def _build(self, loaded: dict[str, Any], **_: Any) -> Any:
        return type(self).builds(**loaded)


class MapPoint(Schema):
    name = _name(required=True)
    x = _pixels()
    y = _pixels()

    @post_load
    def _build(self, loaded: dict[str, Any], **_: Any) -> NamedPoint:
        return NamedPoint(loaded["name"], round(loaded["x"]), round(loaded["y"]))


class MatchedPoint(MapPoint):
    name = _name(required=True, data_key="area")


class _Cells(Schema):
    shape = fields.String(required=True, validate=OneOf(["flat", "pointed", "square"]))
    cells = _some(MapPoint, 3, least=2, required=True)
    swap = fields.Boolean(truthy={True}, falsy={False})
    stagger = fields.Boolean(truthy={True}, falsy={False})


class MapGrid(_Cells, _Building):
    builds = GridDesign


class _Sized(Schema):
    width = schemas.Whole(1, LONGEST_SIDE, required=True)
    height = schemas.Whole(1, LONGEST_SIDE, required=True)


class GridPreview(_Cells, _Sized):
    pass


class MatchesPreview(_Sized):
    game = Text(64, among=GAMES, required=True)
    matches = _some(MatchedPoint, MOST_NAMED, required=True)


class MapPreview(Schema):
    file = Text(200, least=1, required=True)
    corners = fields.List(fields.Tuple((_pixels(), _pixels())), validate=Length(equal=4), allow_none=True)


class TableMap(MapPreview, _Building):
    builds = MapDesign
    name = _name()
    grid = fields.Nested(MapGrid, allow_none=True)
    points = _some(MapPoint, MOST_POINTS)
    matches = _some(MatchedPoint, MOST_NAMED)

    @validates_schema
    def _check_one_layout(self, loaded: dict[str, Any], **_: Any) -> None:
        if loaded.get("grid") and loaded.get("points"):
            raise ValidationError("A map has a grid or named points, and not both.", "points")


class TableCounter(_Building):
    builds = CounterDesign
    name = _name(required=True)
    side = Text(60)
    colour = Text(30)
    symbol = Text(30)
    size = Text(8)
    front = Text(LONGEST_FIGURES)
    back = Text(LONGEST_FIGURES)
    front_picture = Text(200)
    back_picture = Text(200)
    count = schemas.Whole(1, MOST_PIECES, strict=True)
    at = Text(130)


class TableTrack(_Building):
    builds = TrackDesign
    name = _name(required=True)
    start = schemas.Whole(-999_999_999, 999_999_999, strict=True)


class TablePile(_Building):
    builds = PileDesign
    name = _name(required=True)
    items = fields.List(_name(), validate=Length(max=MOST_PIECES))


class _Counters(Schema):
    sides = _some(_name(), 2)
    counters = fields.List(fields.Nested(TableCounter), validate=Length(max=MOST_PIECES))


class CountersPreview(_Counters):
    csv = Text(200)
    decks = _some(_name(), MOST_NAMED)


class TableKit(_Counters, _Building):
    builds = Design
    name = Text(100)
    maps = _some(TableMap, MOST_MAPS)
    counter_size = schemas.Whole(8, 2000, strict=True)
    tracks = _some(TableTrack, MOST_NAMED)
    boxes = _some(_name(), MOST_NAMED)
    cups = _some(TablePile, MOST_NAMED)
    decks = _some(TablePile, MOST_NAMED)


class NewTable(schemas.NewGame):
    game = Text(64, among=GAMES, load_default=OPEN_TABLE)
    kit = fields.Nested(TableKit, required=True)


class PlayingOn(schemas.Terms):
    at = schemas.Whole(strict=True)
    sides = _some(_name(), 2, least=1)

"""The zones' shapes, from GeoJSON."""

import json
from typing import Any, TypeGuard

from marshmallow import ValidationError

from config.errors import DataError, Fault, found
from config.games.coree1950.schemas import LATITUDES, LONGITUDES, Zone
from config.readers.text import decode_text

Ring = list[list[float]]


def read_outlines(raw: bytes) -> dict[str, list[Ring]]:
    """Each feature's outer rings, by zone."""
    outlines: dict[str, list[Ring]] = {}
    faults = []
    for number, feature in enumerate(_features(raw), 1):
        try:
            zone = _zone(feature)
            if zone in outlines:
                raise ValidationError(f"Zone {zone} is drawn twice. Join its parts in one MultiPolygon.")
            outlines[zone] = _outer_rings(_member(feature, "geometry"))
        except ValidationError as error:
            faults.append(Fault(f"Feature {number}: {error.args[0]}"))
    if faults:
        raise DataError(*faults)
    return outlines


def _features(raw: bytes) -> list[Any]:
    try:
        features = _member(json.loads(decode_text(raw)), "features")
    except json.JSONDecodeError as error:
        raise DataError(Fault(f"This is not JSON: {error.msg}.", row=error.lineno, column=str(error.colno))) from None
    except (ValueError, RecursionError):  # a number too long or lists too deep for Python to read
        features = None
    if not _is_filled(features):
        raise DataError(Fault("Expected a GeoJSON FeatureCollection with a feature for each zone to redraw."))
    return features


def _zone(feature: object) -> str:
    # Map editors renumber a feature's own id but keep its properties, so those come first.
    properties = _member(feature, "properties")
    for label in (_member(properties, "zone"), _member(properties, "id"), _member(feature, "id")):
        if label is not None:
            return str(Zone().deserialize(str(label).strip()))
    raise ValidationError('It names no zone; expected the zone\'s number as its "id", or as its property "zone".')


def _outer_rings(geometry: object) -> list[Ring]:
    kind, coordinates = _member(geometry, "type"), _member(geometry, "coordinates")
    if kind not in ("Polygon", "MultiPolygon"):
        raise ValidationError(f"Found {found(str(kind or ''))} as its geometry; expected a Polygon or a MultiPolygon.")
    polygons = [coordinates] if kind == "Polygon" else coordinates
    if not _is_filled(polygons) or not all(map(_is_filled, polygons)):
        raise ValidationError(f"Its {kind} has no ring; expected lists of [longitude, latitude].")
    return [_ring(polygon[0]) for polygon in polygons]


def _ring(points: object) -> Ring:
    if not _is_filled(points) or len(points) < 3:
        raise ValidationError("A ring needs three or more points, each [longitude, latitude].")
    ring = [_point(point) for point in points]
    return ring if ring[0] == ring[-1] else [*ring, ring[0]]


def _point(point: object) -> list[float]:
    match point:
        case [int() | float() as lon, int() | float() as lat, *_] if _in_korea(lon, lat):
            return [float(lon), float(lat)]
    raise ValidationError(
        f"Found the point {found(json.dumps(point))}; expected [longitude, latitude] in degrees, "
        f"from {LONGITUDES[0]} to {LONGITUDES[1]} and from {LATITUDES[0]} to {LATITUDES[1]}."
    )


def _in_korea(lon: float, lat: float) -> bool:
    return LONGITUDES[0] <= lon <= LONGITUDES[1] and LATITUDES[0] <= lat <= LATITUDES[1]


def _member(value: object, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _is_filled(value: object) -> TypeGuard[list[Any]]:
    return isinstance(value, list) and bool(value)

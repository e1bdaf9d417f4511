"""Dataclasses to plain JSON values and back, for what a game pins as its data."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin, get_type_hints

from domain.errors import UnusableInput

T = TypeVar("T")
_hints = cache(get_type_hints)


def to_plain(value: Any) -> Any:
    """Lists, dicts and scalars. A field that holds its default is left out."""
    if is_dataclass(value):
        every = ((one, to_plain(getattr(value, one.name))) for one in fields(value))
        return {one.name: plain for one, plain in every if plain != _default(one)}
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    return [to_plain(item) for item in value] if isinstance(value, list | tuple) else value


def from_plain(kind: type[T], value: Any) -> T:
    """The value that ``to_plain`` was given. Raises ``UnusableInput``, since an archive may hold anything."""
    try:
        return cast(T, _built(kind, value))
    except (KeyError, OverflowError, TypeError, ValueError) as fault:
        raise UnusableInput(f"The game's data is not a {kind.__name__.lower()} that can be read: {fault}.") from None


def _default(one: Field[Any]) -> Any:
    return to_plain(one.default if one.default_factory is MISSING else one.default_factory())


def _built(kind: Any, value: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value is None else _built(parts[0], value)
    if is_dataclass(kind) and isinstance(kind, type) and isinstance(value, Mapping):
        return kind(**{name: _built(_hints(kind)[name], item) for name, item in value.items()})
    if origin is Mapping and isinstance(value, Mapping):
        return {key: _built(parts[1], item) for key, item in value.items()}
    if origin is Sequence and isinstance(value, list | tuple):
        return [_built(parts[0], item) for item in value]
    if origin is tuple and isinstance(value, list | tuple):
        return tuple(_built(part, item) for part, item in zip(parts, value, strict=True))
    if kind is float and type(value) is int:
        return float(value)
    if (origin is Literal and value in parts) or type(value) is kind:
        return value
    raise TypeError(f"found {value!r:.40}")

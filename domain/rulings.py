"""Rulings: the rule applied, with its inputs and modifiers. They are stored as data, and worded only when shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Source = Literal["printed", "derived", "reconstructed", "owner"]


@dataclass(frozen=True, slots=True)
class Input:
    """Something that a ruling took as true, with the pieces and areas that made it so."""

    name: str
    value: Any
    rule: str
    pieces: Sequence[str] = ()
    areas: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Modifier:
    """A shift of a column or a die."""

    rule: str
    reason: str
    by: int
    pieces: Sequence[str] = ()
    areas: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Ruling:
    """Why an event happened. Its fields, and those of its parts, are a stored format that the audit compares."""

    rule: str
    kind: str
    values: Mapping[str, Any] = field(default_factory=dict)
    inputs: Sequence[Input] = ()
    modifiers: Sequence[Modifier] = ()
    readings: Mapping[str, str] = field(default_factory=dict)
    """The choice in force for each reading that this ruling depended on."""
    sources: Mapping[str, Source] = field(default_factory=dict)
    """Where each game value that it used comes from, such as ``{"zone 54 terrain": "printed"}``."""


def total(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier.by for modifier in modifiers)

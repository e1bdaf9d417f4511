"""Quicker ways than a form to give a decision's orders: a keypad, a tray to drag from, a brush and a grid.

Each holds the text of its orders, with a ``{hole}`` for what the player picks, so that the page knows no game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from domain.waiting import Parameter


@dataclass(frozen=True, slots=True)
class Key:
    """An order that one click gives."""

    label: str
    order: str


@dataclass(frozen=True, slots=True)
class Keypad:
    keys: Sequence[Key]
    columns: int = 0
    """How many keys make a row, if they form a table."""


@dataclass(frozen=True, slots=True)
class Group:
    """Pieces that are dragged one at a time, or all together by their label."""

    label: str
    pieces: Sequence[str]


@dataclass(frozen=True, slots=True)
class Tray:
    """Pieces that can be dragged to an area. A drop gives its orders in turn, filling ``{pieces}`` and ``{area}``."""

    groups: Sequence[Group]
    drops: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The orders, by the area dropped on."""
    anywhere: Sequence[str] = ()
    """The orders for a drop on any other area that is not a box."""
    hint: str = ""
    """With a hint, the pieces are laid out under it. Without one, they are dragged only from the map."""
    together: bool = False
    """That a piece takes its whole group with it."""


@dataclass(frozen=True, slots=True)
class Paint:
    label: str
    colour: str
    order: str
    """Its ``{areas}`` are those of a stroke, with spaces between."""


@dataclass(frozen=True, slots=True)
class Brush:
    """Says the same thing of each area that the pointer sweeps."""

    title: str
    paints: Sequence[Paint]
    most: int
    """How many areas one order may name."""
    fixed: Sequence[str] = ()
    """The areas that it passes over, as it does boxes."""


@dataclass(frozen=True, slots=True)
class Cell:
    parameter: int
    """Which of the grid's ``parameters`` it takes."""
    value: str = ""
    fixed: bool = False


@dataclass(frozen=True, slots=True)
class GridRow:
    id: str
    label: str
    cells: Sequence[Cell | None]


@dataclass(frozen=True, slots=True)
class EntryGrid:
    """Values that are typed together. The changed cells make the ``{items}`` of ``order``, with semicolons between."""

    title: str
    note: str
    order: str
    item: str
    """One cell, with holes for its ``{row}``, ``{column}`` and ``{value}``."""
    most: int
    """How many items one order may hold."""
    parameters: Sequence[Parameter]
    columns: Sequence[str]
    rows: Sequence[GridRow]
    corner: str = ""
    spare_columns: int = 0
    """How many more columns the player may head. They take the first parameter."""
    open: bool = False
    """That it is wanted now, and so lies open in the panel."""


@dataclass(frozen=True, slots=True)
class Focus:
    """The part of the board that a stage of play needs. The page turns to it once for each ``stage``."""

    stage: str
    areas: Sequence[str]


@dataclass(frozen=True, slots=True)
class Aids:
    keypads: Sequence[Keypad] = ()
    trays: Sequence[Tray] = ()
    brush: Brush | None = None
    grids: Sequence[EntryGrid] = ()
    focus: Focus | None = None
    replaces: Sequence[str] = ()
    """The ``Prompt.form`` of each prompt that these make needless."""


@runtime_checkable
class OffersAids(Protocol):
    def aids(self, state: Any) -> Aids:
        """The aids for the seat whose decision is awaited."""

"""What a game's typed positions can hold, so that a page can offer it without knowing the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable


@dataclass(frozen=True, slots=True)
class Pick:
    """One thing to choose. Each option is its notation and its label, and the first holds until another is chosen."""

    label: str
    options: Sequence[tuple[str, str]]


def tick(label: str, notation: str) -> Pick:
    return Pick(label, [("", ""), (notation, label)])


@dataclass(frozen=True, slots=True)
class PieceForm:
    """What may follow a piece's name in a line ``AREA: PIECE …, PIECE …``."""

    picks: Sequence[Pick] = ()
    values: str = ""
    """What the figures on its counter are, if they may be typed."""


@dataclass(frozen=True, slots=True)
class Blank:
    """A part of an order. ``word`` is written before its value, or alone for a tick."""

    label: str
    kind: Literal["area", "piece", "tick"]
    word: str = ""
    many: bool = False
    optional: bool = False


@dataclass(frozen=True, slots=True)
class OrderForm:
    """A kind of order, which can be filled in whether or not it is legal."""

    label: str
    verb: str
    blanks: Sequence[Blank] = ()


@dataclass(frozen=True, slots=True)
class PositionForm:
    settings: Sequence[Pick]
    rarer_settings: Sequence[Pick]
    """Each setting is a line of the position."""
    area: Sequence[Pick]
    """Lines about one area, whose id takes the place of ``{area}``."""
    pieces: Mapping[str, PieceForm]
    orders: Sequence[OrderForm]
    combat_table: str
    """The key in ``Board.tables`` of the table whose result and column a combat's roll may state."""


@runtime_checkable
class OffersPositions(Protocol):
    """The presenter of a game that can begin from a typed position."""

    def position_form(self) -> PositionForm: ...

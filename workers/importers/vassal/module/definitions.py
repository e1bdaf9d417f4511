"""What a replay needs from a module's build file.

This is also the form in which a module is kept, so it is a stored format. It has no field for a piece's state or a
saved game, which are where a module can hold passwords.
"""

from dataclasses import dataclass, field

from domain.view.places import Layout, Zone


@dataclass(frozen=True, slots=True)
class Board:
    name: str
    width: int
    height: int
    image: str = ""
    colour: str = ""
    layout: Layout = field(default_factory=Layout)
    zones: tuple[Zone, ...] = ()


@dataclass(frozen=True, slots=True)
class Placement:
    """A board that a save chose, and where it goes among the others."""

    board: str
    column: int = 0
    row: int = 0
    reversed: bool = False


@dataclass(frozen=True, slots=True)
class DeckPlace:
    """Where a deck lies: from the corner of ``board`` if that is in use, or else of the map."""

    name: str
    x: int
    y: int
    board: str = ""


@dataclass(frozen=True, slots=True)
class Map:
    name: str
    boards: dict[str, Board] = field(default_factory=dict)
    edge: tuple[int, int] = (0, 0)
    stack_step: tuple[int, int] = (2, -4)
    stacks: bool = True
    """Whether pieces at one point form a stack."""
    private: bool = False
    owners: tuple[str, ...] = ()
    """The sides whose hand or private map this is."""
    layer_property: str = ""
    layer_order: tuple[str, ...] = ()
    """Values of ``layer_property``, from the bottom up. Any other value is drawn above them."""
    decks: tuple[DeckPlace, ...] = ()
    properties: dict[str, str] = field(default_factory=dict)
    zone_properties: dict[str, dict[str, str]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class DiceButton:
    name: str
    report_format: str = "** $name$ = $result$ *** <$playerName$>"
    count: int = 2
    sides: int = 6
    plus: int = 0
    """Added to each die."""
    add_to_total: int = 0
    report_total: bool = False
    prompts: bool = False
    """Whether the player may change the count, sides and modifiers at each roll."""
    keeps: int = 0
    """How many of the highest or lowest dice count, or 0 for all."""


@dataclass(frozen=True, slots=True)
class DieFace:
    text: str
    value: int


@dataclass(frozen=True, slots=True)
class SpecialDice:
    name: str
    report_format: str
    dice: tuple[tuple[DieFace, ...], ...]


@dataclass(frozen=True, slots=True)
class TurnLevel:
    """A counter, or with ``names`` a list."""

    turn_format: str = "$value$"
    property: str = ""
    start: int = 1
    names: tuple[str, ...] | None = None
    levels: tuple["TurnLevel", ...] = ()


@dataclass(frozen=True, slots=True)
class TurnTracker:
    id: str
    name: str
    turn_format: str
    levels: tuple[TurnLevel, ...] = ()


@dataclass(frozen=True, slots=True)
class Definition:
    name: str = ""
    version: str = ""
    extensions: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()
    maps: tuple[Map, ...] = ()
    dice: tuple[DiceButton, ...] = ()
    special_dice: tuple[SpecialDice, ...] = ()
    trackers: tuple[TurnTracker, ...] = ()
    properties: dict[str, str] = field(default_factory=dict)
    """Each global property's first value."""

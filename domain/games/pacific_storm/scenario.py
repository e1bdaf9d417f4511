"""Everything that an option can rewrite. The rules read it from here and nowhere else.

``standard.py`` builds the scenario as printed, and each option that is taken then amends it in turn.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING

from domain.errors import Refusal
from domain.games.pacific_storm.terms import NAVAL, OTHER_SEAS, PRC, US
from domain.rulings import Modifier, Source
from domain.tableside import Answer, Form, Wording
from domain.waiting import Choice

if TYPE_CHECKING:
    from domain.games.pacific_storm.actions import War
    from domain.games.pacific_storm.situation import Situation

Procedure = Callable[..., None]
"""Takes a ``War`` and the plain values that it was queued with. It may ask, roll and draw."""


@dataclass(eq=False)
class Unit:
    id: str
    nation: str
    type: str
    kind: str
    start: str
    allowed: tuple[str, ...] = ()
    """Where else it may be set up."""
    steps: int = 1
    rating: str = ""
    """The figure by which the text tells counters of one type apart."""
    factors: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """For those of ``asw``, ``surface``, ``ground`` and ``air`` that are known, the value at each step."""
    traits: set[str] = field(default_factory=set)
    """``docs/pacific-storm.md`` lists those that the rules know."""
    size: int = 1
    """The room that it takes aboard an amphibious unit, or that such a unit has."""
    arrives: str = "us-bases"
    """Where it goes when it is drawn from a pool."""
    source: Source = "printed"

    @property
    def naval(self) -> bool:
        return self.kind in NAVAL


@dataclass
class Nation:
    id: str
    name: str
    seat: str
    status: str
    """At the start: ``at-war`` or ``neutral``."""
    transport: int = 0
    """How many light units it can have at sea with no ship to carry them."""
    carriers: tuple[str, ...] = ()
    """The nations whose transport its light units use."""
    provoked: bool = True
    """Whether, while neutral, it may be invaded or attacked, which brings it into the war."""
    arrivals: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By unit, where its side may place it when the nation enters. The first is the usual place."""


@dataclass
class Place:
    id: str
    name: str
    kind: str
    """``sea``, ``land``, ``coast`` (a harbour that stacks by itself), ``box`` (off the map) or ``pool``."""
    centre: tuple[float, float]
    """Longitude and latitude."""
    nation: str = ""
    base: bool = False
    coasts: tuple[str, ...] = ()
    """The seas that wash it on a real chart. They give defaults and suggestions, and never a refusal."""
    borders: set[str] = field(default_factory=set)
    """The areas next to it on the printed map, where they are known."""
    air: dict[str, int | None] = field(default_factory=dict)
    """By seat, how many air units it bases, if not the usual five. ``None`` is any number."""
    naval: dict[str, int | None] = field(default_factory=dict)
    """Likewise for naval units, of which ten is usual."""

    @property
    def in_prose(self) -> str:
        """Its name as a sentence has it."""
        article = self.kind in ("sea", "box") or self.id in ("spratlys", "visayas")
        return f"the {self.name}" if article and self.id != OTHER_SEAS else self.name


@dataclass(frozen=True)
class Move:
    """Units going to one area. ``state`` still has them where they were."""

    units: tuple[Unit, ...]
    to: str
    seat: str


@dataclass
class Zone:
    """Units that may go only to some areas, or never to them."""

    rule: str
    why: str
    binds: Callable[[Unit], bool]
    areas: set[str]
    only: bool = False
    among: tuple[str, ...] = ()
    """With ``only``, the kinds of area that it speaks of, if not all."""
    when: Callable[["Situation"], bool] = lambda _: True


@dataclass
class Quota:
    """A cap on the set-up: at most so many of these units in these areas, in all or in ``each``."""

    what: str
    counts: Callable[[Unit], bool]
    areas: tuple[str, ...]
    most: int
    each: bool = False
    rule: str = "setup"


@dataclass
class RandomEvent:
    title: str
    procedure: Procedure | None = None
    """Given the event's ``roll``, such as ``6-2``. Without one, the players declare its effects."""
    rule: str = "events"


@dataclass
class Op:
    title: str
    seats: tuple[str, ...] = (PRC, US)
    procedure: Procedure | None = None
    """Given the ``seat``. Without one, the players declare its effects."""
    most: int | None = None
    """How often it can be done in a game."""
    bar: Callable[["Situation", str], str] = lambda _situation, _seat: ""
    """Why the seat cannot do it now, or nothing if it can."""
    rule: str = ""
    habit: int = 0
    """How often a bot picks it, against the others."""


@dataclass(frozen=True)
class Points:
    """A line of the ledger. All points are China's."""

    points: int
    reason: str
    rule: str
    source: Source = "printed"
    when: str = ""
    facts: tuple[int, ...] = ()
    """The declarations that it comes from."""


@dataclass
class Ending:
    """A way for the game to end. ``moment`` is ``instant``, or the end of the ``prc-action`` or ``us-action``."""

    winner: str
    moment: str
    kind: str
    met: Callable[["Situation"], str]
    """How it has come about, or nothing if it has not."""


@dataclass(frozen=True)
class Shot:
    firer: Unit
    target: Unit
    area: str
    """The target's."""

    @property
    def factor(self) -> str:
        return "asw" if self.target.kind == "sub" else self.target.kind


@dataclass(frozen=True)
class Order:
    """A form of order, and what comes of it. ``obey`` may ask and roll before it records anything."""

    form: Form
    obey: Callable[["War", Answer], object] = lambda _war, _answer: None
    listed: Callable[[], Iterable[Choice]] = tuple
    """Legal ways of filling it, to offer as buttons."""


Offer = Callable[["War", str], Iterable[Order]]
"""Gives the orders that a seat has now."""


@dataclass
class Hooks:
    """Called in the order of their lists. A hook never asks or rolls: for that it queues a procedure."""

    after_setup: list[Callable[["War"], None]] = field(default_factory=list)
    step_start: list[Callable[["War", str], None]] = field(default_factory=list)
    step_end: list[Callable[["War", str], None]] = field(default_factory=list)
    """At the ends of a seat's action step. Victory is judged after ``step_end``."""
    before_op: list[Callable[["War", str, str], None]] = field(default_factory=list)
    after_op: list[Callable[["War", str, str], None]] = field(default_factory=list)
    """With the seat and the Op's number. ``state.op`` still tells which units it used."""
    after_event: list[Callable[["War", str], None]] = field(default_factory=list)
    entered: list[Callable[["War", Move], None]] = field(default_factory=list)
    """After a move in play."""
    attacked: list[Callable[["War", str, Unit], None]] = field(default_factory=list)
    """With the attacking seat, when a unit is fired on or hit."""
    control_changed: list[Callable[["War", str, str], None]] = field(default_factory=list)
    """With the area and its new master."""
    nation_changed: list[Callable[["War", str, str], None]] = field(default_factory=list)
    """With the nation and its new status."""
    free_orders: list[Offer] = field(default_factory=list)
    """Offered beside the Ops, and costing none."""
    effect_orders: list[Offer] = field(default_factory=list)
    """Offered while the effects of an Op are being declared."""
    airlift_orders: list[Offer] = field(default_factory=list)
    """Offered in Op 7."""
    intercepted: list[Callable[["War", Unit], None]] = field(default_factory=list)
    """With the US-side unit that has intercepted an airlift or a drop."""
    intercept_objections: list[Callable[["Situation", Unit], Iterable[Refusal]]] = field(default_factory=list)
    op_objections: list[Callable[["Situation", str, str], Iterable[Refusal]]] = field(default_factory=list)
    move_objections: list[Callable[["Situation", Move], Iterable[Refusal]]] = field(default_factory=list)
    use_objections: list[Callable[["Situation", Unit], Iterable[Refusal]]] = field(default_factory=list)
    """To a unit's moving or firing in its own side's Op."""
    target_objections: list[Callable[["Situation", Unit], Iterable[Refusal]]] = field(default_factory=list)
    """To a unit's being fired on or hit."""
    raid_objections: list[Callable[["Situation", tuple[str, str]], Iterable[Refusal]]] = field(default_factory=list)
    """With the base and the target of Op 5."""
    chit_objections: list[Callable[["Situation", str, str], Iterable[Refusal]]] = field(default_factory=list)
    """With the seat and the chit that it would play."""
    setup_objections: list[Callable[["Situation", Mapping[str, str]], Iterable[Refusal]]] = field(default_factory=list)
    """With where every unit would then stand."""
    strength: list[Callable[["Situation", Shot], Iterable[Modifier]]] = field(default_factory=list)
    nlos: list[Callable[["Situation", Shot], bool | None]] = field(default_factory=list)
    """Whether the firer shoots first. The last answer that is not ``None`` overrides its trait."""
    panels: list[Callable[["Situation"], Mapping[str, str]]] = field(default_factory=list)
    """More lines to show beside the map, by title."""
    ledger: list[Callable[["Situation"], Iterable[Points]]] = field(default_factory=list)


@dataclass(frozen=True)
class Step:
    name: str
    seat: str
    kind: str
    """``event`` or ``action``."""
    event_on: int = 0
    """The highest roll that brings a random event."""


@dataclass
class Scenario:
    places: dict[str, Place]
    nations: dict[str, Nation]
    units: dict[str, Unit]
    points: dict[str, tuple[int, Source]]
    """For control of an area, by its id; also ``taiwan-lost``, ``korea-won``, ``korea-lost`` and ``carrier``."""
    chit_names: dict[str, str]
    cups: dict[str, dict[str, int]]
    """By seat, how many it has of each kind of Hyperwar chit."""
    steps: list[Step]
    options: Mapping[str, str] = field(default_factory=dict)

    setup_order: Sequence[str] = (PRC, US)
    quotas: dict[str, Quota] = field(default_factory=dict)
    zones: dict[str, Zone] = field(default_factory=dict)
    opening_chits: dict[str, int] = field(default_factory=lambda: {PRC: 2, US: 2})
    opening_ops: int = 2
    opening_bans: set[str] = field(default_factory=lambda: {"2", "26", "c4i"})
    """Ops, and kinds of chit."""
    action_limit: int = 40
    sudden_death_from: int = 3

    events: dict[str, RandomEvent] = field(default_factory=dict)
    ops: dict[str, Op] = field(default_factory=dict)
    raids: dict[str, set[tuple[str, str]]] = field(default_factory=dict)
    """By seat, the ways from base to target that this scenario adds to Op 5."""
    barred_raids: set[tuple[str, str]] = field(default_factory=set)
    """Ways that the base game is known to lack. Any other is for the players to judge."""
    diplomacy: dict[str, int] = field(default_factory=lambda: {"MY": 4, "PH": 4, "ID": 4})
    """The nations that Op 9 can court, each with the highest roll that wins it."""
    taiwan_lift: dict[str, int] = field(default_factory=lambda: {"airborne": 2})
    """By trait, how many units Op 4 carries."""
    para_nations: set[str] = field(default_factory=lambda: {"PRC", "US", "RU"})
    lone_wolves: dict[tuple[str, str], int] = field(default_factory=dict)
    """The nations and types that may do Op 24, each with its modifier to the die."""

    endings: dict[str, Ending] = field(default_factory=dict)
    """By rule."""
    procedures: dict[str, Procedure] = field(default_factory=dict)
    """By the name that they are queued under. Putting another under a name replaces that part of the rules."""
    words: dict[str, Wording] = field(default_factory=dict)
    """By the kind of a ruling."""
    hooks: Hooks = field(default_factory=Hooks)

    def select(self, nation: str = "", *types: str, start: str = "") -> list[Unit]:
        """The units of a nation, of any of these types, that start in one place. What is left out matches all."""
        return [
            unit
            for unit in self.units.values()
            if nation in ("", unit.nation) and (not types or unit.type in types) and start in ("", unit.start)
        ]

    def seat_of(self, unit: Unit) -> str:
        return self.nations[unit.nation].seat

    def areas(self, *kinds: str) -> tuple[str, ...]:
        return tuple(place.id for place in self.places.values() if place.kind in kinds)

    def seas_by(self, *lands: str) -> tuple[str, ...]:
        """The seas next to these areas, likeliest first. Where the map is unknown, the player's word is taken."""
        places = [self.places[land] for land in lands]
        seas = dict.fromkeys([*(sea for place in places for sea in place.coasts), *self.areas("sea")])
        if all(place.borders for place in places):
            return tuple(sea for sea in seas if any(sea in place.borders for place in places))
        return tuple(seas)

    # What follows remembers its answers, so it is for play: an option that is still amending uses ``select``.

    @cached_property
    def in_play(self) -> dict[str, None]:
        """The areas that are not pools, as an ordered set."""
        return dict.fromkeys(self.areas("sea", "land", "coast", "box"))

    @cached_property
    def roster(self) -> Callable[[str, str, tuple[str, ...], str], list[Unit]]:
        @cache
        def matching(seat: str, nation: str, kinds: tuple[str, ...], trait: str) -> list[Unit]:
            return [
                unit
                for unit in self.select(nation)
                if seat in ("", self.seat_of(unit))
                and (not kinds or unit.kind in kinds)
                and trait in ("", *unit.traits)
            ]

        return matching

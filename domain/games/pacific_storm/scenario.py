"""The scenario's data: its units, nations, places and figures.

The whole scenario is everything that an option can rewrite, and the rules read it from nowhere else. It has three
layers, each knowing only those before it: ``ScenarioData`` here; ``ReadOnlyScenario`` in ``situation.py``, which adds
the rules that look at a position; and ``Scenario`` in ``actions.py``, which adds those that change one.
``printed.py`` builds it as printed, and each option that is taken then amends it in turn.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from domain.games.pacific_storm.terms import NAVAL, OTHER_SEAS, PRC, US
from domain.rulings import Source
from domain.tableside import Wording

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
    """``docs/games/pacific-storm.md`` lists those that the rules know."""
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


@dataclass(frozen=True)
class Shot:
    firer: Unit
    target: Unit
    area: str
    """The target's."""

    @property
    def factor(self) -> str:
        return factor_against(self.target.kind)


def factor_against(kind: str) -> str:
    return "asw" if kind == "sub" else kind


@dataclass(frozen=True)
class Step:
    name: str
    seat: str
    kind: str
    """``event`` or ``action``."""
    event_on: int = 0
    """The highest roll that brings a random event."""


@dataclass
class ScenarioData:
    """The map, forces and figures of the scenario: all of it that does not look at a game in play."""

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
    opening_chits: dict[str, int] = field(default_factory=lambda: {PRC: 2, US: 2})
    opening_ops: int = 2
    opening_bans: set[str] = field(default_factory=lambda: {"2", "26", "c4i"})
    """Ops, and kinds of chit."""
    action_limit: int = 40
    sudden_death_from: int = 3

    events: dict[str, RandomEvent] = field(default_factory=dict)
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

    procedures: dict[str, Procedure] = field(default_factory=dict)
    """By the name that they are queued under. Putting another under a name replaces that part of the rules."""
    words: dict[str, Wording] = field(default_factory=dict)
    """By the kind of a ruling."""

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

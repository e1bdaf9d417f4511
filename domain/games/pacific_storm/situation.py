"""Questions about one state of the game. Nothing here changes it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from domain.errors import Refusal
from domain.games.pacific_storm.scenario import Move, Points, Procedure, ScenarioData, Shot, Unit
from domain.games.pacific_storm.state import State
from domain.games.pacific_storm.terms import AT_WAR, GROUND, PRC, US
from domain.rulings import Modifier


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


@dataclass
class Ending:
    """A way for the game to end. ``moment`` is ``instant``, or the end of the ``prc-action`` or ``us-action``."""

    winner: str
    moment: str
    kind: str
    met: Callable[["Situation"], str]
    """How it has come about, or nothing if it has not."""


@dataclass
class QueryHooks:
    """The hooks that look at a position and change nothing, called in the order of their lists."""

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


@dataclass
class ReadOnlyScenario(ScenarioData):
    """The scenario's data, with the rules that only look at a position."""

    zones: dict[str, Zone] = field(default_factory=dict)
    ops: dict[str, Op] = field(default_factory=dict)
    endings: dict[str, Ending] = field(default_factory=dict)
    """By rule."""
    hooks: QueryHooks = field(default_factory=QueryHooks)


@dataclass
class Situation:
    scenario: ReadOnlyScenario
    state: State
    readings: Mapping[str, str]

    def unit(self, name: str) -> Unit:
        return self.scenario.units[name]

    def at(self, unit: Unit) -> str:
        return self.state.at[unit.id]

    def name(self, area: str) -> str:
        place = self.scenario.places.get(area)
        return place.name if place else area

    def kind_of(self, area: str) -> str:
        place = self.scenario.places.get(area)
        return place.kind if place else ""

    def seat_of(self, unit: Unit) -> str:
        return self.scenario.seat_of(unit)

    def at_war(self, nation: str) -> bool:
        return self.state.nations.get(nation) == AT_WAR

    def on_map(self, unit: Unit) -> bool:
        return self.kind_of(self.at(unit)) in ("sea", "land", "coast")

    def in_play(self, unit: Unit) -> bool:
        """On the map, or in an off-map base."""
        return self.kind_of(self.at(unit)) not in ("", "pool")

    def ashore(self, unit: Unit) -> bool:
        return unit.kind == GROUND and self.kind_of(self.at(unit)) == "land"

    def units(
        self, *areas: str, seat: str = "", nation: str = "", kinds: Iterable[str] = (), trait: str = ""
    ) -> list[Unit]:
        """The units in these areas, or with none named all that are in play. ``seat`` leaves out neutrals."""
        at, within = self.state.at, areas or self.scenario.in_play
        found = [unit for unit in self.scenario.roster(seat, nation, tuple(kinds), trait) if at[unit.id] in within]
        return [unit for unit in found if self.state.nations[unit.nation] == AT_WAR] if seat else found

    def steps_left(self, unit: Unit) -> int:
        return unit.steps - self.state.hits.get(unit.id, 0)

    def factor(self, unit: Unit, factor: str) -> int | None:
        """The unit's value at its present step, if the text or an owner gives it."""
        values, hits = unit.factors.get(factor, ()), self.state.hits.get(unit.id, 0)
        return values[hits] if hits < len(values) else None

    def holders(self, area: str) -> set[str]:
        """The seats that have ground units there."""
        return {self.seat_of(unit) for unit in self.units(area, kinds=[GROUND])}

    def contested(self, area: str) -> bool:
        return self.kind_of(area) == "land" and len(self.holders(area)) > 1

    def seas_between(self, origin: str, to: str) -> int | None:
        """The fewest sea areas on the way, if an owner's file gives the borders that show one."""
        places, reached, crossed = self.scenario.places, {origin}, 0
        edge = {origin}
        while edge:
            beside = {area for here in edge for area in places[here].borders} - reached
            if to in beside:
                return crossed
            edge = {area for area in beside if places[area].kind == "sea"}
            reached, crossed = reached | beside, crossed + 1
        return None

    def marked(self, mark: str) -> int:
        return self.state.marks.get(mark, 0)

    def times(self, op: str) -> int:
        """How often an Op has been begun."""
        return sum(done.number == op for done in self.state.ops)

    def rolled(self, *events: str) -> int:
        return sum(roll in events for roll in self.state.events)

    @property
    def opening(self) -> bool:
        """Whether it is China's first action step."""
        return self.state.acting == PRC and self.state.actions[PRC] == 1

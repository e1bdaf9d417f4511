"""What a game must provide to be refereed, shown and audited."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

from domain.assumptions import Lookup
from domain.errors import UnusableInput, did_you_mean
from domain.events import Event, FactTypes
from domain.options import Option, chosen
from domain.view.glossary import Glossary
from domain.view.presenter import Presenter
from domain.view.scene import Summary
from domain.view.workings import Odds, Stakes
from domain.waiting import Choice, Switch, Waiting

S = TypeVar("S")
S_contra = TypeVar("S_contra", contravariant=True)


@dataclass(frozen=True, slots=True)
class RuleEntry:
    """One rule of the rulebook, and whether the referee enforces it or takes the players' word."""

    rule: str
    summary: str
    status: Literal["enforced", "declared", "not-applicable"] = "enforced"


@dataclass(frozen=True, slots=True)
class Reading:
    """How an unclear rule is taken. The first choice is the default; with one choice there is nothing to select."""

    id: str
    rule: str
    question: str
    choices: Mapping[str, str]
    why: str

    @property
    def default(self) -> str:
        return next(iter(self.choices))


@dataclass(frozen=True, slots=True)
class Traits:
    """What a game has. Pages and reports ask this, and never which game it is."""

    rules: bool = True
    """Orders are judged against a rulebook."""
    table_side: bool = False
    """It is played on the players' own copy, and the referee is told only part of what happens."""
    control: bool = False
    """Sides hold areas, in ``Summary.control``."""
    combat: bool = False
    """Combats are settled in figures, in ``Caption.clash``."""
    score: bool = False
    """One series measures how the game is going, named by ``Scene.score``."""
    surfaces: bool = False
    """Pieces lie at points on pictures, in ``Summary.tabletop``."""


@dataclass(frozen=True, slots=True)
class About:
    """What is known of a game before any is set up: its names, seats, rules, readings, options and traits."""

    id: str
    title: str
    credit: str
    seats: tuple[str, ...]
    scenarios: Mapping[str, str]
    """Titles by id. The first is the default."""
    rules_version: int
    rules: Sequence[RuleEntry]
    readings: Sequence[Reading]
    verbs: Mapping[str, str] = field(default_factory=dict)
    """How each kind of order is written, by its first word."""
    options: Sequence[Option] = ()
    habits: Mapping[str, float] = field(default_factory=dict)
    """How often a bot that knows no better gives each kind of order, by its first word. One not named counts 1."""
    has: Traits = Traits()
    glossary: Glossary = field(default_factory=Glossary)
    routine: frozenset[str] = frozenset()
    """The first words of the orders that need no warning that they are final, unless they end the game: those given
    in order to throw, and the answers in the course of a fight or a procedure."""

    def check_playable(self) -> None:
        """Refuse to create a game from its name alone if it has no seats until somebody sets it up."""
        if not self.seats:
            raise UnusableInput(
                f"{self.title} needs a set-up that names its sides. Set one up from the home page or with "
                "POST /api/v1/tables, or type a record that has a 'Sides:' header."
            )

    def check_has_rules(self, wanted: str) -> None:
        if not self.has.rules:
            raise UnusableInput(
                f"This game has no rules here, so it has no {wanted}. "
                "'staffride audit' lists what is odd in it, and 'staffride state --at' shows any position."
            )

    def choose(self, wanted: Mapping[str, str]) -> dict[str, str]:
        """The value of each option that is taken, for ``Setup.options``."""
        return chosen(self.title, self.options, wanted)

    def seats_for(self, options: Mapping[str, str]) -> tuple[str, ...]:
        return next((option.seats for option in self.options if option.seats and option.id in options), self.seats)

    def scenario(self, wanted: str | None) -> str:
        if wanted is None:
            return next(iter(self.scenarios))
        if wanted not in self.scenarios:
            raise UnusableInput(f"{self.title} has no scenario '{wanted}'. Choose {', '.join(self.scenarios)}.")
        return wanted

    def select(self, wanted: Mapping[str, str]) -> dict[str, str]:
        """The choice for every selectable reading: the one wanted, or else its default."""
        register = {reading.id: reading for reading in self.readings}
        for name, choice in wanted.items():
            if name not in register:
                hint = did_you_mean(name, register) or f"'staffride readings {self.id}' lists them."
                raise UnusableInput(f"{self.title} has no reading or option '{name}'. {hint}")
            if choice not in register[name].choices:
                choices = ", ".join(register[name].choices)
                raise UnusableInput(f"The reading '{name}' has no choice '{choice}'. Choose {choices}.")
        return {name: wanted.get(name, one.default) for name, one in register.items() if len(one.choices) > 1}


@dataclass(frozen=True, slots=True)
class Setup:
    """What a game is played with. The first event pins it, so an archive is complete on another machine."""

    game: str
    scenario: str
    rules_version: int
    data: Mapping[str, Any]
    readings: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    position: Sequence[str] | None = None
    """The lines of a typed ``[position]``, which replace the scenario's set-up."""

    def in_force(self, readings: Sequence[Reading]) -> dict[str, str]:
        """The choice for each of a game's readings: the one pinned here, or else its default."""
        return {one.id: self.readings.get(one.id, one.default) for one in readings}


class PositionError(UnusableInput):
    """A fault in ``Setup.position``. ``index`` counts its lines from 0, and is ``None`` if one is missing."""

    def __init__(self, index: int | None, message: str, rule: str = "notation") -> None:
        super().__init__(message)
        self.index = index
        self.rule = rule


class Rules(Protocol[S_contra]):
    """A game's rules, bound to one setup. No method changes the state that it is given.

    ``open``, ``decide`` and ``resolve`` return every event up to the next point at which the game waits.
    """

    def open(self) -> list[Event]:
        """The set-up. Raises ``PositionError``."""

    def waiting(self, state: S_contra) -> Waiting: ...

    def choices(self, state: S_contra) -> list[Choice]:
        """The legal answers to the decision that the game waits for. ``decide`` accepts each, and their variants."""

    def spell(self, order: str) -> str:
        """The order in its standard spelling. Raises ``Unreadable``."""

    def decide(self, state: S_contra, order: str, waive: frozenset[str] = frozenset()) -> list[Event]:
        """Judge the awaited seat's order, overlooking the rules in ``waive``. Raises ``Refusal``."""

    def resolve(self, state: S_contra, outcome: Sequence[int] | str) -> list[Event]:
        """Judge the faces of the awaited roll, or the result of the awaited draw."""

    def correct(self, state: S_contra, correction: str) -> list[Event]:
        """Carry out an agreed correction, keeping the game's invariants. Raises ``Refusal``."""

    def odds(self, state: S_contra, order: str) -> Odds | None:
        """The chances of a legal order, or ``None`` if it risks nothing. Raises ``Refusal``."""

    def stakes(self, state: S_contra) -> Stakes | None:
        """What rides on the awaited roll, or ``None`` if the game puts no worth on it. It must need no secret."""


@runtime_checkable
class TakesAsides(Protocol):
    """Rules that offer ``Decision.asides``."""

    def aside(self, state: Any, seat: str, order: str, waive: frozenset[str] = frozenset()) -> list[Event] | None:
        """Judge an order that any seat may give, or return ``None`` if it is not one. Raises ``Refusal``."""


@runtime_checkable
class VariesOrders(Protocol):
    """Rules whose orders have variants, such as an attack with part of a stack or with support."""

    def switches(self, state: Any, order: str) -> list[Switch]:
        """What can be added to a legal order or left out of it."""

    def is_wasteful(self, state: Any, order: str) -> bool:
        """Whether a legal order spends something that cannot change its result."""


@runtime_checkable
class Reconsiders(Protocol):
    """Rules that work totals out from the whole game, so that a newly adopted reading changes past totals too."""

    def reconsider(self, state: Any, reading: str) -> list[Event]:
        """The events that bring the state into line with ``reading``, which has just been changed."""


@runtime_checkable
class KeepsFacts(Protocol):
    """Rules that number what the seats declare, and log a correction under whoever asked for it."""

    def correct(self, state: Any, correction: str, author: str = "") -> list[Event]: ...

    def completed(self, state: Any, correction: str, author: str) -> str:
        """The correction with its implied parts, such as a piece's side, written out. Raises ``Refusal``."""

    def corrections_since(self, shared: Any, now: Any, then: Any) -> list[str]:
        """The corrections that ``now`` has and ``then`` lacks, of the facts in their common ancestor ``shared``."""


@runtime_checkable
class HasCombats(Protocol):
    """Rules that ask questions between the order that begins a combat and its result."""

    def in_combat(self, state: Any) -> bool:
        """Whether what the game waits for is such an answer."""


@runtime_checkable
class TakesStatedRolls(Protocol):
    """Rules that can go on from what the players' own table made of a roll."""

    def resolve_stated(self, state: Any, faces: Sequence[int], stated: Lookup) -> list[Event]:
        """As ``resolve``, with the stated result in place of the rules' own. Raises ``Refusal``."""


@runtime_checkable
class TypesValues(Protocol):
    """A game whose typed position can give an owner's values."""

    def data_in_force(self, setup: Setup) -> Mapping[str, Any]:
        """The pinned data, with the position's values laid over it."""


@dataclass(frozen=True, slots=True)
class TypedPosition:
    """A state as the lines of a ``[position]``."""

    lines: Sequence[str]
    omissions: Sequence[str]
    """What the state remembers and no line can say."""


@runtime_checkable
class TypesPosition(Protocol):
    """Rules whose states can be written as a ``[position]``."""

    def typed_position(self, state: Any) -> TypedPosition | None:
        """``None`` where no position can begin, as in the middle of a combat."""


@dataclass(frozen=True, slots=True)
class TypedSetup:
    """A game's own set-up as a record gives it."""

    name: str
    has_map: bool
    lines: Sequence[str] | None
    """Its ``[position]``, if the headers do not say everything."""


@runtime_checkable
class TypesSetup(Protocol):
    """Rules whose data is the players' own set-up, which a record must therefore hold."""

    def typed_setup(self) -> TypedSetup: ...


class Game(Protocol[S]):
    """A game. Its facts, state and summary use no rule, so a stored game outlives any change to the rules."""

    about: About
    facts: FactTypes
    state_type: type[S]
    """A dataclass of plain values whose defaults are the state before any event."""

    def summary(self, state: S) -> Summary: ...

    def rules(self, setup: Setup) -> Rules[S]: ...

    def presenter(self, setup: Setup) -> Presenter[S]: ...

"""What a game of Red Beach One remembers beyond the common part, and the facts that change it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from domain.events import Fact
from domain.games.red_beach_one.hexes import is_hex, neighbours
from domain.games.red_beach_one.terms import DESTROYED, HQ, INFANTRY, JP, RESISTANCE, TANK, US, fort_at, terrain_key
from domain.tableside import TableState
from domain.tableside.facts import TurnBegan


@dataclass(frozen=True, slots=True)
class Unit:
    kind: str
    formation: str = ""
    """Its battalion or, for a regimental HQ, its regiment."""
    strength: int | None = None
    steps: int | None = None
    """With ``strength``, absent for HQs, ready-named companies and Japanese tanks: theirs are ``given``."""
    fact: int | None = None
    """The declaration that gave them."""
    lost: int = 0
    markers: int = 0
    """The lost steps that count against the face that is up (1.2)."""
    back: int | None = None
    """The strength on that face, once the counter is turned over."""


@dataclass(frozen=True, slots=True)
class Combat:
    """A Marine attack from ``at`` on the fort in ``target``, or with no target a Japanese assault on ``at``."""

    at: str
    target: str = ""
    supports: Sequence[str] = ()
    adjustment: int = 0
    infantry: int = 0
    tank: str = ""
    """The assault's force."""
    provoked: bool = False
    """That the Marines rolled 11 or 12 (9.21)."""


@dataclass
class State(TableState):
    number: int = 0
    date: int = 0
    night: bool = False
    units: dict[str, Unit] = field(default_factory=dict)
    combat: Combat | None = None

    @property
    def resistance(self) -> int:
        return self.total(RESISTANCE)

    def at(self, piece: str) -> str:
        return self.pieces[piece].at

    def has(self, piece: str, mark: str) -> bool:
        return mark in self.pieces[piece].marks

    def marked(self, mark: str) -> list[str]:
        return sorted(name for name, token in self.pieces.items() if mark in token.marks)

    def marines(self) -> list[str]:
        return sorted(name for name, token in self.pieces.items() if token.side == US and name in self.units)

    def stack(self, place: str) -> list[str]:
        return sorted(name for name in self.pieces_at(place) if name in self.units and self.pieces[name].side == US)

    def ashore(self) -> list[str]:
        return [name for name in self.marines() if is_hex(self.at(name))]

    def held_hexes(self) -> list[str]:
        return sorted({self.at(name) for name in self.ashore()})

    def of_kind(self, names: Iterable[str], *kinds: str) -> list[str]:
        return [name for name in names if self.units[name].kind in kinds]

    def fighters(self, names: Iterable[str]) -> list[str]:
        return self.of_kind(names, INFANTRY, TANK)

    def combat_units(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self.units[name].kind != HQ]

    def hqs_last(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: self.units[name].kind == HQ)

    def surveyed(self) -> list[str]:
        """The hexes whose terrain has been declared."""
        return [key[-4:] for key in self.known if key == terrain_key(key[-4:])]

    def forts(self, *, destroyed: bool) -> list[str]:
        """The hexes of the forts that the referee has been told of."""
        forts = (token for name, token in self.pieces.items() if token.side == JP and name == fort_at(token.at))
        return sorted(token.at for token in forts if (DESTROYED in token.marks) == destroyed)

    def forts_beside(self, number: str) -> list[str]:
        around = (near for near in neighbours(number) if fort_at(near) in self.pieces)
        return [near for near in around if not self.has(fort_at(near), DESTROYED)]


@dataclass(frozen=True)
class TurnOpened(TurnBegan, name="turn-opened"):
    number: int = 0
    day_of_month: int = 0
    night: bool = False

    def apply(self, state: TableState) -> None:
        super().apply(state)
        assert isinstance(state, State)
        state.number, state.date, state.night = self.number, self.day_of_month, self.night


@dataclass(frozen=True)
class UnitsSet(Fact[State], name="units-set"):
    """Units join the game, or their steps or faces change."""

    units: dict[str, Unit]

    def apply(self, state: State) -> None:
        state.units.update(self.units)


@dataclass(frozen=True)
class CombatSet(Fact[State], name="combat-set"):
    combat: Combat | None

    def apply(self, state: State) -> None:
        state.combat = self.combat

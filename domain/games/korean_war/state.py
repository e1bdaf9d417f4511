"""What this game remembers beyond its declarations, and the facts that record it."""

from dataclasses import dataclass, field

from domain.events import Fact
from domain.games.korean_war.terms import Terms
from domain.tableside import Play, Procedures, TableState


@dataclass(frozen=True, slots=True)
class Check:
    """A roll for intervention. No correction changes its figures."""

    phase: int
    fact: int
    """The declaration that called for it."""
    die: int
    modifier: int
    result: str = ""
    """As the owner's table gives it. Otherwise it is declared."""


@dataclass
class State(TableState):
    action_phase: int = 0
    """The latest to begin, counted from 1 through the whole game."""
    checks: list[Check] = field(default_factory=list)

    @property
    def victory(self) -> str:
        return self.result.kind if self.result and self.result.winner else ""


@dataclass(frozen=True)
class WarBegan(Fact[State], name="war-began"):
    control: dict[str, str]

    def apply(self, state: State) -> None:
        state.control = dict(self.control)


@dataclass(frozen=True)
class ActionPhaseBegan(Fact[State], name="action-phase-began"):
    count: int
    phase: str

    def apply(self, state: State) -> None:
        state.action_phase, state.phase = self.count, self.phase


@dataclass(frozen=True)
class Checked(Fact[State], name="intervention-checked"):
    check: Check

    def apply(self, state: State) -> None:
        state.checks.append(self.check)


@dataclass(frozen=True)
class Resumed(Fact[State], name="war-resumed"):
    """A correction has shown that the game was not over."""

    def apply(self, state: State) -> None:
        state.result = None


WarPlay = Play[State, Terms]
procedure = Procedures()

"""The course of one combat."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.events import Fact
from domain.games.coree1950.state import Combat, State


@dataclass(frozen=True, kw_only=True)
class Attacked(Fact[State], name="attacked"):
    kind: str
    seat: str
    origin: str
    target: str
    attackers: Sequence[str]
    defenders: Sequence[str]
    lead: str
    defender_lead: str | None
    op: bool = False
    """An OP was spent for its two columns."""
    op_spent: int = 0
    commandos: bool = False

    def apply(self, state: State) -> None:
        state.combat = Combat(
            kind=self.kind,
            seat=self.seat,
            origin=self.origin,
            target=self.target,
            attackers=list(self.attackers),
            defenders=list(self.defenders),
            lead=self.lead,
            defender_lead=self.defender_lead,
            op=self.op,
            commandos=self.commandos,
        )
        state.op[self.seat] -= self.op_spent
        state.turn.commandos_used |= self.commandos
        state.phase.attacks += 1
        state.phase.attacked_from.append(self.origin)
        state.phase.attacked += self.attackers


class CombatFact(Fact[State]):
    """A fact about the combat that is under way."""

    def apply(self, state: State) -> None:
        if state.combat is None:
            raise ValueError(f"'{self.name}' belongs to no combat")
        self.apply_to(state.combat)

    def apply_to(self, combat: Combat) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class DefenceLed(CombatFact, name="defence-led"):
    unit: str

    def apply_to(self, combat: Combat) -> None:
        combat.defender_lead = self.unit


@dataclass(frozen=True)
class SmithDecided(CombatFact, name="smith-decided"):
    committed: bool

    def apply(self, state: State) -> None:
        super().apply(state)
        state.turn.smith_used |= self.committed

    def apply_to(self, combat: Combat) -> None:
        combat.smith = self.committed


@dataclass(frozen=True)
class Fought(CombatFact, name="fought"):
    origin: str
    target: str
    result: str
    overrun: bool

    def apply_to(self, combat: Combat) -> None:
        combat.result, combat.overrun = self.result, self.overrun


@dataclass(frozen=True)
class Held(CombatFact, name="held"):
    seat: str
    zone: str

    def apply_to(self, combat: Combat) -> None:
        combat.held = True


@dataclass(frozen=True)
class Advanced(CombatFact, name="advanced"):
    units: Sequence[str]
    origin: str
    zone: str

    def apply(self, state: State) -> None:
        super().apply(state)
        state.at.update(dict.fromkeys(self.units, self.zone))

    def apply_to(self, combat: Combat) -> None:
        combat.advanced = list(self.units)

"""What the players may put right, as forms to fill in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from domain.waiting import Prompt


@dataclass(frozen=True, slots=True)
class DeclaredFact:
    """A fact that a seat declared, as it now reads."""

    number: int
    turn: str
    seat: str
    prompt: Prompt
    """The form that it fills, with ``values``."""
    values: Mapping[str, int | str]
    prompts: Sequence[Prompt]
    """The forms that a correction may fill. One of them may strike the fact out."""

    @property
    def words(self) -> str:
        """Each value after its label, or the form's own label if it has no values."""
        return "; ".join(f"{one.label}: {self.values[one.name]}" for one in self.prompt.parameters) or self.prompt.label


@runtime_checkable
class OffersCorrections(Protocol):
    """Rules that describe what ``correct`` takes, so that nobody need know its notation."""

    def declared_facts(self, state: Any) -> Sequence[DeclaredFact]: ...

    def board_corrections(self, state: Any) -> Sequence[Prompt]:
        """The forms that put pieces and tracks right."""

"""What helps one seat to fill in an order's form. None of it is stored, and no rule reads it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, runtime_checkable

from domain.waiting import Choice, Decision, Prompt


@dataclass(frozen=True, slots=True)
class Hint:
    """How to offer one parameter. An order may still give any value that the parameter admits."""

    labels: Mapping[str, str] = field(default_factory=dict)
    """What to call each value."""
    closed: Mapping[str, str] = field(default_factory=dict)
    """For each value that would be refused now, why."""
    pieces: Sequence[str] = ()
    """The pieces worth offering, if it names pieces."""
    area: str = ""
    """The area whose pieces are listed first."""
    against: str = ""
    """An earlier parameter, whose piece must be of another side than this one's."""
    places: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """If it names an area, those that are open to each piece that the order may name."""
    sorts: Mapping[str, str] = field(default_factory=dict)
    """The sort of each value, for another parameter's ``suggested``."""
    suggested: Mapping[str, str] | None = None
    """A value to offer in place of the last one given, by the sorts of the order's other values, joined by `` / ``."""
    fresh: bool = False
    """Its last value is unlikely to be wanted again."""
    without: str = ""
    """If it may be left empty, the form of the prompt that then applies."""


@dataclass(frozen=True, slots=True)
class Guided(Prompt):
    """A prompt as one seat is shown it."""

    hints: Mapping[str, Hint] = field(default_factory=dict)
    """By the parameter's name."""
    leads: bool = False
    """It is the likeliest order, so its form opens at once."""
    repeats: bool = False
    """It is often given several times running, so its form stays open."""
    rolls: bool = False
    """It may bring a roll, so its odds are worth showing."""

    @classmethod
    def of(cls, prompt: Prompt) -> "Guided":
        return cls(prompt.form, prompt.label, prompt.parameters, prompt.rule)

    @property
    def verb(self) -> str:
        return self.form.partition(" ")[0]

    def hinting(self, name: str, **more: Any) -> "Guided":
        """This prompt with more fields of one parameter's hint."""
        return replace(self, hints={**self.hints, name: replace(self.hints.get(name, Hint()), **more)})


@runtime_checkable
class Briefs(Protocol):
    """Rules that tell a seat more than the decision, which is the same for everyone."""

    def brief(self, state: Any, decision: Decision, seat: str, choices: Sequence[Choice]) -> Decision:
        """The decision as it is shown to ``seat`` alone, who has ``choices``. It may rest on that seat's secrets."""

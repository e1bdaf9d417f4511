"""What a game waits for: a seat's decision, a roll, a draw, or (``None``) nobody."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Parameter:
    """A free value in a prompt."""

    name: str
    label: str
    kind: Literal["number", "choice", "text"]
    least: int | None = None
    most: int | None = None
    choices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Prompt:
    """An order whose values cannot be listed. ``form`` is its text, with a ``{name}`` for each parameter."""

    form: str
    label: str
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True, slots=True)
class Decision:
    seat: str
    rule: str
    question: str
    forced: str | None = None
    """The one legal answer, if there is only one: it is taken and recorded without asking."""
    default: str | None = None
    """For an offer that players pass over in silence, the answer meant by a typed record that skips it."""
    prompts: tuple[Prompt, ...] = ()


@dataclass(frozen=True, slots=True)
class Roll:
    seat: str | None
    """Who throws. ``None`` when either player may."""
    rule: str
    purpose: str
    dice: int = 1
    sides: int = 6


@dataclass(frozen=True, slots=True)
class Draw:
    seat: str | None
    rule: str
    purpose: str
    among: tuple[str, ...]


Waiting = Decision | Roll | Draw | None


@dataclass(frozen=True, slots=True)
class Choice:
    """One legal order, with what a page needs to offer it by clicking."""

    order: str
    label: str
    pieces: tuple[str, ...] = ()
    origin: str | None = None
    target: str | None = None

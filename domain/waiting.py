"""What a game waits for: a seat's decision, a roll, a draw, or (``None``) nobody."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from domain.errors import did_you_mean

LONGEST_TEXT = 300
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class Parameter:
    """A value that a player fills in. Its fields are a stored format, because a declared fact keeps its form."""

    name: str
    label: str
    kind: Literal["number", "choice", "text"]
    least: int | None = None
    most: int | None = None
    choices: tuple[str, ...] = ()
    likely: tuple[str, ...] = ()
    """Plausible values, for a page to suggest and for a bot that has to invent one."""

    def admits(self, text: str) -> bool:
        text = text.strip()
        if self.kind == "choice":
            return self._choice(text) is not None
        if self.kind == "text":
            return 0 < len(text) <= LONGEST_TEXT
        if not _WHOLE_NUMBER.fullmatch(text):
            return False
        return (self.least is None or int(text) >= self.least) and (self.most is None or int(text) <= self.most)

    def fault(self, text: str) -> str:
        """Advice on what to write in place of ``text``, or nothing if it is admitted."""
        if self.admits(text):
            return ""
        if self.kind == "choice":
            listed = ", ".join(self.choices[:12]) + (" and others" if len(self.choices) > 12 else "")
            return did_you_mean(text, self.choices) or (f"Choose among {listed}." if listed else "There is none now.")
        if self.kind == "text":
            return f"Write from 1 to {LONGEST_TEXT} characters."
        bounds = [f" {word} {end}" for word, end in (("from", self.least), ("up to", self.most)) if end is not None]
        return f"Give a whole number{''.join(bounds)}."

    def value(self, text: str) -> int | str:
        """The number, choice or text that an admitted ``text`` means."""
        text = text.strip()
        return int(text) if self.kind == "number" else self._choice(text) or text

    def _choice(self, text: str) -> str | None:
        return next((choice for choice in self.choices if choice.casefold() == text.casefold()), None)


@dataclass(frozen=True, slots=True)
class ListParameter(Parameter):
    """A text that names several things, with commas between. ``many`` tells a page so, and is never stored."""

    many: bool = True


def name_list(name: str, label: str, likely: Iterable[str] = ()) -> ListParameter:
    return ListParameter(name, label, "text", likely=tuple(likely))


@dataclass(frozen=True, slots=True)
class Prompt:
    """An order whose values cannot be listed. ``form`` is its text, with a ``{name}`` for each parameter."""

    form: str
    label: str
    parameters: tuple[Parameter, ...]
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Decision:
    """A question that one seat must answer with an order."""

    seat: str
    rule: str
    question: str
    forced: str | None = None
    """The one legal answer, if there is only one: it is taken and recorded without asking."""
    default: str | None = None
    """For an offer that players pass over in silence, the answer meant by a typed record that skips it."""
    prompts: tuple[Prompt, ...] = ()
    asides: tuple[Prompt, ...] = ()
    """Orders that any seat may give meanwhile, and that leave this decision waiting."""


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice that must be thrown before the game goes on."""

    seat: str | None
    """Who throws. ``None`` when either player may."""
    rule: str
    purpose: str
    dice: int = 1
    sides: int = 6
    secret: tuple[str, ...] = ()
    """The only seats that may see the faces before the game ends. With none, the roll is public."""


@dataclass(frozen=True, slots=True)
class Draw:
    """A random pick of one of ``among``, which must be made before the game goes on."""

    seat: str | None
    rule: str
    purpose: str
    among: tuple[str, ...]
    secret: tuple[str, ...] = ()
    """The seats that the rules will tell what was drawn. With none, the draw is public."""
    hidden: tuple[str, ...] = ()
    """What other seats hold unseen. A declared draw may name one of these, since a refusal would give it away."""


Waiting = Decision | Roll | Draw | None


@dataclass(frozen=True, slots=True)
class Switch:
    """A part of an order that is ``on`` or off. ``order`` is the same order with this part the other way."""

    label: str
    on: bool
    order: str
    barred: str = ""
    """Why it cannot be changed, if it cannot."""


@dataclass(frozen=True, slots=True)
class Choice:
    """One legal order, with what a page needs to offer it by clicking."""

    order: str
    label: str
    pieces: tuple[str, ...] = ()
    origin: str | None = None
    target: str | None = None
    form: str = field(default="", compare=False)
    """The ``Prompt.form`` that it fills, if the decision has one for it."""
    risky: bool = field(default=False, compare=False)
    """Whether it may cost or tire a piece, so that its odds are shown with it."""
    variant: bool = field(default=False, compare=False)
    """Whether the switches of another choice lead to it."""
    verb: str = field(init=False)
    """The order's first word."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "verb", self.order.partition(" ")[0])

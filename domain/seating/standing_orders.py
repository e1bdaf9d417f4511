"""Standing orders: a seat's sealed answers to the questions that its opponent's phase may put to it."""

from dataclasses import dataclass, replace
from typing import Any, Protocol, runtime_checkable

from domain.events import Event, Secret
from domain.seating.state import Seating, SeatingFact
from domain.view.captions import Caption

VERB = "standing"
"""The verb that sets standing orders, and all that the log shows of that order. No game may use it."""
CLEARING = ("", "none", "clear")


class StandingOrderPolicy(Protocol):
    """Reads and follows one game's standing orders."""

    @property
    def help(self) -> tuple[str, ...]:
        """How they are written, a line for each point."""

    def spell(self, text: str) -> str:
        """The text in its standard spelling. Raises ``Unreadable``."""

    def answer(self, state: Any, text: str) -> str | None:
        """The legal order that the awaited seat's text gives, or ``None`` if the seat must be asked."""


@runtime_checkable
class TakesStandingOrders(Protocol):
    """A game that takes standing orders. None has to."""

    def standing_policy(self, rules: Any) -> StandingOrderPolicy: ...


@dataclass(frozen=True)
class StandingChanged(SeatingFact, name="standing-changed"):
    """The public fact that a seat set, replaced or cleared its standing orders. It does not say which."""

    seat: str

    def apply(self, state: Seating) -> None:
        state.standing[self.seat] = None


@dataclass(frozen=True)
class StandingOrders(SeatingFact, name="standing-orders"):
    """The secret of a ``StandingChanged``. With no text, the orders are cleared."""

    seat: str
    text: str

    def apply(self, state: Seating) -> None:
        state.standing[self.seat] = self.text


def text_in(order: str) -> str | None:
    """What follows the verb, if ``order`` changes standing orders."""
    verb, *words = order.split() or [""]
    if verb.casefold().rstrip(":") != VERB:
        return None
    text = " ".join(words)
    return "" if text.casefold() in CLEARING else text


def sealed(seat: str, text: str) -> Event:
    return Event(StandingChanged(seat), secret=Secret((seat,), StandingOrders(seat, text)))


def marked(caption: Caption, standing: bool) -> Caption:
    """The caption of a step's first event, saying so if standing orders gave the order."""
    return replace(caption, text=f"By standing order: {caption.text}", quiet=False) if standing else caption

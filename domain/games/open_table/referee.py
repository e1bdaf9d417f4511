"""The ``Rules`` of a table that has none. It waits for nobody, and takes no order."""

from collections.abc import Sequence

from domain.errors import Untimely
from domain.events import Event
from domain.games.open_table.state import State
from domain.waiting import Choice


class NoRules:
    def open(self) -> list[Event]:
        return []

    def waiting(self, state: State) -> None:
        return None

    def choices(self, state: State) -> list[Choice]:
        return []

    def spell(self, order: str) -> str:
        return order

    def decide(self, state: State, order: str, waive: frozenset[str] = frozenset()) -> list[Event]:
        raise _no_orders()

    def resolve(self, state: State, outcome: Sequence[int] | str) -> list[Event]:
        raise _no_orders()

    def correct(self, state: State, correction: str) -> list[Event]:
        raise _no_orders()

    def odds(self, state: State, order: str) -> None:
        raise _no_orders()

    def stakes(self, state: State) -> None:
        return None


def _no_orders() -> Untimely:
    return Untimely("sequence", "This game was played elsewhere and has no rules here, so no order can be judged.")

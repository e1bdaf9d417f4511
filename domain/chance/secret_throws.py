"""Secret rolls and draws: what everyone sees of one, what is sealed, and how it is proved."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, Protocol, runtime_checkable

from domain.chance import throws
from domain.chance.proofs import root_above, tree_depth
from domain.events import Event, Secret
from domain.match import Step
from domain.seating.state import (
    Drawn,
    DrawnInSecret,
    InSecret,
    Rolled,
    RolledInSecret,
    Sealed,
    SealedDraw,
    SealedRoll,
    Seating,
)
from domain.waiting import Draw, Roll, Waiting


@runtime_checkable
class Redeals(Protocol):
    """Rules whose game can be forked by someone who has not seen all of its secret throws."""

    def redeal(self, state: Any) -> list[Event]:
        """The events that call for fresh throws in place of those that ``state`` lacks. Raises ``Refusal``."""


def is_secret(waiting: Waiting) -> bool:
    return isinstance(waiting, Roll | Draw) and bool(waiting.secret)


def sealed(waiting: Waiting, step: Step, link: str | None = None, path: Sequence[str] = ()) -> Step:
    """The step with its throw sealed, if that is secret. ``link`` and ``path`` prove a throw that the server made."""
    throw = step.events[0].fact if step.events else None
    if not isinstance(waiting, Roll | Draw) or not waiting.secret or not isinstance(throw, Rolled | Drawn):
        return step
    contents: dict[str, Any] = asdict(throw) | {"link": None, "number": None, "leaf": throw.link, "path": list(path)}
    secret = SealedRoll(**contents) if isinstance(throw, Rolled) else SealedDraw(**contents)
    public = replace(outside_of(secret), link=link, number=throw.number)
    holders = waiting.secret if isinstance(waiting, Roll) else ()
    return Step(public.order, [Event(public, secret=Secret(holders, secret)), *step.events[1:]])


def outside_of(throw: Sealed) -> InSecret:
    """The public fact for a secret throw, without the link that it spent."""
    if isinstance(throw, SealedDraw):
        return DrawnInSecret(seat=throw.seat, rule=throw.rule, purpose=throw.purpose)
    dice = len(throw.faces)
    return RolledInSecret(seat=throw.seat, rule=throw.rule, purpose=throw.purpose, dice=dice, sides=throw.sides)


def is_proved(throw: Sealed, before: Seating) -> bool:
    """Whether a secret throw's leaf is the one committed for the next throw, and gives that outcome."""
    if throw.leaf is None or len(throw.path) != tree_depth(before.links):
        return False
    committed = root_above(throw.leaf, before.next_leaf, throw.path) == before.root
    return committed and throws.proved(throws.answered_by(throw), before, throw.leaf).order == throw.order

"""How much memory a picture may take, and the turn that a large one waits for."""

from collections.abc import Callable
from contextvars import ContextVar

from domain.errors import UnusableInput

SMALL, LARGE = 400_000_000, 1_800_000_000
"""In bytes: what a picture may take at any time, and what one may take while no other is large."""

wait_for_turn: ContextVar[Callable[[], None]] = ContextVar("wait_for_turn", default=lambda: None)
"""Returns once no other job may hold a large picture. A command runs alone, and has nothing to wait for."""


def make_room(name: str, needed: int, most: int = LARGE) -> None:
    """Return when a picture may take ``needed`` bytes. Raises ``UnusableInput`` if that is over ``most``."""
    if needed > most:
        raise UnusableInput(
            f"{name} would take {needed // 10**6:,} MB of memory, and may take {most // 10**6:,}. "
            "Scale it down, or save it as a PNG or as a JPEG that is not progressive."
        )
    if needed > SMALL:
        wait_for_turn.get()()

"""How large a stored game may grow. Files are read whatever their length: these limits protect a store."""

from domain.errors import UnusableInput

LONGEST_GAME = 30_000
"""In events: about ten whole games."""


def check_length(events: int) -> None:
    if events > LONGEST_GAME:
        raise UnusableInput(f"A stored game may have {LONGEST_GAME:,} events, and this would have {events:,}.")

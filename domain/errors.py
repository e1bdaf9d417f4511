"""Failures that a user can cause and mend. Anything else that is raised is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches


class StaffrideError(Exception):
    """An expected failure. Its message says where, what and what to try."""


class UnusableInput(StaffrideError):
    """A file, request or setting that cannot be understood."""


class Refusal(StaffrideError):
    """A ruling against an order: the rule, the reason, and what would be legal."""

    def __init__(self, rule: str, reason: str, hint: str = "", *, reading: str | None = None) -> None:
        super().__init__(f"{reason} {hint}".strip())
        self.rule = rule
        self.reason = reason
        self.hint = hint
        self.reading = reading


class Unreadable(Refusal):
    """Text that is no order at all, so no rule of the game was reached."""

    def __init__(self, reason: str, hint: str = "") -> None:
        super().__init__("notation", reason, hint)


class Untimely(Refusal):
    """An order of a kind that the game is not waiting for, whatever its details."""


class OutOfTurn(Untimely):
    """An order from a seat that the game is not waiting for."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence offering near spellings, or nothing if none is near."""
    spellings = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold(), spellings, n=3)
    return f"Did you mean {' or '.join(spellings[name] for name in near)}?" if near else ""

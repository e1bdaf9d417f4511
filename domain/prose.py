"""Turns of phrase that captions, messages and reports share."""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    """Like ``a, b and c``. No names give no words."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"

"""Turns of phrase that captions, messages and reports share."""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    """Like ``a, b and c``. No names give no words."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def capitalised(text: str) -> str:
    """Unlike ``str.capitalize``, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]

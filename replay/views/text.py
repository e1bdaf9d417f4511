"""Values and wrapped lines as plain text, for a terminal."""

from collections.abc import Mapping
from textwrap import wrap
from typing import Any

WIDTH = 100


def shown(value: Any) -> str:
    """A JSON value as plain text."""
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {shown(part)}" for name, part in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def hanging(label: str, text: str) -> list[str]:
    """``text`` wrapped beside ``label``. Hyphens never break, since units' names have them."""
    return wrap(text or "-", WIDTH, initial_indent=label, subsequent_indent=" " * len(label), break_on_hyphens=False)

"""The positions in the ids of a report's paragraphs, such as ``battle-287`` and ``point-tide-934``."""

import re
from collections.abc import Callable

_NUMBERED = re.compile(r"(?:battle|talk|chapter)-([0-9]{1,9})(?:-.+)?|point-.+-([0-9]{1,9})")


def position_in(name: str) -> int | None:
    """``None`` for a paragraph that is named after a turn or a section."""
    found = _NUMBERED.fullmatch(name)
    return int(found[1] or found[2]) if found else None


def renumbered(name: str, moved: Callable[[int], int]) -> str:
    """The id of the same paragraph in a log whose events have ``moved``."""
    if not (found := _NUMBERED.fullmatch(name)):
        return name
    start, end = found.span(1 if found[1] else 2)
    return f"{name[:start]}{moved(int(name[start:end]))}{name[end:]}"

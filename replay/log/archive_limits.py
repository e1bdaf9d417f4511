"""How large an archive may be. One that is too large is refused unparsed, since parsing takes many times the memory."""

import re
from dataclasses import dataclass

from config.readers.text import opening_text
from domain.games import has_no_rules
from replay.log.archive_file import ArchiveError

_GAME = re.compile(r'"game"\s*:\s*"([\w-]+)"')
_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n|\Z)")


@dataclass(frozen=True, slots=True)
class Limits:
    size: int
    lines: int
    longest_line: int


REFEREED = Limits(size=64_000_000, lines=200_000, longest_line=6_000_000)
OPEN_TABLE = Limits(size=500_000_000, lines=450_000, longest_line=64_000_000)
"""For a game with no rules, which has more events, and one that lays out every piece."""


def limits_for(opening: bytes) -> Limits:
    """The limits of an archive that begins so, by the game that its header names."""
    named = _GAME.search(opening_text(opening))
    return OPEN_TABLE if named and has_no_rules(named[1]) else REFEREED


def check_size(archive: bytes) -> None:
    most = limits_for(archive)
    if len(archive) > most.size:
        raise ArchiveError(1, f"an archive may have {most.size:,} bytes, and this file has more.")
    if max(archive.count(b"\n"), archive.count(b"\r")) > most.lines:
        raise ArchiveError(most.lines + 1, f"an archive may have {most.lines:,} lines.")
    for number, line in enumerate(_LINE.finditer(archive), 1):
        if len(line[0].strip()) > most.longest_line:
            raise ArchiveError(number, f"a line may have {most.longest_line:,} bytes. Put one event on each.")

"""Reads a record's text. Whether its orders are legal is for the game to say."""

import re
from collections.abc import Callable, Sequence

from domain.chance.throws import is_throw
from domain.game import About
from domain.record.escapes import unescape
from domain.record.headers import key_of, read_headers, second_record
from domain.record.model import SEALED, Line, Note, Order, Record, RecordError, quoted
from domain.record.scanner import numbered, scan, tidy
from domain.record.tags import KINDS, is_tag, tagged
from domain.seating.disputes.state import BOTH, UMPIRE
from domain.spelling import leading_name

LONGEST_LINE = 1000
"""The most letters in an order. The seat, notes and remarks do not count, and an escape counts as one."""

_SECTION = re.compile(r"\[ ?(position|play) ?\]", re.IGNORECASE)


def read_record(text: str, about_of: Callable[[str], About]) -> Record:
    """Parse a record. A fault before ``[play]`` raises ``RecordError``; a later one is kept in ``Record.error``."""
    lines = numbered(text)
    start = next((index for index, line in enumerate(lines) if _SECTION.match(tidy(line.text))), len(lines))
    headers, seats = read_headers(lines[:start], about_of)
    body = _Body(Record(headers), seats)
    try:
        items = scan(lines[start:])
        for item in items:
            if isinstance(item, Line) and is_tag(item):
                words = next(items, None)
                item = tagged(item, words if isinstance(words, Note) else None, seats)
            body.take(item)
    except RecordError as error:
        if not body.playing:
            raise
        body.record.error = error
    return body.record


class _Body:
    """Fills in a record from all that follows its headers."""

    def __init__(self, record: Record, seats: Sequence[str]) -> None:
        self.record = record
        self.seats = seats
        self.playing = False

    def take(self, item: Line | Note) -> None:
        record = self.record
        if isinstance(item, Note):
            (record.orders[-1].notes if record.orders else record.notes).append(item)
        elif max(map(len, unescape(item.text).split(" ", 1))) > LONGEST_LINE:
            message = f"Found {quoted(item.text)}, which is over {LONGEST_LINE} letters long. Write one order a line."
            raise RecordError(item.line, message)
        elif key := key_of(item):
            raise second_record(item) if key == "Game" else _late_header(item)
        elif record.sealed_line:
            message = f"Found {quoted(item.text)}, but line {record.sealed_line} says that play stops there."
            raise RecordError(item.line, f"{message} To play on, delete its '{SEALED}'.")
        elif self.playing and item.text.casefold().replace(" ", "") == SEALED:
            record.sealed_line = item.line
        elif item.text.startswith("["):
            self._begin_section(item)
        elif self.playing:
            record.orders.append(self._order(item))
        elif record.position is not None:
            record.position.append(Line(item.line, unescape(item.text)))

    def _begin_section(self, line: Line) -> None:
        section = _SECTION.fullmatch(line.text)
        if section is None:
            message = f"Found {quoted(line.text)}. A section begins with '[position]' or '[play]', alone on its line."
            raise RecordError(line.line, f"{message} A note's tag is one of {', '.join(KINDS)}.")
        is_position = section[1].casefold() == "position"
        if self.playing or (is_position and self.record.position is not None):
            raise RecordError(
                line.line,
                f"Found {quoted(line.text)}, but a record has at most one [position] and then one [play]. "
                "If a second record begins here, put it in a file of its own.",
            )
        if is_position:
            self.record.position, self.record.position_line = [], line.line
        else:
            self.playing = True

    def _order(self, line: Line) -> Order:
        seat, rest = leading_name(line.text, (*self.seats, UMPIRE, BOTH))
        if seat and rest:
            return Order(seat, unescape(rest), line=line.line)
        if is_throw(line.text):
            return Order(None, unescape(line.text), line=line.line)
        raise RecordError(
            line.line,
            f"Found {quoted(line.text)}. A line of play is a seat ({' or '.join(self.seats)}) and then its order, "
            "or a 'roll' or 'draw'. Other words go in {a note} or after '#'.",
        )


def _late_header(line: Line) -> RecordError:
    return RecordError(
        line.line,
        f"Found the header {quoted(line.text)} inside a section. Move it to the top "
        "or, if a second record begins here, put that in a file of its own.",
    )

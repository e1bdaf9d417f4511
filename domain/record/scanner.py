"""Splits a record's text into lines of notation and notes, and drops the remarks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from textwrap import dedent

from domain.record.escapes import TYPOGRAPHY, unescape
from domain.record.model import LONGEST_NOTE, MARKS, MOST_LINES, MOST_NOTES, Line, Note, RecordError, quoted

_MARGIN = re.compile(r"^[\s>\u200b]+")
_FENCE = re.compile(r"```\w*|\[/?code\]", re.IGNORECASE)
_TOKEN = re.compile(r"\\.?|[{}#]|[^\\{}#]+")


@dataclass(frozen=True, slots=True)
class TypedLine(Line):
    margin: int
    """How far it was indented, which matters only within a note."""


def numbered(text: str) -> list[TypedLine]:
    """Every line, without its indentation, an e-mail's quoting, or the code fence that a chat puts around it all."""
    typed = re.split(r"\r\n|\r|\n", text, maxsplit=MOST_LINES)
    if len(typed) > MOST_LINES and typed[-1]:
        raise RecordError(MOST_LINES + 1, f"A record may have {MOST_LINES:,} lines, and this one goes on.")
    lines = [_line(number, line) for number, line in enumerate(typed, 1)]
    written = [line for line in lines if line.text]
    fences = {line.line for line in written[:1] + written[-1:] if _FENCE.fullmatch(line.text)}
    return [line for line in lines if line.line not in fences]


def _line(number: int, typed: str) -> TypedLine:
    text = _MARGIN.sub("", typed)
    return TypedLine(number, text.rstrip(), len(typed.removesuffix(text).expandtabs(4)))


def tidy(text: str) -> str:
    """Notation with plain dashes, apostrophes and single spaces. Titles, names and notes are not put through this."""
    return " ".join(text.translate(TYPOGRAPHY).split())


def scan(lines: Iterable[TypedLine]) -> Iterator[Line | Note]:
    """The notation on each line that has any, and then the notes that end on that line."""
    opened: Line | None = None
    note: list[str] = []
    notes = 0
    for line in lines:
        words: list[str] = []
        closed: list[Note] = []
        note.append(" " * line.margin if line.text else "")
        for token in (found[0] for found in _TOKEN.finditer(line.text)):
            if opened and token == "{":
                # Reading on to the next brace would swallow the orders in between.
                raise _unclosed(opened, f"the next one opens, on line {line.line}")
            if opened and token == "}":
                notes += 1
                closed.append(_note("".join(note)))
                _check_size(opened, closed[-1], notes)
                opened = None
            elif opened:
                note.append(token)
            elif token == "{":
                opened, note = line, []
                words.append(" ")
            elif token == "}":
                raise RecordError(line.line, f"Found {quoted(line.text)}, whose '}}' closes no note. Write {{a note}}.")
            elif token == "#":
                break
            else:
                words.append(token)
        note.append("\n")
        if text := tidy("".join(words)):
            yield Line(line.line, text)
        yield from closed
    if opened:
        raise _unclosed(opened, "the record ends")


def _note(typed: str) -> Note:
    """A note. Its later lines lose the indentation that they share and keep the rest, so that a list can nest."""
    first, newline, rest = typed.partition("\n")
    typed = (first + newline + dedent(rest)).strip()
    opening = typed[: len(typed) - len(typed.lstrip("!?"))]
    mark = opening if opening in MARKS else ""
    return Note(unescape(typed.removeprefix(mark).lstrip()), mark)


def _check_size(opened: Line, note: Note, count: int) -> None:
    if count > MOST_NOTES:
        raise RecordError(opened.line, f"A record may have {MOST_NOTES:,} notes, and here is one more.")
    if len(note.text) > LONGEST_NOTE:
        message = f"The note in {quoted(opened.text)} is over {LONGEST_NOTE:,} letters long. Split it into several."
        raise RecordError(opened.line, message)


def _unclosed(opened: Line, before: str) -> RecordError:
    return RecordError(
        opened.line,
        f"The note in {quoted(opened.text)} is not closed before {before}. "
        "End it with '}', and write a brace inside a note as '\\{' or '\\}'.",
    )

"""The one rule by which VASSAL nests lists in text, at every level of a log and of a module."""

import re
from collections.abc import Iterator
from functools import cache

COMMAND_MARK = "\x1b"


def split(text: str, delimiter: str) -> list[str]:
    """Cuts at each delimiter that follows no backslash, and takes one level of escaping off each token."""
    escaped = "\\" + delimiter
    if escaped in text:
        parts = [part.replace(escaped, delimiter) for part in _cut(delimiter).split(text)]
    else:
        parts = text.split(delimiter)
    return [_unquoted(part) for part in parts] if "'" in text else parts


def tokens(text: str, delimiter: str) -> Iterator[str]:
    """As ``split``, one token at a time, so that a long text is not held twice."""
    start = 0
    for cut in _cut(delimiter).finditer(text):
        yield _unquoted(text[start : cut.start()].replace("\\" + delimiter, delimiter))
        start = cut.end()
    yield _unquoted(text[start:].replace("\\" + delimiter, delimiter))


def commands(text: str) -> Iterator[str]:
    """The commands nested in a text, from left to right, without the empty ones."""
    waiting = [text]
    while waiting:
        token = waiting.pop()
        if COMMAND_MARK in token:
            waiting += reversed(split(token, COMMAND_MARK))
        elif (command := _unquoted(token)) not in ("", "null"):
            yield command


def chain(text: str) -> list[str]:
    """A piece's type or state as one text for each trait, from the outermost to the basic piece."""
    if not text.startswith("'") and "\t'" not in text and (links := _plain_chain(text)):
        return links
    links = []
    while len(parts := split(text, "\t")) > 1:
        links.append(parts[0])
        text = parts[1]
    return links + parts


def _plain_chain(text: str) -> list[str] | None:
    """Reads in one pass a chain whose every tab divides two traits: the nth tab then follows n - 1 backslashes."""
    *outer, basic = text.split("\t")
    links = []
    for depth, part in enumerate(outer):
        link = part.rstrip("\\")
        if len(part) - len(link) != depth:
            return None
        links.append(link)
    return [*links, basic]


@cache
def _cut(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    return re.compile(rf"{mark}(?<!\\{mark})")  # Starting with the delimiter lets the search skip ahead to it.


def _unquoted(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == "'" == token[-1] else token

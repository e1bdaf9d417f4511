"""How names are written in an order. One in double quotes is never split, and a quote within it is written twice."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeVar

from domain.errors import Refusal, Unreadable

T = TypeVar("T")

RULE = "table"
LONGEST_NAME = 80
_QUOTED = re.compile(r'(?<![^ ,;])(?:"(?:[^"]|"")*"|“[^”]*”)(?![^ ,;])')
_MOST_READINGS = 8


def key(name: str) -> str:
    """What the spellings of one name share, whatever their capitals, accents and spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(name.casefold().split()))
    return re.sub("[\u0300-\u036f]", "", letters)


def unquote(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace('""', '"') if _QUOTED.fullmatch(text) else text


def new_name(text: str, what: str) -> str:
    """The name that an order gives to something new."""
    name = unquote(text).strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(RULE, f"That cannot be the name of {what}.", f"Use from 1 to {LONGEST_NAME} characters.")
    return name


def items(text: str, separator: str = ",") -> list[str]:
    """The parts of a list, still in their quotes."""
    cuts = [-1, *(found.start() for found in re.finditer(separator, _masked(text))), len(text)]
    parts = (text[start + 1 : end].strip() for start, end in pairwise(cuts))
    return [part for part in parts if part]


def splits(text: str, word: str) -> list[tuple[str, str]]:
    """Each way to cut the text at a word such as ``to``, from the last to the first."""
    found = list(re.finditer(f"(?<= ){word}(?= )", _masked(text), re.IGNORECASE))[-_MOST_READINGS:]
    return [(text[: one.start()].strip(), text[one.end() :].strip()) for one in reversed(found)]


def first_fit(readings: Iterable[tuple[str, str]], read: Callable[[str, str], T], usage: str) -> T:
    """What ``read`` makes of the first reading that it accepts. If it accepts none, the first refusal stands."""
    refusals = []
    for reading in readings:
        try:
            return read(*reading)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else miswritten(usage)


def miswritten(usage: str) -> Unreadable:
    return Unreadable(f"That is not how '{usage.split()[0]}' is written.", f"Write: {usage}")


def _masked(text: str) -> str:
    return _QUOTED.sub(lambda found: "_" * len(found[0]), text)

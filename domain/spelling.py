"""Finds the name that a typed word stands for, in any letter case or in a look-alike spelling.

A look-alike has a zero for the letter O or the reverse (``N0``, ``6O``), lacks a hyphen or a space (``US7``), or has
digits for a Roman numeral (``US-HQ-9``). It is accepted only if it fits exactly one name.
"""

import re
from collections.abc import Iterable
from functools import cached_property

_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {"X" * (number // 10) + _ONES[number % 10]: str(number) for number in range(1, 40)}
# Only beside a letter, since 1-2 is not 12 and -1 is not 1.
_SEPARATOR = re.compile(r"(?<=[a-z])[ -](?=[a-z0-9])|(?<=[0-9])[ -](?=[a-z])")


class Spellings:
    """Some names, indexed for many look-ups."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._by_lower_case = {name.casefold(): name for name in reversed(self._names)}

    def find(self, word: str) -> str | None:
        """The name that ``word`` is, or else the only one that it looks like."""
        if word.casefold() in self._by_lower_case:
            return self._by_lower_case[word.casefold()]
        alike = self._by_look.get(_look(word), set())
        return min(alike) if len(alike) == 1 else None

    @cached_property
    def _by_look(self) -> dict[str, set[str]]:
        index: dict[str, set[str]] = {}
        for name in self._names:
            for spelling in (name, _in_digits(name)):
                index.setdefault(_look(spelling), set()).add(name)
        return index


def spelt_as(word: str, known: Iterable[str]) -> str | None:
    """The known name that ``word`` is, or else the only one that it looks like."""
    return Spellings(known).find(word)


def leading_name(text: str, known: Iterable[str]) -> tuple[str | None, str]:
    """The longest known name that the text begins with, and the rest. With none, the whole text is the rest."""
    names, words = list(known), text.split(" ")
    for count in range(max((name.count(" ") + 1 for name in names), default=0), 0, -1):
        if name := spelt_as(" ".join(words[:count]).removesuffix(":"), names):
            return name, " ".join(words[count:])
    return None, text


def with_zeros(number: str) -> str:
    """A typed number, with a zero for each letter O."""
    return number.casefold().replace("o", "0")


def _look(word: str) -> str:
    """What a word has in common with its look-alikes."""
    return with_zeros(_SEPARATOR.sub("", word.casefold()))


def _in_digits(name: str) -> str:
    """A name with digits for its Roman numerals. A lone X or I is left, as it may be a letter.

    Typed words are never converted: ``NK-III`` is more likely the III Corps than the division ``NK-3``.
    """
    return name if name in _ROMAN else re.sub(r"\b[IVX]+\b", lambda found: _ROMAN.get(found[0], found[0]), name)

"""Turns of phrase that captions, messages and reports share."""

from collections import Counter
from collections.abc import Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def listed(names: Iterable[str], joint: str = "and") -> str:
    """Like ``a, b and c``. No names give no words."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} {joint} {last}" if others else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def capitalised(text: str) -> str:
    """Unlike ``str.capitalize``, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def spelled_count(count: int, noun: str, plural: str = "") -> str:
    """A count with small numbers in words, such as ``three attacks``."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def nth(number: int) -> str:
    """Like ``1st`` or ``12th``."""
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def ordinal(count: int) -> str:
    return _ORDINALS[count - 1] if 0 < count <= len(_ORDINALS) else nth(count)


class Voice:
    """Chooses among the ways of saying a thing in rotation, so none comes twice running and a report never varies."""

    def __init__(self) -> None:
        self._said: Counter[tuple[str, ...]] = Counter()

    def choose(self, ways: tuple[str, ...]) -> str:
        self._said[ways] += 1
        return ways[(self._said[ways] - 1) % len(ways)]

    def say(self, ways: tuple[str, ...], **parts: object) -> str:
        return self.choose(ways).format(**parts)

    def once(self, words: str) -> bool:
        """Whether these words have yet to be said. From now on they have been."""
        self._said[words,] += 1
        return self._said[words,] == 1

"""Marshmallow fields for a spreadsheet's cells. Each refusal says what was found and what would be accepted."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from marshmallow import ValidationError, fields

from config.errors import found

T = TypeVar("T")

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"))
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]+)?")
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})([.,]0{1,2})?")  # not "2.000", which may mean two thousand


def plain(text: str) -> str:
    """Undo a spreadsheet's dressing: typographic dashes, and the apostrophe that keeps a cell as text."""
    return text.translate(_DASHES).removeprefix("'")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    spellings = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold(), spellings, n=1)
    return f" Did you mean {spellings[near[0]]}?" if near else ""


class Cell(fields.Field[T]):
    """A required cell. If `blank` is given, an empty cell stands for it."""

    def __init__(self, expected: str, blank: T | None = None) -> None:
        super().__init__(required=True, error_messages={"required": f"This row needs this column: {expected}."})
        self.expected = expected
        self.blank = blank

    def read(self, text: str) -> T | None:
        """The value that the text stands for, or None if it is not acceptable."""
        raise NotImplementedError

    def hint(self, text: str) -> str:
        return ""

    def _deserialize(self, value: str, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> T:
        result = self.read(value) if value else self.blank
        if result is None:
            raise ValidationError(f"Found {found(value)}; expected {self.expected}.{self.hint(value)}")
        return result


class Whole(Cell[int]):
    def __init__(self, least: int, most: int, blank: int | None = None) -> None:
        super().__init__(f"a whole number from {least} to {most}", blank)
        self.allowed = range(least, most + 1)

    def read(self, text: str) -> int | None:
        match = _WHOLE.fullmatch(plain(text))
        return int(match[1]) if match and int(match[1]) in self.allowed else None


class Degrees(Cell[float]):
    """A longitude or latitude, with a decimal point or comma."""

    def __init__(self, least: int, most: int) -> None:
        super().__init__(f"degrees from {least} to {most}")
        self.least, self.most = least, most

    def read(self, text: str) -> float | None:
        if not _NUMBER.fullmatch(plain(text)):
            return None
        degrees = float(plain(text).replace(",", "."))
        return degrees if self.least <= degrees <= self.most else None


class YesNo(Cell[bool]):
    _ANSWERS = {
        **dict.fromkeys(("yes", "y", "true", "1", "oui", "vrai"), True),
        **dict.fromkeys(("no", "n", "false", "0", "non", "faux"), False),
    }

    def __init__(self) -> None:
        super().__init__("yes or no")

    def read(self, text: str) -> bool | None:
        return self._ANSWERS.get(text.casefold())


class Choice(Cell[str]):
    """One of some words, in any letter case."""

    def __init__(self, words: Iterable[str], expected: str = "", blank: str | None = None) -> None:
        self.words = {word.casefold(): word for word in words}
        super().__init__(expected or f"one of {', '.join(self.words.values())}", blank)

    def read(self, text: str) -> str | None:
        return self.words.get(plain(text).casefold())

    def hint(self, text: str) -> str:
        return did_you_mean(text, self.words.values())


class Name(Cell[str]):
    def __init__(self) -> None:
        super().__init__("a name of up to 60 characters, on one line")

    def read(self, text: str) -> str | None:
        name = " ".join(text.split())
        return name if "\n" not in text and len(name) <= 60 and name.isprintable() else None

"""Marshmallow fields for a spreadsheet's cells. Each refusal says what was found and what would be accepted."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from marshmallow import ValidationError, fields

from config.errors import found

T = TypeVar("T")

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"))
_NUMBER = re.compile(r"[+-]?[0-9]+([.,][0-9]+)?([eE][+-]?[0-9]+)?")


def plain(text: str) -> str:
    """Undo a spreadsheet's dressing: wide letters, typographic dashes, the apostrophe that marks a cell as text."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES).removeprefix("'")


def _number(text: str, least: int, most: int) -> float | None:
    """No value here reaches a thousand, so a comma is always a decimal comma."""
    if not _NUMBER.fullmatch(plain(text)):
        return None
    number = float(plain(text).replace(",", "."))
    return number if least <= number <= most else None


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
        self.least, self.most = least, most

    def read(self, text: str) -> int | None:
        number = _number(text, self.least, self.most)
        return int(number) if number is not None and number.is_integer() else None


class Degrees(Cell[float]):
    """A longitude or latitude, with a decimal point or comma."""

    def __init__(self, least: int, most: int) -> None:
        super().__init__(f"degrees from {least} to {most}")
        self.least, self.most = least, most

    def read(self, text: str) -> float | None:
        return _number(text, self.least, self.most)


class YesNo(Cell[bool]):
    _ANSWERS = {
        **dict.fromkeys(("yes", "y", "true", "1", "oui", "vrai"), True),
        **dict.fromkeys(("no", "n", "false", "0", "non", "faux"), False),
    }

    def __init__(self) -> None:
        super().__init__("yes or no")

    def read(self, text: str) -> bool | None:
        return self._ANSWERS.get(plain(text).casefold())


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
        super().__init__("a name of up to 60 characters, with no control character")

    def read(self, text: str) -> str | None:
        name = " ".join(text.split())
        return name if len(name) <= 60 and "Cc" not in map(unicodedata.category, name) else None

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
    """A cell's text without wide letters, typographic dashes, or the apostrophe that marks it as text."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES).removeprefix("'")


def _number(text: str, least: int, most: int) -> float | None:
    """The number in a cell, with a decimal point or comma. 1,000 is refused where it could mean a thousand."""
    if not _NUMBER.fullmatch(plain(text)) or (most >= 1000 and re.search(r"[.,][0-9]{3}$", text)):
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


class Text(Cell[str]):
    """One line of text."""

    def __init__(self, most: int = 60, blank: str | None = None, what: str = "text") -> None:
        super().__init__(f"{what} of up to {most} characters, with no control character", blank)
        self.most = most

    def read(self, text: str) -> str | None:
        line = unicodedata.normalize("NFC", " ".join(text.split()))
        return line if 0 < len(line) <= self.most and "Cc" not in map(unicodedata.category, line) else None


class Name(Text):
    def __init__(self) -> None:
        super().__init__(what="a name")


class KeyName(Choice):
    """A bundled row's name in any letter case, or a new name."""

    def __init__(self, bundled: Iterable[str]) -> None:
        super().__init__(bundled, Name().expected)
        self.bundled = set(self.words.values())

    def read(self, text: str) -> str | None:
        name = Name().read(plain(text))
        if name is None:
            return None
        # Orders ignore letter case, so a new name's first spelling stands for its later ones.
        return self.words.setdefault(name.casefold(), name)


class Maybe(Cell[Any]):
    """A value that may be unknown: an empty cell, or a column that is left out, reads as None."""

    def __init__(self, cell: Cell[Any]) -> None:
        super().__init__(f"{cell.expected}, or an empty cell")
        self.cell, self.required, self.load_default = cell, False, None

    def read(self, text: str) -> Any:
        return self.cell.read(text)

    def hint(self, text: str) -> str:
        return self.cell.hint(text)

    def _deserialize(self, value: str, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return super()._deserialize(value, attr, data, **kwargs) if value else None

"""Plain text and numbers from a log's fields, which may hold HTML, or nothing that can be used."""

import html
import re

_TAGS = (
    "a|b|big|blockquote|body|br|center|code|dd|div|dl|dt|em|font|h[1-6]|head|hr|html|i|img|li|nobr|ol|p|pre|s|script|"
    "small|span|strike|strong|style|sub|sup|table|tbody|td|th|thead|tr|tt|u|ul"
)
_TAG = re.compile(rf"</?({_TAGS})(?:\s+[\w-]+\s*=[^<>]*|\s*/?)>", re.IGNORECASE)
_BREAKS = {"br", "div", "hr", "li", "p", "tr"}
_ENTITY = re.compile(r"&#?\w{1,10};")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_WHOLE = re.compile(r"[-+]?[0-9]{1,9}")


def plain(text: str) -> str:
    """The words of a text, a line for each of its lines.

    Only HTML's own tags go, since old logs write a player as ``<name>`` and people type ``<`` for less than.
    """
    text = unescaped(_TAG.sub(lambda tag: "\n" if tag[1].lower() in _BREAKS else "", text))
    lines = (" ".join(line.split()) for line in _CONTROL.sub("", text).splitlines())
    return "\n".join(filter(None, lines))


def one_line(text: str) -> str:
    return plain(text).replace("\n", " ")


def unescaped(text: str) -> str:
    """Reads entities such as ``&lt;``. One with no semicolon stays, as in the query of an address."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def whole(text: str) -> int | None:
    return int(text) if _WHOLE.fullmatch(text) else None


class Fields(tuple[str, ...]):
    """The fields of a command or trait. Versions of VASSAL differ in how many they write."""

    __slots__ = ()

    def text(self, index: int, default: str = "") -> str:
        return self[index] if index < len(self) else default

    def number(self, index: int, default: int = 0) -> int:
        number = whole(self.text(index))
        return default if number is None else number


class NotUnderstood(Exception):
    """Part of a log that is skipped. The message names the kind of part and never quotes it: it may hold a password."""

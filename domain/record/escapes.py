"""Backslash escapes, by which any text fits on one line of a record and is never taken for notation."""

import re

TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
    | {"\u2019": "'"}
)
"""Turns a word processor's dashes and apostrophes into plain ones, and drops its invisible characters."""

_NOTATION = re.compile(r"[\\{}#]|^[!?>\[]")
_EDGE = re.compile(r"\A | \Z")
_ESCAPE = re.compile(r"\\(?:([\\{}#!?>\[])|(n)|u(?![dD][89a-fA-F])([0-9a-fA-F]{4}))")


def escape(text: str) -> str:
    text = _NOTATION.sub(r"\\\g<0>", text).replace("\n", r"\n")
    text = "".join(letter if letter.isprintable() or ord(letter) > 0xFFFF else _code(letter) for letter in text)
    return _EDGE.sub(lambda space: _code(space[0]), text)


def escape_notation(text: str, separators: str = "") -> str:
    """Escape an order or a value, including the spaces, dashes and apostrophes that reading would change."""
    kept = (_code(letter) if ord(letter) in TYPOGRAPHY or letter in separators else letter for letter in escape(text))
    return "".join(kept).replace("  ", f" {_code(' ')}")


def unescape(text: str) -> str:
    """Undo the escapes. A backslash that begins none stands for itself."""
    return _ESCAPE.sub(lambda found: found[1] or ("\n" if found[2] else chr(int(found[3], 16))), text)


def _code(letter: str) -> str:
    return f"\\u{ord(letter):04x}"

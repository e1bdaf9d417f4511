"""Backslash escapes, by which any text fits on one line of a record and is never taken for notation."""

import re

_NOTATION = re.compile(r"[\\{}#]|^[!?>\[]")
_EDGE = re.compile(r"\A | \Z")
_ESCAPE = re.compile(r"\\(?:([\\{}#!?>\[])|(n)|u(?![dD][89a-fA-F])([0-9a-fA-F]{4}))")


def escape(text: str) -> str:
    text = _NOTATION.sub(r"\\\g<0>", text).replace("\n", r"\n")
    text = "".join(letter if letter.isprintable() or ord(letter) > 0xFFFF else _code(letter) for letter in text)
    return _EDGE.sub(lambda space: _code(space[0]), text)


def unescape(text: str) -> str:
    """A backslash that begins no escape stands for itself."""
    return _ESCAPE.sub(lambda found: found[1] or ("\n" if found[2] else chr(int(found[3], 16))), text)


def _code(letter: str) -> str:
    return f"\\u{ord(letter):04x}"

"""Helpers for building SVG elements, and the colours that all drawings share."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from domain.view.board import Point

INK, PAPER, LIT, BLOOD = "#1d1a15", "#fffaf0", "#ffe14d", "#d21f12"
NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def shape(tag: str, words: str = "", /, **attributes: str | float) -> Element:
    """An element. An underscore in an attribute's name stands for a hyphen."""
    made = Element(tag)
    for name, value in attributes.items():
        made.set(name.replace("_", "-"), NOT_XML.sub(" ", value) if isinstance(value, str) else f"{value:.5g}")
    made.text = NOT_XML.sub(" ", words)
    return made


def add(parent: Element, tag: str, words: str = "", /, **attributes: str | float) -> Element:
    """Append a new element to ``parent``, and return it."""
    parent.append(child := shape(tag, words, **attributes))
    return child


def stroke(parent: Element, path: str, colour: str, width: float, **more: str | float) -> None:
    if path:
        add(parent, "path", d=path, fill="none", stroke=colour, stroke_width=width, **more)


def path_through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def ink_on(colour: str) -> str:
    """Dark or pale ink, whichever can be read on a colour."""
    pairs = re.findall("[0-9a-f]{2}", colour.lower())
    light = sum(weight * int(pair, 16) for weight, pair in zip((0.3, 0.59, 0.11), pairs, strict=False))
    return INK if light > 145 else PAPER

"""Reads XML from a stranger, and the attributes of a build file."""

import math
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

MOST_BYTES = 64_000_000
MOST_TAGS = 1_000_000
MOST_DEPTH = 150
FARTHEST = 1_000_000
"""No number in a build file is taken as larger. VASSAL's own are pixels, counts and offsets."""


class BadMarkup(ValueError):
    """XML that is broken or too large. The message never quotes it."""


class _PrologueRead(Exception):
    pass


def parse(content: bytes) -> Element:
    if content.count(b"<") > MOST_TAGS:
        raise BadMarkup(f"it has more than {MOST_TAGS:,} tags")
    try:
        _check_declarations(content)
        root = fromstring(content)
    except BadMarkup:
        raise
    except (ParseError, expat.ExpatError, LookupError, ValueError) as error:
        raise BadMarkup("it is not well-formed XML") from error
    level = [root]
    for _ in range(MOST_DEPTH):
        if not (level := [child for element in level for child in element]):
            return root
    raise BadMarkup(f"its tags are nested more than {MOST_DEPTH} deep")


def _check_declarations(content: bytes) -> None:
    """Refuse a doctype that could multiply the text. Plain short entities pass, since drawing programs write them."""

    def entity(_name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if is_parameter or value is None or "&" in value or "<" in value or len(value) * references > MOST_BYTES:
            raise BadMarkup("it declares entities that could expand without limit")

    def attribute(_tag: str, _name: str, _kind: str, default: str | None, _required: bool) -> None:
        if default and ("&" in default or len(default) * tags > MOST_BYTES // 100):
            raise BadMarkup("it declares attributes that could expand without limit")

    def stop(*_: object) -> None:
        raise _PrologueRead

    references, tags = content.count(b"&"), content.count(b"<")
    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.AttlistDeclHandler, parser.StartElementHandler = entity, attribute, stop
    with suppress(_PrologueRead):
        parser.Parse(content, True)


def kind(element: Element) -> str:
    """The last part of the Java class name that is an element's tag."""
    return element.tag.rpartition(".")[2]


def children(element: Element, *kinds: str) -> Iterator[Element]:
    """An element's children, or those of these kinds, taken out of any folders that they are filed in."""
    for child in element:
        if ".folder." in child.tag:
            yield from children(child, *kinds)
        elif not kinds or kind(child) in kinds:
            yield child


def child(element: Element, *kinds: str) -> Element:
    """The first such child, or else an empty element, whose attributes all take their defaults."""
    return next(children(element, *kinds), Element(""))


def decimal(element: Element, attribute: str, default: float) -> float:
    try:
        value = float(element.get(attribute, ""))
    except ValueError:
        return default
    return value if math.isfinite(value) and abs(value) <= FARTHEST else default


def whole(element: Element, attribute: str, default: int = 0) -> int:
    return int(decimal(element, attribute, default))


def flag(element: Element, attribute: str, default: bool = False) -> bool:
    return element.get(attribute, str(default)).lower() == "true"

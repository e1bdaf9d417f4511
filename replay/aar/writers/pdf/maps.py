"""Maps and charts, made ready for a PDF."""

import re
from xml.etree.ElementTree import Element, fromstring, tostring

SVG = "{http://www.w3.org/2000/svg}"
TRANSLATE = re.compile(r"translate\((\S+) (\S+)\)")


def trimmed(svg: str) -> bytes:
    """Remove the lettering beyond a picture's edge, which would lie unseen among the words and be copied with them."""
    root = fromstring(svg)
    width, height = _size(root)
    for group in root.iter():
        for text in group.findall(f"{SVG}text"):
            x, y = _place(group, text)
            if not (0 <= x <= width and 0 <= y <= height):
                group.remove(text)
    return bytes(tostring(root))


def proportions(svg: str) -> float:
    """A picture's height, as a multiple of its width."""
    width, height = _size(fromstring(svg))
    return height / width


def _size(root: Element) -> tuple[float, float]:
    _, _, width, height = map(float, root.attrib["viewBox"].split())
    return width, height


def _place(group: Element, text: Element) -> tuple[float, float]:
    """Where a text lies. A counter's lettering is placed by its group."""
    moved = TRANSLATE.match(group.get("transform", ""))
    x, y = moved.groups() if moved else (text.get("x", "0"), text.get("y", "0"))
    return float(x), float(y)

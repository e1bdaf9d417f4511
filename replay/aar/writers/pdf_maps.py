"""In a PDF, lettering beyond a map's edge would lie unseen among the words, and be copied with them."""

import re
from xml.etree.ElementTree import Element, fromstring, tostring

SVG = "{http://www.w3.org/2000/svg}"
TRANSLATE = re.compile(r"translate\((\S+) (\S+)\)")


def trimmed(svg: str) -> bytes:
    """Without the names and counters' figures that stand outside it."""
    root = fromstring(svg)
    _, _, width, height = map(float, root.attrib["viewBox"].split())
    for group in root.iter():
        for text in group.findall(f"{SVG}text"):
            x, y = _place(group, text)
            if not (0 <= x <= width and 0 <= y <= height):
                group.remove(text)
    return bytes(tostring(root))


def _place(group: Element, text: Element) -> tuple[float, float]:
    """A counter's lettering is placed by its group."""
    moved = TRANSLATE.match(group.get("transform", ""))
    x, y = moved.groups() if moved else (text.get("x", "0"), text.get("y", "0"))
    return float(x), float(y)

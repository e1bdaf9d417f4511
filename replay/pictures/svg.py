"""Draws an SVG from outside within a bound on memory.

resvg has no such bound, and ends its process when memory is refused. So a drawing is weighed first. One that cannot fit
is refused, and one that might not is drawn in a process of its own.
"""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import resvg_py
from PIL import Image

from replay.pictures import renderer
from replay.pictures.headers import Png, header_of
from replay.pictures.memory import LARGE, SMALL, make_room

NAME = "The drawing"
PER_ELEMENT, PER_CHARACTER, PER_LETTER = 1_000, 4, 1_000
"""About how many bytes resvg keeps for an element, a character of its attributes, and a letter that it shows."""
PER_PIXEL = 8
"""Of the canvas or of an embedded raster, each of which is copied once."""
PER_LEVEL = 2 * 25 * 4
"""For each pixel of the canvas. A level of nesting may hold a layer and its mask, five times as wide and as high."""
HEAVIEST_PLAIN, DEEPEST = 4_000_000, 200
UNFORESEEN = ("pattern", "marker", "filter", "tref")
"""Only the renderer can work out what these cost."""

_REFERENCE = re.compile(r"url\(#([^)]*)\)")


@dataclass(frozen=True, slots=True)
class Cost:
    least: int
    """In bytes."""
    foreseen: bool
    """It surely takes no more than a small picture may."""


def cost_of(root: Element, pixels: int, embedded_pixels: int) -> Cost:
    """The memory that a drawing takes on a canvas of ``pixels``. It must refer only to its own ids."""
    scales = _Scales(root)
    weight = scales.weigh(root)
    least = weight.size + PER_PIXEL * (pixels + embedded_pixels)
    most = 2 * least + PER_LEVEL * pixels * weight.depth
    return Cost(least, scales.foreseen and weight.size <= HEAVIEST_PLAIN and most <= SMALL)


def drawn(cost: Cost, **options: Any) -> Image.Image:
    """The picture that resvg makes with these options. Raises ``UnusableInput`` or ``ValueError``."""
    png = resvg_py.svg_to_bytes(**options) if cost.foreseen else _drawn_apart(cost, json.dumps(options).encode())
    return header_of(BytesIO(png), [Png])


def _drawn_apart(cost: Cost, options: bytes) -> bytes:
    for most in (SMALL, LARGE) if cost.least <= SMALL else (LARGE,):
        make_room(NAME, max(most, cost.least))
        command = [sys.executable, "-P", renderer.__file__, str(most)]
        done = subprocess.run(command, input=options, capture_output=True, check=False)
        if not done.returncode:
            return done.stdout
        if b"memory" not in done.stderr.lower():
            break
    raise ValueError("The drawing could not be made.")


class _Weight(NamedTuple):
    """Of an element, with all that it holds and refers to."""

    size: int
    """In bytes. A shape counts each time that it is used."""
    depth: int


class _Scales:
    """Weighs each element once, however often it is used."""

    def __init__(self, root: Element) -> None:
        named = [element for element in root.iter() if "id" in element.attrib]
        self._named = {element.attrib["id"]: element for element in reversed(named)}
        self._weights: dict[Element, _Weight | None] = {}
        self.foreseen = len(named) == len(self._named)

    def weigh(self, element: Element, depth: int = 0, in_text: bool = False) -> _Weight:
        if element in self._weights:
            self.foreseen &= (known := self._weights[element]) is not None  # Otherwise it refers to itself.
            return known or _Weight(0, 0)
        if depth > DEEPEST:
            raise ValueError("The drawing is nested too deeply.")
        self._weights[element] = None
        tag, values = element.tag.rpartition("}")[2], " ".join(element.attrib.values())
        style = "".join(element.itertext()) if tag == "style" else element.get("style", "")
        references = _REFERENCE.findall(values)
        if tag in UNFORESEEN or "filter" in element.attrib or "filter" in style:
            self.foreseen = False
        if values.count("url(") > len(references) or (tag == "style" and "url(" in style):
            self.foreseen = False
        if (shape := element.get("href", "")).startswith("#"):
            references.append(shape[1:])
        size, deepest = PER_ELEMENT + PER_CHARACTER * len(values), 0
        if in_text := in_text or tag == "text":
            size += PER_LETTER * len(f"{element.text or ''}{element.tail or ''}".strip())
        for part in (*element, *(self._named[name] for name in references if name in self._named)):
            weight = self.weigh(part, depth + 1, in_text)
            size, deepest = size + weight.size, max(deepest, weight.depth)
        self._weights[element] = weight = _Weight(size, deepest + 1)
        return weight

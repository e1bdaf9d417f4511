"""Turns a module's SVG drawings into pixels.

The renderer would open any file that a drawing names. So it is given a drawing that names none: what a sibling in the
module holds is copied in, and every other reference is dropped.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from io import BytesIO
from posixpath import dirname, join, normpath
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement, tostring

from PIL import Image
from PIL.GifImagePlugin import GifImageFile

from replay.aar.writers.images import FAMILY, SHRINK
from replay.diagram.lettering import FONTS
from replay.pictures.headers import Jpeg, Png, header_of
from replay.pictures.memory import SMALL, make_room
from replay.pictures.svg import NAME, Cost, cost_of, drawn
from workers.importers.vassal.module.markup import MOST_BYTES, parse

SVG = "{http://www.w3.org/2000/svg}"
PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
LENGTH = re.compile(r"\s*\+?(\d*\.?\d+(?:e[-+]?\d{1,2})?)\s*([a-z]*)\s*")
URL = re.compile(r"""url\(\s*['"]?([^'"()\s]*)['"]?\s*\)""")
FONT_SIZE = re.compile(r"(font-size\s*:\s*)(\d*\.?\d+)(?=(?:px|pt)?\s*(?:[;}]|$))")
MOST_BORROWED = 50_000
"""Elements that one drawing may take from its siblings."""
MOST_EMBEDDED_PIXELS = 100_000_000
SIBLINGS_HELD = SMALL // 8
"""The bytes that parsed siblings may take before they are forgotten."""


@dataclass(frozen=True, slots=True)
class Standalone:
    """A drawing that names no other file."""

    svg: str
    unscaled: bool
    cost: Cost

    def draw(self) -> Image.Image:
        return drawn(
            self.cost,
            svg_string=self.svg,
            dpi=96,
            image_rendering="optimize_speed" if self.unscaled else "optimize_quality",
            skip_system_fonts=True,
            font_dirs=[str(FONTS)],
            font_family=FAMILY,
            serif_family=FAMILY,
            sans_serif_family=FAMILY,
            monospace_family=FAMILY,
            cursive_family=FAMILY,
            fantasy_family=FAMILY,
        )


class Drawings:
    """The SVG files of one module. ``read`` gives a file's bytes by name, or None."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self.read = read
        self._siblings: dict[str, dict[str, Element]] = {}
        self._held = 0

    def standalone(self, name: str, root: Element, size: tuple[int, int], scale: int) -> Standalone:
        """The drawing at ``scale`` times its own size."""
        if "viewBox" not in root.attrib:
            root.set("viewBox", f"0 0 {size[0]} {size[1]}")
        root.attrib |= {"width": str(size[0] * scale), "height": str(size[1] * scale)}
        for element in root.iter():
            element.tag = element.tag if element.tag.startswith("{") else SVG + element.tag
        gathering = _Gathering(self, name, root)
        gathering.gather()
        # Many cards are one photograph of their own size. Smoothing it changes nothing and is most of the work.
        unscaled = gathering.picture_sizes == {(size[0] * scale, size[1] * scale)}
        cost = cost_of(root, size[0] * size[1] * scale**2, gathering.pixels)
        return Standalone(tostring(root, encoding="unicode"), unscaled, cost)

    def shapes_of(self, name: str) -> dict[str, Element]:
        """A sibling's elements by id, with the whole of it under the empty id."""
        if name not in self._siblings:
            if self._held > SIBLINGS_HELD:
                self._siblings, self._held = {}, 0
            shapes = {}
            if content := self.read(name):
                root = parsed(content)
                self._held += _parsed_size(content)
                shapes = {part.attrib["id"]: part for part in root.iter() if "id" in part.attrib} | {"": root}
            self._siblings[name] = shapes
        return self._siblings[name]


def is_drawing(content: bytes) -> bool:
    return content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def parsed(content: bytes) -> Element:
    make_room(NAME, 2 * _parsed_size(content))  # A sibling and the text of the whole may be held beside it.
    return parse(content)


def _parsed_size(content: bytes) -> int:
    """About how many bytes a drawing's tree takes."""
    return 2 * len(content) + 200 * content.count(b"<") + 150 * content.count(b"=")


def size_of(root: Element) -> tuple[int, int]:
    """The size that a drawing declares, or else that of its view box."""
    box = root.get("viewBox", "").replace(",", " ").split()[2:]
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    if len(box) == 2 and (across := _pixels(box[0])) and (down := _pixels(box[1])):
        width = width or (height * across / down if height else across)
        height = height or width * down / across
    if not (width and height):
        raise ValueError("The drawing has no size.")
    return max(1, int(width + 0.5)), max(1, int(height + 0.5))


def _pixels(length: str) -> float:
    found = LENGTH.fullmatch(length)
    return float(found[1]) * PIXELS_PER.get(found[2], 0) if found else 0


class _Gathering:
    """Makes one drawing stand alone."""

    def __init__(self, drawings: Drawings, name: str, root: Element) -> None:
        self._drawings, self._name, self._root = drawings, name, root
        self._ids: dict[tuple[str, str], str] = {}
        self.picture_sizes: set[tuple[int, int]] = set()
        self._styled = {name}
        self._waiting = [(name, root)]
        self._borrowed: list[Element] = []
        self.pixels = 0
        """Of the rasters that it embeds."""
        self._elements = self._characters = 0

    def gather(self) -> None:
        while self._waiting:
            file, part = self._waiting.pop()
            for element in part.iter():
                self._mend(file, element)
                self._characters += sum(map(len, [element.text or "", element.tail or "", *element.attrib.values()]))
                if self._characters > MOST_BYTES:
                    raise ValueError("The drawing is too long with what it borrows.")
        SubElement(self._root, f"{SVG}defs").extend(self._borrowed)

    def _mend(self, file: str, element: Element) -> None:
        for attribute, value in list(element.attrib.items()):
            if attribute.rpartition("}")[2] == "href":
                is_picture = element.tag.endswith(("}image", "}feImage"))
                del element.attrib[attribute]
                if target := self._picture(file, value) if is_picture else self._shape(file, value):
                    element.set("href", target)
            elif attribute == "font-size":
                element.set(attribute, _narrowed(f"font-size:{value}").removeprefix("font-size:"))
            elif "url(" in value or attribute == "style":
                element.set(attribute, self._style(file, value))
        if element.tag == f"{SVG}style":
            element.text = self._style(file, element.text or "")

    def _style(self, file: str, text: str) -> str:
        return URL.sub(lambda url: f"url({self._shape(file, url[1]) or '#'})", _narrowed(text))

    def _shape(self, file: str, reference: str) -> str:
        """A reference as one within this drawing, or nothing. The shape is copied in when it is first named."""
        path, _, shape = reference.strip().partition("#")
        file = _beside(file, path) if path else file
        if file == self._name:
            return f"#{shape}"
        if (file, shape) not in self._ids:
            shapes = self._drawings.shapes_of(file)
            if shape not in shapes:
                return ""
            self._ids[file, shape] = f"borrowed-{len(self._ids)}"
            self._borrow(file, shapes[shape]).set("id", self._ids[file, shape])
            if file not in self._styled:
                self._styled.add(file)
                for style in shapes[""].iter(f"{SVG}style"):
                    self._borrow(file, style)
        return f"#{self._ids[file, shape]}"

    def _borrow(self, file: str, original: Element) -> Element:
        copy = deepcopy(original)
        for element in copy.iter():
            element.attrib.pop("id", None)
            self._elements += 1
        if self._elements > MOST_BORROWED:
            raise ValueError("The drawing borrows too many shapes.")
        copy.tail = None
        self._borrowed.append(copy)
        self._waiting.append((file, copy))
        return copy

    def _picture(self, file: str, reference: str) -> str:
        """A raster that the drawing embeds or that lies beside it, as checked data. Anything else gives nothing."""
        try:
            if reference.startswith("data:"):
                content = b64decode(unquote(reference.partition(",")[2]))
            else:
                content = self._drawings.read(_beside(file, reference)) or b""
            picture = header_of(BytesIO(content), (Png, Jpeg, GifImageFile))
        except (OSError, ValueError):
            return ""
        self.picture_sizes.add(picture.size)
        self.pixels += picture.width * picture.height
        if self.pixels > MOST_EMBEDDED_PIXELS:
            raise ValueError("The drawing embeds too many pixels.")
        return f"data:image/{str(picture.format).lower()};base64,{b64encode(content).decode()}"


def _beside(file: str, path: str) -> str:
    return normpath(join(dirname(file), unquote(path)))


def _narrowed(style: str) -> str:
    """Smaller lettering, since the shipped font is wider than those that counters are drawn for."""
    return FONT_SIZE.sub(lambda size: f"{size[1]}{float(size[2]) * SHRINK:.4g}", style)

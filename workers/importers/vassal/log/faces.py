"""Builds what a piece shows, and its name, from its traits: from the basic piece outward."""

import math
from collections.abc import Callable
from dataclasses import replace
from zlib import crc32

from domain.view.surfaces import Face, Image
from workers.importers.vassal.log.properties import Properties, angle_of
from workers.importers.vassal.log.text import Fields, one_line, plain
from workers.importers.vassal.log.traits import AnyTrait, CustomTrait, LayerTrait, Trait
from workers.importers.vassal.module.boards import colour
from workers.importers.vassal.splitting import split

UNKNOWN = "?"
LETTER_WIDTH = 0.55
"""An average letter's width, as a share of its height."""
MOST_LINES = 40
MOST_LEVELS = 6
"""A layer with more is a dial or a number, and not the sides of a counter."""
COVERING = 0.8
"""The share of a piece's width and height that a layer must cover."""
OFF = -1
_SIDES = {"t": -1, "l": -1, "b": 1, "r": 1}

Art = Callable[[str], Image | None]


def face_of(properties: Properties, art: Art, *, mask: AnyTrait | None, masked: bool) -> Face:
    """The face made by the traits in ``properties``, drawn over the back of ``mask`` if there is one."""
    drawing = _Drawing(properties, art)
    if mask:
        fields = mask.fields if isinstance(mask, Trait) and mask.keyword == "obs" else Fields()
        drawing.name = fields.text(5, UNKNOWN)
        drawing.draw(art(fields.text(2)))
    for trait, state in reversed(properties.traits):
        drawing.add(trait, state)
    # Traits outside a mask have states that are not drawn, and even a digest of those could tell pieces apart.
    condition = ([f"{drawing.angle:.0f}"] if mask else drawing.condition) + ["masked"] * masked
    return Face(
        drawing.name,
        tuple(drawing.images),
        round(drawing.angle % 360, 2),
        ("moved",) if drawing.moved else (),
        masked,
        f"{crc32(repr(condition).encode()):x}" if condition else "",
    )


def other_faces(face: Face, properties: Properties, art: Art) -> tuple[Face, ...]:
    """What flipping would show, in order. Never ask this of a piece whose mask hides it from the reader.

    VASSAL has no notion of a counter's back. Modules make one from a layer that covers the piece, or from a mask.
    """
    inside_first = properties.traits[::-1]
    layers = [(trait, state) for trait, state in inside_first if isinstance(trait, LayerTrait)]
    for layer, state in sorted(layers, key=lambda pair: bool(pair[0].follows)):
        if len(layer.images) <= MOST_LEVELS and _covers(layer, face, art):
            may_be_off = not layer.follows and (layer.switchable or len(layer.images) == 1)
            levels = [OFF] * may_be_off + [*range(1, len(layer.images) + 1)]
            now = max(properties.level(layer, state), OFF) or OFF
            following = [level for level in levels if level > now] + [level for level in levels if level < now]
            faces = (face_of(properties.with_level(layer, level), art, mask=None, masked=False) for level in following)
            if others := tuple(replace(one, condition="") for one in faces if one.images not in ((), face.images)):
                return others
    masks = (trait for trait, _ in inside_first if isinstance(trait, Trait) and trait.keyword == "obs")
    backs = (image for mask in masks if (image := art(mask.fields.text(2))))
    return (Face(face.name, (back,), face.angle),) if (back := next(backs, None)) else ()


def _covers(layer: LayerTrait, face: Face, art: Art) -> bool:
    pictured = next((image for image in face.images if image.picture), None)
    own = next((image for name in layer.images if (image := art(name))), None)
    if not (own and pictured) or (layer.x, layer.y) != (0, 0):
        return False
    return layer.scale * min(own.width / pictured.width, own.height / pictured.height) >= COVERING


class _Drawing:
    def __init__(self, properties: Properties, art: Art) -> None:
        self.name = ""
        self.images: list[Image] = []
        self.angle = 0.0
        self.moved = False
        self.condition: list[str] = []
        self._properties, self._art = properties, art

    def add(self, trait: AnyTrait, state: str) -> None:
        if isinstance(trait, CustomTrait):
            self._properties.faults.add(f"pieces with the custom trait {trait.keyword[:40]}")
        elif isinstance(trait, LayerTrait):
            self._layer(trait, state)
        elif trait.keyword == "piece":
            self.name = trait.fields.text(4)
            self.draw(self._art(trait.fields.text(3)))
        elif trait.keyword == "basicName":
            self.name = self._properties.text(trait.fields.text(1))
        elif trait.keyword == "label" and state.strip():
            self._label(trait.fields, state.strip())
        elif trait.keyword == "rotate":
            self.angle += angle_of(trait, state)
            self.condition.append(f"{angle_of(trait, state):.0f}")
        elif trait.keyword == "markmoved":
            self.moved |= state == "true"
        elif trait.keyword == "PROP":
            self.condition.append(state)

    def draw(self, image: Image | None) -> None:
        """A rotation turns only what is inside it. A face turns as a whole, so what is drawn later is turned back."""
        if image:
            self.images.append(_turned(image, -self.angle))

    def _layer(self, layer: LayerTrait, state: str) -> None:
        level = self._properties.level(layer, state)
        self.condition.append(str(level > 0 if layer.follows else level))
        if level <= 0:
            return
        image = self._art(layer.images.text(level - 1))
        if image and (layer.x, layer.y, layer.scale) != (0, 0, 1):
            width, height = (max(1, round(side * layer.scale)) for side in (image.width, image.height))
            image = replace(image, x=layer.x, y=layer.y, width=width, height=height)
        self.draw(image)
        if name := layer.names.text(level - 1):
            first, *rest = split(name, "+")
            self.name = first if not rest else first + self.name if first else self.name + rest[0]

    def _label(self, fields: Fields, state: str) -> None:
        self.condition.append(state)
        given = {"pieceName": self.name, "PieceName": self.name}
        text = plain(self._properties.text(state, **given))
        name_format = fields.text(12, "$pieceName$ ($label$)")
        self.name = one_line(self._properties.text(name_format, label=text, **given))
        lines = text.splitlines()[:MOST_LINES]
        size = max(1, fields.number(3, 10))
        widths = [math.ceil(len(line) * size * LETTER_WIDTH) for line in lines]
        inner_width = max((image.width for image in self.images if image.picture), default=0)
        inner_height = max((image.height for image in self.images if image.picture), default=0)
        x = fields.number(9) + _shift(fields.text(8, "c"), inner_width, fields.text(11, "c"), max(widths, default=0))
        y = fields.number(7) + _shift(fields.text(6, "t"), inner_height, fields.text(10, "b"), size * len(lines))
        ink, background = colour(fields.text(5)) or "#000000", colour(fields.text(4))
        for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
            down = y + size * (2 * row + 1 - len(lines)) // 2
            image = Image(width, size, x=x, y=down, text=line, colour=ink, background=background)
            self.draw(_turned(image, fields.number(15)))


def _shift(side: str, piece_size: int, alignment: str, label_size: int) -> int:
    """How far a label's centre is from the piece's, when its ``alignment`` edge meets that ``side`` of the piece."""
    return (_SIDES.get(side, 0) * piece_size - _SIDES.get(alignment, 0) * label_size) // 2


def _turned(image: Image, degrees: float) -> Image:
    """An image turned clockwise about the piece's centre."""
    if not degrees:
        return image
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = round(image.x * cos - image.y * sin), round(image.x * sin + image.y * cos)
    return replace(image, x=x, y=y, angle=round((image.angle + degrees) % 360, 2))

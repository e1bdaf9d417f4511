"""The pictures of a report's notes, made ready for a PDF. Typst holds all of them decoded at once."""

from collections.abc import Iterable
from io import BytesIO
from math import prod, sqrt

from PIL import Image

from replay.document import Picture
from replay.pictures.sent import shrunk

MOST_PIXELS = 60_000_000
"""In all of them together: about 30 photographs as notes keep them."""


def scale_for(pictures: Iterable[Picture]) -> float:
    """By how much each must be scaled down for all to fit."""
    pixels = sum(prod(Image.open(BytesIO(content)).size) for content in {picture.content for picture in pictures})
    return sqrt(MOST_PIXELS / max(pixels, MOST_PIXELS))


def scaled(picture: Picture, scale: float) -> bytes:
    if scale == 1:
        return picture.content
    image, file = Image.open(BytesIO(picture.content)), BytesIO()
    shrunk(image, max(int(scale * max(image.size)), 1)).save(file, image.format, quality=80)
    return file.getvalue()

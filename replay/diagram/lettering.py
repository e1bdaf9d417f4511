"""How much room words take on a diagram."""

from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import east_asian_width

from PIL import ImageFont

from domain.view.board import Point

FONTS = Path(__file__).parents[1] / "aar" / "fonts"
LEAST_TYPE = 9.3
"""In pixels: just over 6 points, when a diagram of 720 is printed across a report's page."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def round(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def within(self, width: float, height: float) -> bool:
        return self.left >= 0 and self.top >= 0 and self.right <= width and self.bottom <= height


@cache
def font_of(size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / f"DejaVuSans{'-Bold' * bold}.ttf", size)


def width_of(words: str, size: float, bold: bool = False) -> float:
    """Their width in DejaVu Sans, the widest of the fonts that a diagram is set in."""
    return size * sum(_advance(letter, bold) for letter in words)


@cache
def _advance(letter: str, bold: bool) -> float:
    return 1 if east_asian_width(letter) in "WF" else font_of(100, bold).getlength(letter) / 100

"""A counter's strength and quality as a position gives them: ``14-4``, or ``14-4/7-3`` for both sides."""

import re
from collections.abc import Mapping

from domain.errors import Refusal, Unreadable
from domain.games.coree1950.data import INTRINSIC_QUALITY, INTRINSIC_STRENGTHS, Unit
from domain.games.coree1950.terms import CADRE, FULL, REDUCED
from domain.spelling import with_zeros

STRENGTHS, QUALITIES = range(1, 100), range(1, 7)
_SHAPE = re.compile(r"[0-9]{1,3}-[0-9]{1,3}(/[0-9]{1,3}-[0-9]{1,3})?")

Figures = Mapping[int, tuple[int, int]]
"""Strength and quality, by face."""


def looks_like_figures(word: str) -> bool:
    return word[0].isdigit() and "-" in word


def read_figures(piece: str, unit: Unit, face: int, word: str) -> Figures:
    """One pair is for ``face``, the side that is up. Raises ``Refusal``."""
    if not _SHAPE.fullmatch(with_zeros(word)):
        raise Unreadable(f"'{word}' is no strength and quality.", "Write 14-4, or 14-4/7-3 for both sides.")
    pairs = [(int(a), int(b)) for a, b in (side.split("-") for side in with_zeros(word).split("/"))]
    figures = dict(enumerate(pairs)) if len(pairs) > 1 else {face: pairs[0]}
    if unit.is_hq:
        raise Refusal("2.2", f"{piece} is an HQ, which has no strength or quality.")
    if CADRE in figures:
        raise Refusal("2.1", "Every cadre is 8-3.", "To give the corps' own two sides, write them like 20-3/14-3.")
    if unit.is_intrinsic and pairs not in [[(strength, INTRINSIC_QUALITY)] for strength in INTRINSIC_STRENGTHS]:
        raise Refusal("9.1", "An intrinsic unit is 2-2 or 3-2.")
    if any(strength not in STRENGTHS or quality not in QUALITIES for strength, quality in pairs):
        raise Unreadable(f"{piece} cannot be {word}.", "A strength is from 1 to 99, and then a quality from 1 to 6.")
    if len(figures) > 1 and figures[REDUCED][0] > figures[FULL][0]:
        raise Unreadable(f"{piece} cannot be stronger when it is reduced.", "Write the full side first.")
    return figures


def written(figures: Figures) -> str:
    return "/".join(f"{strength}-{quality}" for _, (strength, quality) in sorted(figures.items()))

"""The fonts in which a PDF or a PNG is set: those shipped here, and Noto's for emoji, Chinese and other scripts."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from unicodedata import category

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

from replay.diagram.lettering import FONTS
from replay.document import Document

FOLDERS = (FONTS, *(Path(str(files(package))) for package in ("manimgx_fonts", "noto_cjk_sans_otc")))
MOST_NAMED = 10


def folders_for(text: str) -> list[Path]:
    """The folders of fonts that a text needs. Noto's are large, so they are loaded only for a text that uses them."""
    return list(FOLDERS if _lacking(text, FONTS) else [FONTS])


def unprintable(document: Document) -> list[str]:
    """A remark that names the characters which no font has, if the document holds any."""
    if not (missing := sorted(_lacking("".join(texts(document)), *FOLDERS))):
        return []
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:MOST_NAMED])
    named += f" and {len(missing) - MOST_NAMED} more" * (len(missing) > MOST_NAMED)
    return [f"The PDF's fonts lack {named}. Each prints as a box; the html format keeps them."]


def _lacking(text: str, *folders: Path) -> set[str]:
    letters = {letter for letter in set(text) if not letter.isascii() and not _is_unseen(letter)}
    for font in (font for folder in folders for font in sorted(folder.glob("*.tt[fc]"))):
        letters = {letter for letter in letters if ord(letter) not in _coverage(font)}
    return letters


def _is_unseen(letter: str) -> bool:
    """Whether it needs no glyph: a space, a control, a joiner, or the selector that follows some emoji."""
    return letter.isspace() or category(letter) in ("Cc", "Cf", "Cs") or "\ufe00" <= letter <= "\ufe0f"


@cache
def _coverage(font: Path) -> frozenset[int]:
    with TTFont(font, fontNumber=0, lazy=True) as opened:
        return frozenset(opened.getBestCmap())


def texts(part: object) -> Iterator[str]:
    """Every string in a document, or in a part of one."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, Mapping):
        yield from texts(list(part.items()))
    elif isinstance(part, list | tuple):
        yield from (text for one in part for text in texts(one))
    elif is_dataclass(part):
        yield from texts([getattr(part, field.name) for field in fields(part)])

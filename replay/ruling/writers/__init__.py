"""A sheet in each of its formats. The three that people read hold the same words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from replay.log.codec import plain
from replay.ruling.fitting import fitted
from replay.ruling.model import Sheet
from replay.ruling.writers.paper import sheet_html, sheet_pdf
from replay.ruling.writers.text import sheet_text


@dataclass(frozen=True, slots=True)
class Format:
    ending: str
    media_type: str
    writer: Callable[[Sheet], bytes]

    def write(self, sheet: Sheet) -> bytes:
        return self.writer(fitted(sheet))


FORMATS = {
    "text": Format(".txt", "text/plain", lambda page: sheet_text(page).encode()),
    "html": Format(".html", "text/html", sheet_html),
    "pdf": Format(".pdf", "application/pdf", sheet_pdf),
}


def sheet_view(sheet: Sheet) -> dict[str, Any]:
    """The sheet as JSON, with nothing cut. ``text`` is the one page, and ``cut`` what that leaves out."""
    page = fitted(sheet)
    return {**plain(replace(sheet, cut=page.cut)), "text": sheet_text(page)}

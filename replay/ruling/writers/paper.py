"""A sheet for paper: one HTML file with no script, or a PDF. Both templates are given words only as data."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from replay.aar.writers.fonts import folders_for, texts
from replay.aar.writers.pdf.maps import trimmed
from replay.aar.writers.pdf.typesetter import typeset
from replay.log.codec import plain
from replay.ruling.model import Sheet
from replay.ruling.writers.text import NO_VERDICT, cut_notice

TEMPLATES = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
TYPST = Path(__file__).with_name("sheet.typ")


def sheet_html(page: Sheet) -> bytes:
    return TEMPLATES.get_template("sheet.html").render(_fields(page)).encode()


def sheet_pdf(page: Sheet) -> bytes:
    with TemporaryDirectory(prefix="staffride-") as folder:
        for number, one in enumerate(page.maps):
            if one.svg:
                Path(folder, f"map-{number}.svg").write_bytes(trimmed(one.svg))
        Path(folder, "sheet.json").write_text(json.dumps(_fields(page)), "ascii")
        main = Path(folder, TYPST.name)
        main.write_bytes(TYPST.read_bytes())
        return typeset(main, *folders_for("".join(texts(_fields(page)))))


def _fields(page: Sheet) -> dict[str, Any]:
    return {**plain(page), "verdict": page.verdict or NO_VERDICT, "cut": cut_notice(page)}

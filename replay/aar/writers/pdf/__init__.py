"""The report as a PDF, set by Typst.

The document reaches a fixed template as JSON, so no text of a user's is ever Typst source. The template can read only
a folder that holds that JSON and the report's own images.
"""

import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from replay.aar.options import ReportOptions
from replay.aar.writers.fonts import folders_for, texts
from replay.aar.writers.images import Figure, figures_in, file_name, svg_of
from replay.aar.writers.pdf.floats import choose_floats
from replay.aar.writers.pdf.maps import proportions, trimmed
from replay.aar.writers.pdf.photographs import scale_for, scaled
from replay.aar.writers.pdf.typesetter import typeset
from replay.document import Aside, Block, Chart, Document, Items, Paragraph, Picture
from replay.log.archive import Archive
from replay.progress import Steps

TEMPLATE = Path(__file__).with_name("report.typ")


def write(
    document: Document, archive: Archive, options: ReportOptions, progress: Steps | None = None
) -> dict[str, bytes]:
    report = {
        "title": document.title,
        "subtitle": document.subtitle,
        "facts": list(document.facts.items()),
        "blocks": [_plain(block) for block in document.blocks],
    }
    figures = list(figures_in(document.blocks))
    scale = scale_for(figure for figure in figures if isinstance(figure, Picture))
    with TemporaryDirectory(prefix="staffride-") as folder:
        for done, figure in enumerate(figures, 1):
            content = scaled(figure, scale) if isinstance(figure, Picture) else trimmed(svg_of(figure))
            Path(folder, _file(figure)).write_bytes(content)
            if progress:
                progress(done, 2 * len(figures))  # Typesetting counts as the other half of the work.
        Path(folder, "report.json").write_text(json.dumps(report), "ascii")
        main = Path(folder, TEMPLATE.name)
        main.write_bytes(TEMPLATE.read_bytes())
        fonts = folders_for("".join(texts(document)))
        choose_floats(main, sum(isinstance(block, Figure) for block in document.blocks), *fonts)
        return {"report.pdf": typeset(main, *fonts)}


def _file(figure: Figure) -> str:
    """A figure as a file for Typst. Maps and charts stay vectors, so that a reader can zoom in on a counter."""
    return file_name(figure) if isinstance(figure, Picture) else f"{figure.name}.svg"


def _plain(block: Block) -> dict[str, Any]:
    if isinstance(block, Figure):
        # Typst could measure a map too, but would then hold it twice.
        tallness = None if isinstance(block, Picture) else proportions(svg_of(block))
        return {
            "kind": "figure",
            "file": _file(block),
            "caption": block.caption,
            "tallness": tallness,
            "chart": isinstance(block, Chart),
        }
    if isinstance(block, Aside):
        return {"kind": "aside", "author": block.author, "mark": block.mark, "blocks": list(map(_plain, block.blocks))}
    if isinstance(block, Paragraph):
        return {"kind": "paragraph", "spans": list(map(asdict, block.spans))}
    if isinstance(block, Items):
        under = {index: list(map(_plain, blocks)) for index, blocks in block.under.items()}
        return {"kind": "items", **asdict(block), "under": under}
    return {"kind": type(block).__name__.lower(), **asdict(block)}

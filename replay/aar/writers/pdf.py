"""The report as a PDF, set by Typst.

The document reaches a fixed template as JSON, so no text of a user's is ever Typst source. The template can read only
a folder that holds that JSON and the report's own images.
"""

import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from replay.aar.document import Aside, Block, Document
from replay.aar.options import ReportOptions
from replay.aar.writers.images import FONTS, Figure, Progress, file_name, image_files
from replay.log.archive import Archive

TEMPLATE = Path(__file__).with_suffix(".typ")


def write(
    document: Document, archive: Archive, options: ReportOptions, progress: Progress | None = None
) -> dict[str, bytes]:
    report = {
        "title": document.title,
        "subtitle": document.subtitle,
        "facts": list(document.facts.items()),
        "blocks": [_plain(block) for block in document.blocks],
    }
    files = image_files(document.blocks, progress) | {"report.json": json.dumps(report).encode()}
    with TemporaryDirectory(prefix="staffride-") as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        main = Path(folder, TEMPLATE.name)
        main.write_bytes(TEMPLATE.read_bytes())
        return {"report.pdf": typst.compile(main, root=Path(folder), font_paths=[FONTS], ignore_system_fonts=True)}


def _plain(block: Block) -> dict[str, Any]:
    if isinstance(block, Figure):
        return {"kind": "figure", "file": file_name(block), "caption": block.caption}
    if isinstance(block, Aside):
        return {"kind": "aside", "author": block.author, "mark": block.mark, "blocks": list(map(_plain, block.blocks))}
    return {"kind": type(block).__name__.lower(), **asdict(block)}

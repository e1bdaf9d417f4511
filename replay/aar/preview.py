"""A report as the Report tab shows it. A reworded paragraph is only a place, which the page fills."""

from base64 import b64encode
from dataclasses import replace
from typing import Any

import msgspec

from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.aar.writers.images import svg_of
from replay.document import Aside, Block, Chart, Map, Paragraph, Picture
from replay.log.archive import Archive


def preview_of(archive: Archive, options: ReportOptions) -> dict[str, Any]:
    # A rewording can change how its turn is told, so it stays: as one paragraph, which keeps its id even if hidden.
    comments = [
        msgspec.structs.replace(one, data=one.data | {"text": "…"}) if one.kind == "paragraph" else one
        for one in archive.commentary
    ]
    document = build(replace(archive, commentary=comments), options)
    head = {"title": document.title, "subtitle": document.subtitle, "facts": list(document.facts.items())}
    return head | {"blocks": list(map(_shown, document.blocks))}


def _shown(block: Block) -> dict[str, Any]:
    match block:
        case Map() | Chart():
            return _figure(svg_of(block).encode(), "image/svg+xml", block.caption)
        case Picture():
            return _figure(block.content, block.media_type, block.caption)
        case Aside(author, mark, blocks):
            return {"type": "aside", "author": author, "mark": mark, "blocks": list(map(_shown, blocks))}
        case Paragraph(spans, id):
            return {"type": "paragraph", "spans": msgspec.to_builtins(spans), "id": id}
    return {"type": type(block).__name__.lower(), **msgspec.to_builtins(block, str_keys=True)}


def _figure(content: bytes, media_type: str, caption: str) -> dict[str, str]:
    return {"type": "figure", "url": f"data:{media_type};base64,{b64encode(content).decode()}", "caption": caption}

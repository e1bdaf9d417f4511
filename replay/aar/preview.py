"""A report as the Report tab shows it, with whatever its writer can edit in place told apart."""

import secrets
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from replay.aar import headings
from replay.aar.draft.setting import set_draft
from replay.aar.draft.stamp import as_stamped
from replay.aar.options import ReportOptions
from replay.aar.report import build
from replay.aar.writers.images import svg_of
from replay.commentary.kinds import ACCOUNTS
from replay.commentary.rendering import shown
from replay.document import Aside, Block, Chart, Document, Map, Paragraph, Picture
from replay.log.archive import Archive, Comment

PROSE = ("note", "introduction", "conclusion", *ACCOUNTS)


def preview_of(archive: Archive, options: ReportOptions) -> dict[str, Any]:
    if options.text is not None:
        options = as_stamped(options)
        return _view(set_draft(options.of(archive), options), {})
    # Each remark's words go through the report as a token, which shows where they stand.
    tokens = {one.comment: secrets.token_hex() for one in archive.commentary if one.kind in PROSE and not one.blank}
    comments = [_standing_in(one, tokens) for one in archive.commentary]
    written = {tokens[one.comment]: one for one in archive.commentary if one.comment in tokens}
    return _view(build(replace(archive, commentary=comments), options), written)


def _standing_in(comment: Comment, tokens: Mapping[int, str]) -> Comment:
    if comment.comment in tokens:
        text = tokens[comment.comment]
    elif comment.kind == "paragraph" and not comment.blank:
        # The page fills in a paragraph's words. What is hidden keeps its place, so that it can be restored.
        text = (comment.data["id"].startswith(headings.PREFIX) and comment.data["text"].strip()) or "…"
    else:
        return comment
    return msgspec.structs.replace(comment, data=comment.data | {"text": text})


def _view(document: Document, written: Mapping[str, Comment]) -> dict[str, Any]:
    head = {"title": document.title, "subtitle": document.subtitle, "facts": list(document.facts.items())}
    return head | {"blocks": [_shown(block, written) for block in document.blocks]}


def _shown(block: Block, written: Mapping[str, Comment]) -> dict[str, Any]:
    match block:
        case Map() | Chart():
            return _figure(svg_of(block).encode(), "image/svg+xml", block.caption)
        case Picture():
            return _figure(block.content, block.media_type, block.caption)
        case Aside(author, mark, blocks):
            return {"type": "aside", "author": author, "mark": mark, "blocks": [_shown(one, written) for one in blocks]}
        case Paragraph([token]) if comment := written.get(token.text):
            text = comment.data["text"]
            source = {"kind": comment.kind, "at": comment.at, "author": comment.author, "private": comment.private}
            return {"type": "remark", **source, "side": comment.data.get("id"), "text": text, "blocks": shown(text)}
        case Paragraph(spans, id):
            return {"type": "paragraph", "spans": msgspec.to_builtins(spans), "id": id}
    return {"type": type(block).__name__.lower(), **msgspec.to_builtins(block, str_keys=True)}


def _figure(content: bytes, media_type: str, caption: str) -> dict[str, str]:
    return {"type": "figure", "url": f"data:{media_type};base64,{b64encode(content).decode()}", "caption": caption}

"""A note's Markdown as blocks of plain text. HTML, images and links that are not to the web stay as they were typed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from replay.document import Block, Items, Paragraph, Span, Spans, Table, Verbatim

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode as Node

WEB = re.compile(r"https?://[^\s/]", re.IGNORECASE)
PLAIN = Span("")
DEEPEST = 20
"""The deepest nesting that the parser keeps. A deeper note is shown as it was typed."""


def blocks_of(text: str) -> list[Block]:
    """Parse a note into ``Paragraph``, ``Items``, ``Table`` and ``Verbatim``. Headings become bold, quotes italic."""
    from markdown_it.tree import SyntaxTreeNode

    tokens = _parser().parse(text)
    if any(part.level >= DEEPEST - 1 for token in tokens for part in (token, *(token.children or ()))):
        return [Verbatim(text)]
    return list(_blocks(SyntaxTreeNode(tokens), PLAIN))


@cache
def _parser() -> "MarkdownIt":
    """The Markdown parser. It is imported late, so that a command which shows no note does not wait for it."""
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return WEB.match(url) is not None

    # A reference's definition and a rule would vanish, having no block to become.
    return Parser("commonmark", {"html": False, "maxNesting": DEEPEST}).enable("table").disable(["reference", "hr"])


def _blocks(parent: "Node", style: Span) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "fence" | "code_block":
                yield Verbatim(node.content.removesuffix("\n"))
            case "blockquote":
                yield from _blocks(node, replace(style, italic=True))
            case "ordered_list" if "start" in node.attrs:
                # Items count from 1, and "1950. A hard year" must keep its figure.
                for item in node.children:
                    words, rest = _item(item, style)
                    yield Paragraph(_joined([replace(style, text=f"{item.info}{item.markup} "), *words]))
                    yield from rest
            case "bullet_list" | "ordered_list":
                items = [_item(item, style) for item in node.children]
                under = {index: rest for index, (_, rest) in enumerate(items) if rest}
                yield Items([words for words, _ in items], node.type == "ordered_list", under)
            case "table":
                columns, *rows = (list(map(_cell, row.children)) for part in node.children for row in part.children)
                yield Table(columns, rows)
            case _:
                if spans := _joined(list(_spans(node, replace(style, bold=node.type == "heading")))):
                    yield Paragraph(spans)


def _item(item: "Node", style: Span) -> tuple[Spans, list[Block]]:
    """An item's own words, and the blocks under them."""
    blocks = list(_blocks(item, style))
    return (blocks[0].spans, blocks[1:]) if blocks and isinstance(blocks[0], Paragraph) else ([], blocks)


def _cell(cell: "Node") -> str:
    """A table's cell is plain text, so a link in it is written out."""
    spans = _joined(list(_spans(cell, PLAIN)))
    return "".join(span.text if span.link in (None, span.text) else f"{span.text} ({span.link})" for span in spans)


def _spans(node: "Node", style: Span) -> Iterator[Span]:
    match node.type:
        case "text" | "text_special":
            yield replace(style, text=node.content)
        case "code_inline":
            yield replace(style, text=node.content, code=True)
        case "softbreak" | "hardbreak":
            yield replace(style, text="\n")
        case "image":
            yield replace(style, text=f"![{node.content}]({node.attrs['src']})")
        case kind:
            link = str(node.attrs["href"]) if kind == "link" else style.link
            within = replace(style, bold=style.bold or kind == "strong", italic=style.italic or kind == "em", link=link)
            for child in node.children:
                yield from _spans(child, within)


def _joined(spans: list[Span]) -> list[Span]:
    """Merge neighbouring spans of one style, so that a writer escapes a run of text as a whole."""
    runs = groupby((span for span in spans if span.text), key=lambda span: replace(span, text=""))
    return [replace(style, text="".join(span.text for span in run)) for style, run in runs]

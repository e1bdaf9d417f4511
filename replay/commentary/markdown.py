"""A note's Markdown as blocks of plain text. HTML, images and links that are not to the web stay as they were typed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from replay.document import Block, Items, Paragraph, Span, Verbatim

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode as Node

WEB = re.compile(r"https?://[^\s/]", re.IGNORECASE)
PLAIN = Span("")
DEEPEST = 20
"""The deepest nesting that the parser keeps. A deeper note is shown as it was typed."""


def blocks_of(text: str) -> list[Block]:
    """Parse a note into ``Paragraph``, ``Items`` and ``Verbatim``. Headings become bold, quotes italic, lists flat."""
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
    return Parser("commonmark", {"html": False, "maxNesting": DEEPEST}).disable(["reference", "hr"])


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
                    first, *rest = _lines(item, style)
                    yield Paragraph(_joined([replace(style, text=f"{item.info}{item.markup} "), *first]))
                    yield from map(Paragraph, rest)
            case "bullet_list" | "ordered_list":
                lines = [line for item in node.children for line in _lines(item, style)]
                yield Items(lines, numbered=node.type == "ordered_list")
            case _:
                if spans := _joined(list(_spans(node, replace(style, bold=node.type == "heading")))):
                    yield Paragraph(spans)


def _lines(item: "Node", style: Span) -> list[list[Span]]:
    """An item's own words on one line, and then the items of any list within it."""
    own: list[Span] = []
    inner: list[list[Span]] = []
    for block in _blocks(item, style):
        match block:
            case Items():
                inner += map(list, block.items)
            case Paragraph():
                own += [replace(style, text=" "), *block.spans]
            case Verbatim():
                own += [replace(style, text=" "), replace(style, text=block.text, code=True)]
    return [_joined(own[1:]), *inner]


def _spans(node: "Node", style: Span) -> Iterator[Span]:
    match node.type:
        case "text" | "text_special":
            yield replace(style, text=node.content)
        case "code_inline":
            yield replace(style, text=node.content, code=True)
        case "softbreak" | "hardbreak":
            yield replace(style, text=" ")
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

"""Parses a note's Markdown into blocks of plain text. HTML, images and links that are not to the web stay as typed.

A block is JSON, and compact, since pages are sent it. It has ``spans``; or ``items``, ``numbered`` and ``under``; or
``columns`` and ``rows``; or else ``text``, to be shown as it is. A span is a plain string, ``[text, style]`` or
``[text, style, link]``, where the style has the letters of bold, italic and code.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode as Node

WEB = re.compile(r"https?://[^\s/]", re.IGNORECASE)
DEEPEST = 20
"""The deepest nesting that the parser keeps."""
MOST_GROWTH = 10
"""How many blocks' tokens, or characters of links' addresses, each character of a note may give. A wide table with
short rows, or a long address on many spans, would grow with the square of its length."""

Shown = dict[str, Any]


class _Style(NamedTuple):
    letters: str = ""
    link: str = ""

    def also(self, letter: str) -> "_Style":
        return self if letter in self.letters else _Style("".join(sorted(self.letters + letter)), self.link)


_Run = tuple[str, _Style]


class _Outgrown(Exception):
    pass


class _Tokens(list["Token"]):
    """A list that stops the parser once it is full."""

    def __init__(self, most: int) -> None:
        self._most = most

    def append(self, token: "Token") -> None:
        if len(self) > self._most:
            raise _Outgrown
        super().append(token)


def parse(text: str) -> list[Shown]:
    """A note's blocks. Headings become bold, quotes italic. One that nests or grows too far is shown as typed."""
    from markdown_it.tree import SyntaxTreeNode

    try:
        tokens = _parser().parse(text)
    except _Outgrown:
        return [{"text": text}]
    if any(part.level >= DEEPEST - 1 for token in tokens for part in (token, *(token.children or ()))):
        return [{"text": text}]
    for token in tokens:
        if token.type == "inline":
            # A tree of these would take longer to build than the parsing took.
            token.meta["runs"], token.children = _joined(_runs(token.children or ())), None
    if sum(len(style.link) for token in tokens for _, style in token.meta.get("runs", ())) > MOST_GROWTH * len(text):
        return [{"text": text}]
    return list(_blocks(SyntaxTreeNode(tokens), ""))


@cache
def _parser() -> "MarkdownIt":
    """The Markdown parser. It is imported late, so that a command which shows no note does not wait for it."""
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return WEB.match(url) is not None

    def limit_tokens(state: "StateCore") -> None:
        state.tokens = _Tokens(MOST_GROWTH * len(state.src))

    # A reference's definition and a rule would vanish, having no block to become.
    parser = Parser("commonmark", {"html": False, "maxNesting": DEEPEST}).enable("table").disable(["reference", "hr"])
    parser.core.ruler.before("block", "limit_tokens", limit_tokens)
    return parser


def _blocks(parent: "Node", letter: str) -> Iterator[Shown]:
    """``letter`` is the style of all their words, if they have one."""
    for node in parent.children:
        match node.type:
            case "fence" | "code_block":
                yield {"text": node.content.removesuffix("\n")}
            case "blockquote":
                yield from _blocks(node, "i")
            case "ordered_list" if "start" in node.attrs:
                # Items count from 1, and "1950. A hard year" must keep its figure.
                for item in node.children:
                    words, rest = _item(item, letter)
                    figure = f"{item.info}{item.markup} ", _Style(letter)
                    runs = ((one, _Style()) if isinstance(one, str) else (one[0], _Style(*one[1:])) for one in words)
                    yield {"spans": _spans([figure, *runs])}
                    yield from rest
            case "bullet_list" | "ordered_list":
                items = [_item(item, letter) for item in node.children]
                under = {str(index): rest for index, (_, rest) in enumerate(items) if rest}
                yield {"items": [words for words, _ in items], "numbered": node.type == "ordered_list", "under": under}
            case "table":
                columns, *rows = (list(map(_cell, row.children)) for part in node.children for row in part.children)
                yield {"columns": columns, "rows": rows}
            case _:
                bold = "b" if node.type == "heading" else ""
                if spans := _spans((text, style.also(letter).also(bold)) for text, style in _runs_of(node)):
                    yield {"spans": spans}


def _item(item: "Node", letter: str) -> tuple[list[Any], list[Shown]]:
    """An item's own spans, and the blocks under them."""
    blocks = list(_blocks(item, letter))
    return (blocks[0]["spans"], blocks[1:]) if blocks and "spans" in blocks[0] else ([], blocks)


def _cell(cell: "Node") -> str:
    """A table's cell is plain text, so a link in it is written out."""
    return "".join(text if style.link in ("", text) else f"{text} ({style.link})" for text, style in _runs_of(cell))


def _runs_of(node: "Node") -> Iterator[_Run]:
    return (run for inline in node.children for run in inline.meta["runs"])


def _runs(tokens: Iterable["Token"]) -> Iterator[_Run]:
    styles = [_Style()]
    for token in tokens:
        style = styles[-1]
        match token.type:
            case "text" | "text_special":
                yield token.content, style
            case "code_inline":
                yield token.content, style.also("c")
            case "softbreak" | "hardbreak":
                yield "\n", style
            case "image":
                yield f"![{token.content}]({token.attrs['src']})", style
            case "link_open":
                styles.append(_Style(style.letters, str(token.attrs["href"])))
            case "em_open" | "strong_open":
                styles.append(style.also("i" if token.type == "em_open" else "b"))
            case "link_close" | "em_close" | "strong_close":
                styles.pop()


def _joined(runs: Iterable[_Run]) -> list[_Run]:
    """Merge neighbouring runs of one style, so that a writer escapes a run of text as a whole."""
    alike = groupby((run for run in runs if run[0]), key=lambda run: run[1])
    return [("".join([text for text, _ in group]), style) for style, group in alike]


def _spans(runs: Iterable[_Run]) -> list[Any]:
    return [
        [text, letters, link] if link else [text, letters] if letters else text
        for text, (letters, link) in _joined(runs)
    ]

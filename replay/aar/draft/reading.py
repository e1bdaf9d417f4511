"""Reads a draft's Markdown into blocks, and references to the figures that go between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.tree import SyntaxTreeNode

from replay.aar.draft.stamp import fault
from replay.commentary.rendering import blocks_of
from replay.document import Aside, Block, Heading, Paragraph, Span, Table

LONGEST_DRAFT = 1_000_000
"""In characters."""

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["reference", "hr"])
_REFERENCE = re.compile(r' {0,3}!\[(?P<caption>(?:\\.|[^\\])*?)\]\( *<?(?P<name>[^<>"]*?)>?(?: +"[^"]*")? *\)\s*')
_CODE_OR_ESCAPE = re.compile(r"\\.|`[^`]*`")
_HARD_SPACE = re.compile(r"^( *(?:#+|[-*>]|\d+\.))\xa0", re.MULTILINE)
"""A no-break space after a heading's or a list's sign, which some keyboards type unseen."""
_BYLINE = re.compile(r"(.*?)(?: \(([!?]{1,2})\))?")


@dataclass(frozen=True, slots=True)
class Reference:
    line: int
    name: str
    caption: str


def parts_of(text: str) -> list[Block | Reference]:
    """A draft in order. Its title is a heading of level 0. Comments on lines of their own are dropped."""
    if len(text) > LONGEST_DRAFT:
        raise fault(1, f"It has {len(text):,} characters, and a draft may have {LONGEST_DRAFT:,}.")
    text = _HARD_SPACE.sub(r"\1 ", text.removeprefix("\ufeff"))
    lines = re.split(r"\r\n?|\n", text)
    code = {
        index
        for token in _PARSER.parse(text)
        if token.type in ("fence", "code_block") and token.map
        for index in range(*token.map)
    }
    parts: list[Block | Reference] = []
    passage: list[str] = []
    comment = 0
    for number, line in enumerate(lines, 1):
        if comment or (number - 1 not in code and line.lstrip().startswith("<!--")):
            _, closed, line = line.partition("-->")
            comment = 0 if closed else comment or number
        if number - 1 not in code and (reference := _reference(number, line)):
            parts += [*_blocks(passage), reference]
            passage = []
        else:
            passage.append(line)
    if comment:
        raise fault(comment, "This comment never ends, and would hide all that follows. Close it with '-->'.")
    return [*parts, *_blocks(passage)]


def names_in(text: str) -> set[str]:
    """The maps and pictures that a draft refers to."""
    return {part.name for part in parts_of(text) if isinstance(part, Reference)}


def _reference(number: int, line: str) -> Reference | None:
    images = _CODE_OR_ESCAPE.sub("", line).count("![")
    if not images:
        return None
    if images > 1 or not (found := _REFERENCE.fullmatch(line)):
        raise fault(number, "A map or a picture takes a line of its own, which reads ![its caption](its name).")
    return Reference(number, unquote(found["name"]).removeprefix("./"), unescapeAll(found["caption"]).strip())


def _blocks(lines: Sequence[str]) -> Iterator[Block]:
    for node in SyntaxTreeNode(_PARSER.parse("\n".join(lines))).children:
        assert node.map
        own = lines[slice(*node.map)]
        blocks = blocks_of("\n".join(own))
        match node.type, blocks:
            case "heading", [Paragraph(spans)]:
                yield Heading(min(int(node.tag[1]) - 1, 3), "".join(span.text for span in spans))
            case "blockquote", [Paragraph([Span(byline, bold=True)]), *_] if found := _BYLINE.fullmatch(byline):
                said = blocks_of("\n".join(re.sub(r"^ *> ?", "", line) for line in own))
                yield Aside(found[1], found[2] or "", said[1:])
            case "table", [Table() as table]:
                yield replace(table, strong=[row for row, line in enumerate(own[2:]) if re.match(r"[| ]*\*\*", line)])
            case _:
                yield from blocks

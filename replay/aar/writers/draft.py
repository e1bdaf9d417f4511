"""One Markdown file to edit, in which each map or picture is a line. ``replay.aar.draft`` reads it back."""

import re
from collections.abc import Iterable, Sequence
from textwrap import indent

from replay.aar.draft.stamp import stamp_of
from replay.aar.options import ReportOptions
from replay.aar.writers.text import byline, clean, link_of, one_line, with_head
from replay.document import (
    Aside,
    Block,
    Chart,
    Document,
    Heading,
    Items,
    Map,
    Paragraph,
    Picture,
    Span,
    Spans,
    Table,
    Verbatim,
)
from replay.log.archive import Archive
from replay.progress import Steps

ADVICE = """<!-- Keep the line above, and edit the rest as you like. To set it, export again with --text FILE.
A line that begins with '!' is a map or a picture: move it, drop it, or change its caption.
To add one, name position-57 (the map at that position), or a picture in this file's folder. -->"""
MARKUP = re.compile(r"[\\`*_\[\]<|]|&(?=#?\w+;)|!$|(?<= )#+$")
OPENS_A_BLOCK = re.compile(r"^ *(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=#>~])", re.MULTILINE)
WORDS = re.compile(r"\S(?:.*\S)?")


def write(
    document: Document, archive: Archive, options: ReportOptions, progress: Steps | None = None
) -> dict[str, bytes]:
    return {"draft.md": f"{stamp_of(options)}\n{ADVICE}\n\n{_blocks(with_head(document))}\n".encode()}


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * (level + 1)} {_escaped(one_line(text))}"
        case Paragraph(spans):
            return _words(spans)
        case Items():
            return "\n".join(_item(block, index) for index in range(len(block.items)))
        case Verbatim(text):
            fence = _ticks(text, 3)
            return f"{fence}\n{clean(text)}\n{fence}"
        case Aside():
            said = _blocks([Paragraph([Span(byline(block), bold=True)]), *block.blocks])
            return "\n".join(f"> {line}" if line else ">" for line in said.split("\n"))
        case Table(columns, rows, strong):
            body = (_row(row, index in strong) for index, row in enumerate(rows))
            return "\n".join([_row(columns), "|" + " --- |" * len(columns), *body])
        case Map() | Chart() | Picture():
            return f"![{_escaped(one_line(block.caption))}]({block.name})"


def _item(block: Items, index: int) -> str:
    bullet = f"{index + 1}. " if block.numbered else "- "
    said = _blocks([Paragraph(block.items[index]), *block.under.get(index, ())])
    return bullet + indent(said, " " * len(bullet)).lstrip()


def _row(cells: Sequence[str], bold: bool = False) -> str:
    return f"| {' | '.join(_span(Span(one_line(cell), bold=bold)) for cell in cells)} |"


def _words(spans: Spans) -> str:
    return OPENS_A_BLOCK.sub(r"\1\\\2", "".join(map(_span, spans)).strip())


def _span(span: Span) -> str:
    """A span as Markdown. The spaces round it stay outside its asterisks, which they would undo."""
    ticks, stars = _ticks(span.text, 1), "*" * (2 * span.bold + span.italic)
    pad = " " * (len(ticks) > 1)
    text = f"{ticks}{pad}{one_line(span.text)}{pad}{ticks}" if span.code else _escaped(span.text)
    text = WORDS.sub(lambda words: f"{stars}{words[0]}{stars}", text)
    link = link_of(span)
    return f"[{text}]({link})" if link else text


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", clean(text))

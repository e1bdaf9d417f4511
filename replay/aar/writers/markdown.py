"""A folder that GitHub renders: README.md, with its images beside it."""

import re
from collections.abc import Iterable, Sequence
from textwrap import indent

from replay.aar.options import ReportOptions
from replay.aar.writers.images import file_name, image_files
from replay.aar.writers.text import UNSEEN, byline, clean, link_of, one_line, with_head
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

# Besides CommonMark's own: tables, strikethrough, mathematics, bare links, and the templates of GitHub Pages.
MARKUP = re.compile(r"[\\`*_\[\]<>&|~#${}%]|!$|:(?=//)|(?<=www)\.", re.IGNORECASE)
OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")
# GitHub finds emoji and e-mail addresses after it has dropped the backslashes.
FOUND_LATE = re.compile(r":(?=[\w+-]+:)|@(?=\w)")


def write(
    document: Document, archive: Archive, options: ReportOptions, progress: Steps | None = None
) -> dict[str, bytes]:
    return {"README.md": f"{_blocks(with_head(document))}\n".encode(), **image_files(document.blocks, progress)}


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * (level + 1)} {_escaped(one_line(text))}"
        case Paragraph(spans):
            return _line(spans)
        case Items():
            return "\n".join(_item(block, index) for index in range(len(block.items)))
        case Verbatim(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return "\n".join([f"{fence}text", re.sub("{(?=[{%])", "{" + UNSEEN, clean(text).rstrip("\n")), fence])
        case Aside():
            said = _blocks([Paragraph([Span(byline(block), bold=True)]), *block.blocks])
            return "\n".join(f"> {line}" if line else ">" for line in said.split("\n"))
        case Table(columns, rows, strong):
            body = (_row(row, index in strong) for index, row in enumerate(rows))
            return "\n".join([_row(columns), "|" + " --- |" * len(columns), *body])
        case Map() | Chart() | Picture():
            described = _escaped(one_line(block.title if isinstance(block, Chart) else block.caption))
            return f"![{described}]({file_name(block)})\n\n{_line([Span(block.caption, italic=True)])}".rstrip()


def _item(block: Items, index: int) -> str:
    bullet = f"{index + 1}. " if block.numbered else "- "
    under = indent(_blocks(block.under.get(index, ())), " " * len(bullet))
    return f"{bullet}{_line(block.items[index])}" + (f"\n\n{under}" if under else "")


def _row(cells: Sequence[str], bold: bool = False) -> str:
    texts = (_escaped(one_line(cell)) for cell in cells)
    return f"| {' | '.join(f'**{text}**' if bold and text else text for text in texts)} |"


def _line(spans: Spans) -> str:
    return OPENS_A_BLOCK.sub(r"\1\\\2", "".join(map(_span, spans)).strip())


def _span(span: Span) -> str:
    """A span as Markdown. Emphasis is in tags, since asterisks fail beside punctuation and beside one another."""
    text = _escaped(span.text)
    if not text.strip():
        return text
    for tag, wanted in (("code", span.code), ("i", span.italic), ("b", span.bold)):
        if wanted:
            text = f"<{tag}>{text}</{tag}>"
    link = link_of(span)
    return "[{}]({})".format(text, link.replace("&", "&amp;")) if link else text


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", FOUND_LATE.sub(rf"\g<0>{UNSEEN}", clean(text))).replace("\n", "<br>")

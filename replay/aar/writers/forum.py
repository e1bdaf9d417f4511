"""A report as forum posts. Each block is cut into pieces that are whole markup, and posts are filled with those."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from unicodedata import east_asian_width

from domain.errors import UnusableInput
from replay.aar.options import SHORTEST_POST, ReportOptions
from replay.aar.writers.images import Figure, figures_in, file_name, image_files
from replay.aar.writers.text import UNSEEN, address, byline, clean, link_of, one_line, with_head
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
from replay.export.naming import file_stem
from replay.progress import Steps

USUAL_LENGTH = 60_000
"""What phpBB allows in a post as it is installed."""
WIDEST_TABLE = 90
GAP = "\n\n"
INDENT = "\N{EM SPACE}" * 2
ESCAPES = {'"': "&quot;", "&": "&amp;", "<": "&lt;", ">": "&gt;"}
# Neither forum can escape a tag or a smiley.
CODES = re.compile(r"\[|[:;](?=[^\s\d/])|\b8(?=-?\))")


@dataclass(frozen=True, kw_only=True)
class Dialect:
    sizes: Sequence[int]
    """Of the title, and of each level of heading."""
    quote: str
    code: str
    lists: bool
    """Whether it has tags for lists."""
    disarm: Callable[[str], str] = str
    """What more must be done to text, so that it stays text."""


class _NoRoom(Exception):
    """Something that cannot be cut is longer than a post."""


def write_posts(
    dialect: Dialect, document: Document, options: ReportOptions, progress: Steps | None
) -> dict[str, bytes]:
    document = illustrated(document, numbered=not options.image_base.strip())
    posts = posts_of(dialect, document, options)
    digits = max(2, len(str(len(posts))))
    files = {f"post-{number:0{digits}}.txt": post.encode() for number, post in enumerate(posts, 1)}
    return files | image_files(document.blocks, progress)


def illustrated(document: Document, *, numbered: bool) -> Document:
    """The report opened by its loop, with each figure named for the game, since a forum keeps all uploads together.

    Figures that are to be uploaded by hand are ``numbered``, so that their files sort in the order of their places.
    """
    stem, numbers = file_stem(document.title), count(1)

    def named(block: Block) -> Block:
        if isinstance(block, Aside):
            return replace(block, blocks=[named(inner) for inner in block.blocks])
        if isinstance(block, Figure):
            return replace(block, name=f"{stem}-{f'{next(numbers):02}' if numbered else block.name}")
        return block

    blocks = [document.loop(), *document.blocks] if document.loop else document.blocks
    return replace(document, blocks=[named(block) for block in blocks], loop=None)


def posts_of(dialect: Dialect, document: Document, options: ReportOptions) -> list[str]:
    """The posts of a report that has been ``illustrated``."""
    length = USUAL_LENGTH if options.post_length is None else options.post_length
    if length < SHORTEST_POST:
        raise UnusableInput(f"A post length of {length} is too short for a report. Give at least {SHORTEST_POST}.")
    try:
        return _Cutter(dialect, options.image_base, document).blocks(with_head(document), length)
    except _NoRoom:
        raise UnusableInput(
            f"A post length of {length} is too short for this report: a link or an image's address, "
            "with its tags, does not fit in one post. Give a greater length."
        ) from None


def counted_length(text: str) -> int:
    """The length of text as phpBB counts it, which is after escaping it for HTML."""
    return len(text) + sum(text.count(sign) * (len(escaped) - 1) for sign, escaped in ESCAPES.items())


class _Cutter:
    """Each method gives markup in pieces of at most ``room`` characters, with every tag closed in its own piece."""

    def __init__(self, dialect: Dialect, image_base: str, document: Document) -> None:
        self.dialect = dialect
        self.folder = f"{address(image_base.strip()).rstrip('/')}/" if image_base.strip() else ""
        self.numbers = {figure.name: number for number, figure in enumerate(figures_in(document.blocks), 1)}

    def blocks(self, blocks: Iterable[Block], room: int) -> list[str]:
        """Cut blocks into pieces. A heading stays with what follows it, unless it is very long."""
        pieces: list[str] = []
        headings: list[str] = []
        for block in blocks:
            if isinstance(block, Heading):
                headings += self.block(block, room)
                continue
            lead = counted_length(GAP.join([*headings, ""]))
            cut = self.block(block, room - lead if lead < room / 4 else room)
            pieces += [*_packed([*headings, *cut[:1]], room, GAP), *cut[1:]]
            headings = []
        return _packed([*pieces, *headings], room, GAP)

    def block(self, block: Block, room: int) -> list[str]:
        match block:
            case Heading(level, text):
                return self.words(one_line(text), room, f"[size={self.dialect.sizes[level]}][b]", "[/b][/size]")
            case Paragraph(spans):
                return self.spans(spans, room)
            case Items():
                return self.items(block, room)
            case Verbatim(text):
                return self.words(text.rstrip("\n"), room, *_tags(self.dialect.code))
            case Aside():
                start, end = _tags(self.dialect.quote)
                said = [Paragraph([Span(byline(block), bold=True)]), *block.blocks]
                return [start + piece + end for piece in self.blocks(said, room - len(start + end))]
            case Table(columns, rows):
                return self.grid(block, room) or self.items(Items([_row_in_words(columns, row) for row in rows]), room)
            case Map() | Chart() | Picture():
                return _packed([self.image(block), *self.spans([Span(block.caption, italic=True)], room)], room, "\n")

    def image(self, figure: Figure) -> str:
        """An image's tag. With no address it is a numbered place, since a forum shows nothing for a file's name."""
        if self.folder:
            return f"[img]{self.folder}{file_name(figure)}[/img]"
        return f"[b]Picture {self.numbers[figure.name]} goes here: {file_name(figure)}[/b]"

    def items(self, block: Items, room: int) -> list[str]:
        """Cut a list into pieces. Its numbers are in the text, so that they count on from one post to the next."""
        tagged = self.dialect.lists and not block.numbered
        start, end = ("[list]\n", "\n[/list]") if tagged else ("", "")
        room -= len(start + end)
        lines = []
        for number, item in enumerate(block.items, 1):
            bullet = "[*]" if tagged else f"{number}. " if block.numbered else "• "
            lines += [bullet + piece for piece in self.spans(item, room - len(bullet))]
            if inner := block.under.get(number - 1):
                lines += self.indented(inner, room, "" if tagged else INDENT)
        return [start + piece + end for piece in _packed(lines, room, "\n")]

    def indented(self, blocks: Sequence[Block], room: int, indent: str) -> list[str]:
        """What stands under an item. A list that has no tags is set in by wide spaces, which a forum keeps."""
        pieces = []
        for block in blocks:
            if indent and isinstance(block, Items):
                lines = (line for piece in self.block(block, room - len(indent)) for line in piece.split("\n"))
                pieces += [indent + line for line in lines]
            else:
                pieces += self.block(block, room)
        return pieces

    def grid(self, table: Table, room: int) -> list[str]:
        """A table in aligned columns, with the header over each piece; or nothing, if it is too wide for that."""
        rows = [[self.text(one_line(cell)) for cell in row] for row in (table.columns, *table.rows)]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        header, rule, *lines = (
            "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
            for row in rows
        )
        start, end = _tags(self.dialect.code)
        start += f"{header}\n{rule}\n"
        room -= counted_length(start + end)
        if len(rule) > WIDEST_TABLE or max(map(counted_length, lines), default=0) > room:
            return []
        return [start + piece + end for piece in _packed(lines, room, "\n")]

    def spans(self, spans: Spans, room: int) -> list[str]:
        return _packed((piece for span in spans for piece in self.words(span.text, room, *_marked_up(span))), room, "")

    def words(self, text: str, room: int, start: str, end: str) -> list[str]:
        room -= counted_length(start + end)
        return [start + piece + end for piece in _packed(_parts(self.text(text), room), room, "")]

    def text(self, text: str) -> str:
        return self.dialect.disarm(CODES.sub(rf"\g<0>{UNSEEN}", clean(text)))


def _packed(parts: Iterable[str], room: int, between: str) -> list[str]:
    pieces: list[str] = []
    filled = 0
    for part in parts:
        if (length := counted_length(part)) > room:
            raise _NoRoom
        if pieces and filled + len(between) + length <= room:
            pieces[-1] += between + part
            filled += len(between) + length
        else:
            pieces.append(part)
            filled = length
    return pieces


def _parts(text: str, room: int) -> Iterator[str]:
    """Split text into lines. A line that is too long is split into words, and such a word into characters."""
    for line in text.splitlines(keepends=True):
        for part in [line] if counted_length(line) <= room else re.findall(r"\S+\s*|\s+", line):
            yield from [part] if counted_length(part) <= room else re.findall(f".{UNSEEN}?", part, re.DOTALL)


def _tags(name: str) -> tuple[str, str]:
    return f"[{name}]", f"[/{name}]"


def _marked_up(span: Span) -> tuple[str, str]:
    """Mark up a span. Code within a line is left plain, since phpBB can only set it apart as a block."""
    link = link_of(span)
    tags = [tag for tag, wanted in ((f"url={link}", link), ("b", span.bold), ("i", span.italic)) if wanted]
    return "".join(f"[{tag}]" for tag in tags), "".join(f"[/{tag.partition('=')[0]}]" for tag in reversed(tags))


def _row_in_words(columns: Sequence[str], row: Sequence[str]) -> Spans:
    """A row of a table as a line of prose."""
    cells = [one_line(f"{name}: {cell}" if name else cell) for name, cell in zip(columns, row, strict=True) if cell]
    return [Span(f" · {cell}") if index else Span(cell, bold=True) for index, cell in enumerate(cells)]


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else letter != UNSEEN for letter in text)

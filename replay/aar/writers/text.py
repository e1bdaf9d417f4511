"""What the writers of markup share."""

import re
from urllib.parse import quote

from replay.document import Aside, Block, Document, Heading, Items, Paragraph, Span

UNSEEN = "\u200b"
"""A space of no width. It breaks up a code that a site offers no way to escape."""
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def clean(text: str) -> str:
    return CONTROLS.sub(" ", re.sub(r"\r\n?", "\n", text))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def address(url: str) -> str:
    """A link's address, with no bracket, quote or space left that could end the markup round it."""
    return quote(clean(url), safe="%/:?#&=@+,;")


def link_of(span: Span) -> str | None:
    return address(span.link) if span.link and re.match("https?://", span.link, re.IGNORECASE) else None


def byline(aside: Aside) -> str:
    return one_line(f"{aside.author} ({aside.mark})" if aside.mark else aside.author)


def with_head(document: Document) -> list[Block]:
    """A document's blocks, after its title (a heading of level 0), subtitle and facts."""
    return [
        Heading(0, document.title),
        Paragraph([Span(document.subtitle, italic=True)]),
        Items([[Span(f"{name}:", bold=True), Span(f" {value}")] for name, value in document.facts.items()]),
        *document.blocks,
    ]

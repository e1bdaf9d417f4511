"""Notes as blocks, each parsed once. A process remembers them, and a store keeps those of long notes for the others."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from replay.commentary import markdown
from replay.commentary.cache import SizedCache
from replay.commentary.current import Remark
from replay.document import Block, Items, Paragraph, Span, Table, Verbatim
from replay.log.archive import Comment
from replay.log.store import Store

KINDS = ("note", "introduction", "conclusion", "paragraph", "plan", "postmortem")
"""The kinds of comment whose text is Markdown."""
MOST_BYTES = 100 * 2**20
SHORTEST_STORED = 1_000
"""In characters. A shorter note is parsed about as soon as it could be fetched."""

Rendered = Mapping[str, bytes]
"""The JSON of notes' blocks, by their text."""
Renderer = Callable[[Store, str, Collection[str]], Rendered]
"""``render``, or something that has it run elsewhere."""

_cache: SizedCache[str, bytes] = SizedCache(MOST_BYTES)


def texts_of(remarks: Iterable[Comment | Remark]) -> set[str]:
    return {remark.data["text"] for remark in remarks if remark.kind in KINDS}


def blocks_of(text: str) -> list[Block]:
    """A note as a report's ``Paragraph``, ``Items``, ``Table`` and ``Verbatim``."""
    return list(map(_block, shown(text)))


def shown(text: str) -> list[markdown.Shown]:
    """A note as a page is sent it."""
    return msgspec.json.decode(_cache.get(text) or _parsed(text), type=list)


def render(store: Store, game_id: str, texts: Collection[str]) -> Rendered:
    """Render some of a stored game's notes, and store the long ones that had to be parsed."""
    found = recall(store, game_id, texts)
    for text in texts:
        if text not in found:
            found[text] = _parsed(text)
            if len(text) >= SHORTEST_STORED:
                store.keep_snapshots(game_id, {_name(text): _stamp(text, found[text]) + found[text]})
    return found


def recall(store: Store, game_id: str, texts: Collection[str]) -> dict[str, bytes]:
    """Those of a stored game's notes that any process has rendered. This one now remembers them."""
    found = remembered(texts)
    for text in texts:
        if text not in found and len(text) >= SHORTEST_STORED:
            kept = store.snapshot(game_id, _name(text)) or b""
            if kept[:32] == _stamp(text, kept[32:]):
                found[text] = kept[32:]
    remember(found)
    return found


def remembered(texts: Iterable[str]) -> dict[str, bytes]:
    return {text: blocks for text in texts if (blocks := _cache.get(text))}


def remember(rendered: Rendered) -> None:
    for text, blocks in rendered.items():
        _cache.put(text, blocks, len(text) + len(blocks))


def _parsed(text: str) -> bytes:
    blocks = msgspec.json.encode(markdown.parse(text))
    remember({text: blocks})
    return blocks


def _name(text: str) -> str:
    return f"note:{sha256(text.encode()).hexdigest()}"


def _stamp(text: str, blocks: bytes) -> bytes:
    """A checksum, which differs if the stored blocks are damaged or were parsed by other code."""
    return sha256(_parser_digest() + _name(text).encode() + blocks).digest()


@cache
def _parser_digest() -> bytes:
    return sha256(Path(markdown.__file__).read_bytes()).digest()


def _block(block: markdown.Shown) -> Block:
    if "spans" in block:
        return Paragraph(list(map(_span, block["spans"])))
    if "items" in block:
        under = {int(index): list(map(_block, blocks)) for index, blocks in block["under"].items()}
        return Items([list(map(_span, item)) for item in block["items"]], block["numbered"], under)
    return Table(block["columns"], block["rows"]) if "columns" in block else Verbatim(block["text"])


def _span(span: Any) -> Span:
    if isinstance(span, str):
        return Span(span)
    text, style, *link = span
    return Span(text, "b" in style, "i" in style, "c" in style, *link)

"""Remarks as the page is sent them. Markdown is read here, so the page and the reports never differ over it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import msgspec

from replay.commentary.current import Remark
from replay.commentary.markdown import blocks_of

MARKDOWN = ("note", "introduction", "conclusion", "paragraph", "plan", "postmortem")

PictureUrl = Callable[[Remark], str]


def inline(picture: Remark) -> str:
    return f"data:{picture.data['media_type']};base64,{picture.data['content']}"


def served_from(game_id: str) -> PictureUrl:
    return lambda picture: f"/api/v1/games/{game_id}/commentary/{picture.number}/picture"


def remarks_view(remarks: Iterable[Remark], last: int, url_of: PictureUrl) -> list[dict[str, Any]]:
    """The remarks up to position ``last``. An archive that was cut short may have later ones."""
    return [remark_view(remark, url_of) for remark in remarks if remark.at <= last]


def remark_view(remark: Remark, url_of: PictureUrl) -> dict[str, Any]:
    shown: dict[str, Any] = msgspec.to_builtins(remark)
    if remark.kind in MARKDOWN:
        shown["blocks"] = msgspec.json.decode(_blocks(remark.data["text"]))
    if remark.kind == "picture":
        del shown["data"]["content"]
        shown["data"]["url"] = url_of(remark)
    return shown


@lru_cache(maxsize=1024)
def _blocks(text: str) -> bytes:
    """Markdown as JSON blocks. Cached, since a live page asks for every note again every few seconds."""
    blocks = blocks_of(text)
    return msgspec.json.encode([{"type": type(one).__name__.lower(), **msgspec.to_builtins(one)} for one in blocks])

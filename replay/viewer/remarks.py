"""Remarks as the page is sent them. Markdown is read here, so the page and the reports never differ over it."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from replay.commentary.current import Remark
from replay.commentary.rendering import KINDS, Renderer, render, shown, texts_of
from replay.projection.stored_game import StoredGame

PictureUrl = Callable[[Remark], str]


def inline(picture: Remark) -> str:
    return f"data:{picture.data['media_type']};base64,{picture.data['content']}"


def served_from(game_id: str) -> PictureUrl:
    return lambda picture: f"/api/v1/games/{game_id}/commentary/{picture.number}/picture"


def remarks_view(remarks: Iterable[Remark], last: int, url_of: PictureUrl) -> list[dict[str, Any]]:
    """The remarks up to position ``last``. An archive that was cut short may have later ones."""
    return [remark_view(remark, url_of) for remark in remarks if remark.at <= last]


def served_remarks(game: StoredGame, renderer: Renderer = render) -> list[dict[str, Any]]:
    """A stored game's remarks, for msgspec to encode. Their blocks are JSON already."""
    remarks = [remark for remark in game.remarks() if remark.at <= game.head.position]
    rendered, url_of = renderer(game.store, game.head.id, texts_of(remarks)), served_from(game.head.id)
    return [remark_view(remark, url_of, lambda text: msgspec.Raw(rendered[text])) for remark in remarks]


def remark_view(remark: Remark, url_of: PictureUrl, blocks_of: Callable[[str], object] = shown) -> dict[str, Any]:
    view: dict[str, Any] = msgspec.to_builtins(remark)
    if remark.kind in KINDS:
        view["blocks"] = blocks_of(remark.data["text"])
    if remark.kind == "picture":
        del view["data"]["content"]
        view["data"]["url"] = url_of(remark)
    return view

"""What the routes that add a game share: its id, the links to its page, and the answer."""

import secrets
from collections.abc import Mapping
from typing import Any

from flask import url_for
from flask.typing import ResponseReturnValue

from domain.business.state import UMPIRE
from service.api.access import submit
from workers.commands import Command
from workers.private import ANNOTATOR, SPECTATOR


def new_id() -> str:
    """For an unlisted import, the id is all that keeps strangers out."""
    return secrets.token_hex(8)


def link_to(game_id: str, token: str | None = None) -> str:
    return url_for("pages.game", game_id=game_id, _external=True) + (f"#token={token}" if token else "")


def invitations(game_id: str, tokens: Mapping[str, str]) -> dict[str, Any]:
    """The seats' tokens under ``seats``, any other under its holder's name, and a link for each."""
    others = {holder: token for holder, token in tokens.items() if holder in (UMPIRE, SPECTATOR, ANNOTATOR)}
    seats = {seat: token for seat, token in tokens.items() if seat not in others}
    links = {holder: link_to(game_id, token) for holder, token in tokens.items()}
    return {**({"seats": seats} if seats else {}), **others, "links": links}


def created(command: Command, answer: dict[str, Any]) -> ResponseReturnValue:
    answer = {"id": command.game_id, **answer}
    position = submit(command, answer).position
    return {**answer, "position": position}, 201, {"Location": url_for("reading.state", game_id=command.game_id)}

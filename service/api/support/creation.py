"""What the routes that add a game share: its id, the links to its page, and the answer."""

import secrets
from collections.abc import Mapping
from typing import Any

from flask import url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from domain.seating.disputes.state import UMPIRE
from service.api.support.backend import run_job, start_bot, submit
from service.api.support.idempotency import key_hash, retry
from workers.commands.messages import Create
from workers.commands.seats.tokens import ANNOTATOR, SPECTATOR, hash_of
from workers.kits.owners_data import create_game


def new_id() -> str:
    """An unguessable id for a new game, since an unlisted import has no other guard. Retries get the same id."""
    hashed = key_hash()
    return hash_of(hashed)[:16] if hashed else secrets.token_hex(8)


def link_to(game_id: str, token: str | None = None) -> str:
    return url_for("pages.game", game_id=game_id, _external=True) + (f"#token={token}" if token else "")


def invitations(game_id: str, tokens: Mapping[str, str]) -> dict[str, Any]:
    """The seats' tokens under ``seats``, any other under its holder's name, and a link for each."""
    others = {holder: token for holder, token in tokens.items() if holder in (UMPIRE, SPECTATOR, ANNOTATOR)}
    seats = {seat: token for seat, token in tokens.items() if seat not in others}
    links = {holder: link_to(game_id, token) for holder, token in tokens.items()}
    return {**({"seats": seats} if seats else {}), **others, "links": links}


def created(command: Create, answer: dict[str, Any]) -> ResponseReturnValue:
    """Send a command that adds a game, and answer 201. Its id must come from ``new_id``, so that it can be retried."""
    command = replace(command, retry=retry(command.token_hashes))
    answer = {"id": command.game_id, **answer}
    if not command.data:
        return added(answer | {"position": submit(command, answer).position})
    position = run_job(create_game, command, brief=True)
    start_bot(command.game_id)
    return added(answer | {"position": position})


def added(answer: dict[str, Any]) -> ResponseReturnValue:
    return answer, 201, {"Location": url_for("games.state", game_id=answer["id"])}

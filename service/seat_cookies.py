"""A second copy of a browser's seats, in cookies. Safari clears what a script stores, but not what a server sets.

The cookies go to this one path, which only hands them back to the page. The API never sees them, so it still answers
to the Authorization header alone, and a request that another site causes carries no seat.
"""

import re
import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from flask import Blueprint, Response, jsonify, request
from marshmallow import Schema, fields
from marshmallow.validate import Regexp

from replay.log.store import GAME_ID
from replay.projection.stored_game import StoredGame
from service.api.support import schemas
from service.api.support.backend import backend
from workers.commands.messages import Denied
from workers.commands.seats.retries import known_hash
from workers.commands.seats.tokens import hash_of, holder_of

routes = Blueprint("seat_cookies", __name__)

PATH = "/seats"
LIFE = timedelta(days=400)
"""A cookie's lifetime: the longest that Chromium allows. It begins again whenever the game is opened."""
MOST_SEATS = 60
"""The most cookies kept. Each takes about 100 bytes of one header, and nginx refuses a header over 8 kB."""
MARK = r"[0-9A-Za-z_-]{12}"
TOKEN = r"[0-9A-Za-z_-]{12,64}"
_COOKIE = re.compile(rf"seat-({MARK})=({GAME_ID.pattern})\.({TOKEN})\.([0-9]{{1,12}})")


class HeldSeat(Schema):
    id = fields.String(required=True)
    mark = fields.String(required=True, validate=Regexp(rf"{MARK}\Z"))
    token = fields.String(required=True, validate=Regexp(rf"{TOKEN}\Z"))


@dataclass(frozen=True)
class SeatCookie:
    mark: str
    """The start of the seat's first token. It names the seat through later tokens, so a spent invitation finds it."""
    id: str
    token: str
    used: int
    """When it was last opened, in Unix seconds."""

    @property
    def cookie(self) -> str:
        return f"seat-{self.mark}"


@routes.get(PATH)
def recall() -> Response:
    """The seats whose tokens work: all of them, or with ``?game=`` those of one game."""
    wanted = [seat for seat in _held() if request.args.get("game", seat.id) == seat.id]
    return jsonify(seats=[vars(seat) for seat in wanted if _works(seat)])


@routes.put(PATH)
def remember() -> Response:
    """Set a seat's cookie. The token is not checked, since its join may still be queued."""
    seat = SeatCookie(**schemas.body(HeldSeat()), used=int(time.time()))
    StoredGame.open(backend().store, seat.id)
    response = jsonify({})
    response.set_cookie(seat.cookie, f"{seat.id}.{seat.token}.{seat.used}", LIFE, **_attributes())
    others = [other for other in _held() if other.mark != seat.mark]
    if len(others) >= MOST_SEATS:
        for surplus in sorted(others, key=_worth, reverse=True)[MOST_SEATS - 1 :]:
            response.delete_cookie(surplus.cookie, **_attributes())
    return response


@routes.after_request
def _uncached(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


def _attributes() -> dict[str, Any]:
    """The cookies' attributes. Behind a proxy that is not trusted, only the page's origin shows HTTPS."""
    secure = request.is_secure or (request.origin or "").startswith("https:")
    return {"path": PATH, "secure": secure, "httponly": True, "samesite": "Strict"}


def _held() -> list[SeatCookie]:
    matches = (_COOKIE.fullmatch(f"{name}={value}") for name, value in request.cookies.items())
    return [SeatCookie(found[1], found[2], found[3], int(found[4])) for found in matches if found]


def _works(seat: SeatCookie) -> bool:
    private = backend().store.private(seat.id)
    try:
        holder_of(private, known_hash(private, hash_of(seat.token)))
    except Denied:
        return False
    return True


def _worth(seat: SeatCookie) -> tuple[bool, bool, int]:
    """A sort key for which cookie to drop first: a dead token, then an unplayable game, then the longest unopened."""
    head = backend().store.head(seat.id)
    return _works(seat), bool(head and not head.read_only and head.result is None), seat.used

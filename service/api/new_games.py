"""The routes that add a game: by creating it, or by uploading a record or an archive."""

from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from domain.games import game_named
from domain.option_names import sorted_out
from domain.seating.disputes.state import UMPIRE
from replay.views.failure import Failure
from service.api.support import schemas
from service.api.support.creation import created, invitations, link_to, new_id
from service.api.support.gate import gate
from workers.commands.importing import remarks_on
from workers.commands.messages import Create, Import
from workers.commands.seats.tokens import ANNOTATOR, SPECTATOR, hash_of, new_token
from workers.importers.detect import ALLOW_HINT, read_source

routes = Blueprint("new_games", __name__)


@routes.post("/games")
def create() -> ResponseReturnValue:
    gate().check_create_key()
    wanted = schemas.body(schemas.NewGame())
    game_id = new_id()
    about = game_named(wanted["game"]).about
    _, options = sorted_out(about, schemas.choices_in(wanted))
    seats = [seat for seat in about.seats_for(options) if seat not in wanted.get("bots", ())]
    umpire = [UMPIRE] if wanted.get("umpire") else []
    tokens = {holder: new_token() for holder in (*seats, *umpire, SPECTATOR)}
    hashes = {holder: hash_of(token) for holder, token in tokens.items()}
    return created(Create(game_id, token_hashes=hashes, **wanted), invitations(game_id, tokens))


@routes.post("/imports")
def upload() -> ResponseReturnValue:
    """Import a file under a new id. Its own id is ignored, so no upload can add to a game or take another's name."""
    gate().check_create_key()
    listed = schemas.query(schemas.ImportQuery())["public"]
    game_id, token = new_id(), new_token()
    source = read_source(schemas.raw_body(schemas.MOST_UPLOAD_BYTES))
    archive = source.as_far_as_legal()
    answer: dict[str, Any] = {
        "link": link_to(game_id),
        **invitations(game_id, {ANNOTATOR: token}),
        "remarks": source.remarks + remarks_on(archive),
        "stopped": None,
    }
    if error := source.error:
        message = str(Failure.of(error))
        answer["stopped"] = {"line": error.line, "rule": error.rule, "message": message, "hint": ALLOW_HINT}
    command = Import(
        game_id, entries=archive.entries, commentary=archive.commentary, listed=listed, annotator_hash=hash_of(token)
    )
    return created(command, answer)

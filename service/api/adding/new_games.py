"""The route that creates a game."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from domain.games import game_named
from domain.option_names import sorted_out
from domain.seating.disputes.state import UMPIRE
from service.api.answers.adding import CreatedGame, QueuedGame, located
from service.api.answers.playing import queued
from service.api.support import schemas
from service.api.support.creation import created, invitations, new_id
from service.api.support.gate import gate
from service.api.support.operations import operation, sent_body
from workers.commands.messages import Create
from workers.commands.seats.tokens import SPECTATOR, hash_of, new_token

routes = Blueprint("new_games", __name__)


@routes.post("/games")
@operation(
    located(CreatedGame),
    queued(QueuedGame),
    body=schemas.NewGame,
    headers=schemas.IssuingHeaders,
    needs_key=True,
    id="acting_create",
)
def create() -> ResponseReturnValue:
    """Create a game."""
    gate().check_create_key()
    wanted = sent_body()
    game_id = new_id()
    about = game_named(wanted["game"]).about
    _, options = sorted_out(about, schemas.choices_in(wanted))
    seats = [seat for seat in about.seats_for(options) if seat not in wanted.get("bots", ())]
    umpire = [UMPIRE] if wanted.get("umpire") else []
    tokens = {holder: new_token() for holder in (*seats, *umpire, SPECTATOR)}
    hashes = {holder: hash_of(token) for holder, token in tokens.items()}
    return created(Create(game_id, token_hashes=hashes, **wanted), invitations(game_id, tokens))

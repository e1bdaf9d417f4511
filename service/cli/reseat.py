"""``reseat``: lets the operator replace a lost token."""

from contextlib import closing

import click

from domain.errors import UnusableInput
from domain.seating.disputes.state import UMPIRE
from replay.projection.stored_game import StoredGame
from service.cli.support.terminal import say
from service.wiring import open_store
from workers.commands.handler import handle
from workers.commands.messages import Refused, Reseat
from workers.commands.seats.tokens import SPECTATOR, hash_of, new_token


@click.command("reseat")
@click.argument("game")
@click.argument("holder")
def reseat_command(game: str, holder: str) -> None:
    """Print a new invitation in place of a lost token.

    GAME is an id in the store, and HOLDER a seat, 'umpire' or 'spectator'. The old token stops, and the log says so.
    """
    token = new_token()
    with closing(open_store()) as store:
        holders = (*StoredGame.open(store, game).match().seats, UMPIRE, SPECTATOR)
        holder = {name.casefold(): name for name in holders}.get(holder.casefold(), holder)
        outcome = handle(store, Reseat(game, holder=holder, new_token_hash=hash_of(token)))
    if isinstance(outcome, Refused):
        raise UnusableInput(outcome.message)
    say([token])
    say([f"Logged at position {outcome.position}. The {holder} page is /games/{game}#token={token}"], err=True)

"""The commands that swap a token. A swap is an event, so an order judged under the old token is then stale."""

import secrets

from domain.errors import UnusableInput
from domain.match import Match
from domain.seating.disputes.state import UMPIRE
from domain.seating.state import OPERATOR, Joined, TokenReplaced
from replay.log.store import Store
from replay.projection.stored_game import StoredGame
from workers.commands.append import KeyedWrite, until_first, writing_to
from workers.commands.limits import has_room
from workers.commands.messages import Accepted, Denied, Join, ReplaceToken, Reseat
from workers.commands.padding import charged, has_allowance
from workers.commands.seats.tokens import SPECTATOR, acting_seat, check_live
from workers.engine.log_writer import REFEREE


def join(store: Store, command: Join) -> Accepted:
    return until_first(lambda: _join(store, command))


def replace_token(store: Store, command: ReplaceToken | Reseat) -> Accepted:
    return until_first(lambda: _replace_token(store, command))


def _join(store: Store, command: Join) -> Accepted:
    game = StoredGame.open(store, command.game_id)
    private = store.private(command.game_id)
    write = KeyedWrite(store, command.game_id, f"join:{command.new_token_hash}", command.token_hash, command.retry)
    if earlier := write.earlier():
        return earlier
    seat = acting_seat(game.head, private, command.token_hash)
    with writing_to(game, private) as log_writer:
        if seat not in log_writer.match.seating.entropy:
            log_writer.note(Joined(seat, command.name, command.entropy or secrets.token_hex(16)), seat)
        elif log_writer.match.seating.reseated.get(seat):
            # The seat keeps its entropy, or losing a token would be a way to change the coming dice.
            log_writer.note(TokenReplaced(seat, by=seat), seat)
        else:
            raise Denied("already-joined", f"The {seat} seat has been joined already. Go on using this token.")
        hashes = {seat: command.new_token_hash}
        return write.append(log_writer, hashes, public=game.head.public, listed=game.head.listed)


def _replace_token(store: Store, command: ReplaceToken | Reseat) -> Accepted:
    game, holder = StoredGame.open(store, command.game_id), command.holder
    private = store.private(command.game_id)
    retry = command.retry if isinstance(command, ReplaceToken) else None
    write = KeyedWrite(store, command.game_id, f"token:{command.new_token_hash}", holder, retry)
    if earlier := write.earlier():
        return earlier
    check_live(game.head)
    seat = acting_seat(game.head, private, command.token_hash) if isinstance(command, ReplaceToken) else None
    # A token must always be revocable, so a swap that would pad or overfill the log is made without an event.
    logged = seat is None or (has_room(game.head) and has_allowance(private, seat, game.head.position))
    counts = charged(private, seat) if seat and logged else {}
    with writing_to(game, private) as log_writer:
        _check_holder(log_writer.match, holder, seat)
        if logged:
            log_writer.note(TokenReplaced(holder, by=seat or OPERATOR), seat or REFEREE)
        hashes = {holder: command.new_token_hash}
        return write.append(log_writer, hashes, public=game.head.public, listed=game.head.listed, private=counts)


def _check_holder(match: Match, holder: str, asking: str | None) -> None:
    if holder == UMPIRE and not match.seating.business.umpire:
        raise UnusableInput("This game has no umpire. One seat orders 'propose umpire', and the other agrees.")
    if holder not in (*match.seats, UMPIRE, SPECTATOR):
        raise UnusableInput(f"This game has no holder {holder[:80]!r}. Name {', '.join(match.seats)} or {SPECTATOR}.")
    umpire_awaited = holder == UMPIRE and UMPIRE not in match.seating.entropy
    if asking and holder not in (asking, SPECTATOR) and not umpire_awaited:
        raise Denied("not-your-token", f"{asking} may replace its own token or the spectator's, but not {holder}'s.")
    if holder in match.seating.bots:
        raise UnusableInput(f"A bot plays {holder}, so that seat has no token and cannot be taken over.")

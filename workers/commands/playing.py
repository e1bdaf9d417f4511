"""The commands of a live game. Each reads the game, writes entries with a ``LogWriter``, and makes one append."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from domain.chance.secret_throws import is_secret
from domain.chance.throws import is_throw
from domain.errors import Refusal, UnusableInput
from domain.games import game_named
from domain.seating.disputes.motions import check_word_in
from domain.seating.disputes.state import RULE, UMPIRE
from domain.seating.disputes.umpire import has_joined
from domain.seating.state import Created, Joined, Seating
from replay.log.store import Store
from replay.projection.latest import in_turn
from replay.projection.stored_game import StoredGame
from replay.views.names import bot_name
from workers.bots import bots_for, check_live_seating
from workers.commands.append import KeyedWrite, now, until_first, writing_to
from workers.commands.late_orders import check_expected
from workers.commands.limits import charge_room, check_length
from workers.commands.messages import Accepted, BotTurn, Create, Denied, Order
from workers.commands.padding import charge_order, question_before
from workers.commands.seats.invitations import check_no_private_notes, check_no_secrets, check_seals_nothing, join_first
from workers.commands.seats.tokens import acting_seat, check_word
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter
from workers.engine.new_game import founded


def create(store: Store, command: Create) -> Accepted:
    overlay = {name: text.encode() for name, text in command.data.items()}
    choices = [*command.readings.items(), *command.options.items()]
    founding = founded(game_named(command.game).about.id, command.scenario, choices, overlay, command.data_version)
    return begin(store, command, founding)


def begin(store: Store, command: Create, founding: Created, pictures: Mapping[str, bytes] | None = None) -> Accepted:
    """Store a new game on the command's terms, with the pictures that its first event names."""
    about = game_named(founding.game).about
    created = replace(
        founding,
        title=command.title,
        dice=command.dice,
        bots=command.bots,
        umpire=command.umpire,
        silence_days=command.silence_days,
    )
    check_live_seating(about, command.bots, command.dice, created.options)
    write = KeyedWrite(store, command.game_id, "create", command.token_hashes, command.retry)
    log_writer = LogWriter.create(created, DiceCup({}), now())
    for seat, kind in command.bots.items():
        log_writer.note(Joined(seat, bot_name(kind, about), secrets.token_hex(16)), seat)
    return write.append(
        log_writer, command.token_hashes, public=command.public, listed=command.public, pictures=pictures
    )


def order(store: Store, command: Order) -> Accepted:
    with in_turn(store, command.game_id):
        attempt = partial(_order, store, command)
        return until_first(attempt) if command.by_piece or command.lenient else attempt()


def _order(store: Store, command: Order) -> Accepted:
    # The head is read first. If a twin of this command has moved it, then the twin's receipt is there to be found;
    # and if the token is swapped after it is checked, the append is stale.
    game = StoredGame.open(store, command.game_id)
    write = KeyedWrite(store, command.game_id, f"order:{command.seat}:{command.key}", [command.order, command.expected])
    private = store.private(command.game_id)
    seat = acting_seat(game.head, private, command.token_hash)
    # An order that has taken effect leaves its retry behind the log, so one that is not behind needs no receipt read.
    if command.expected != game.head.position and (earlier := write.earlier()):
        return earlier
    try:
        return _judged(game, private, seat, command, write)
    except (Refusal, UnusableInput, Denied):
        write.earlier()  # A key that was used for another order is the first thing to be told.
        raise


def _judged(game: StoredGame, private: Mapping[str, str], seat: str, command: Order, write: KeyedWrite) -> Accepted:
    with writing_to(game, private) as log_writer:
        match = log_writer.match
        joined = has_joined(match.seating, seat)
        if not joined and (command.by_piece or command.lenient):
            check_no_secrets(game, match.seating, seat)  # Whether it is too late could tell what is in the seat's hand.
        check_expected(game, match, command)
        _check_umpire_word(match.seating, private, command.order)
        asked = question_before(match, command.order)
        if joined:
            log_writer.order(seat, command.order)
        else:
            _order_by_invitation(game, log_writer, seat, command.order)
        counts = charge_room(private, seat, log_writer) | charge_order(game, private, seat, asked, log_writer)
        return write.append(log_writer, {}, public=game.head.public, listed=game.head.listed, private=counts)


def _check_umpire_word(seating: Seating, private: Mapping[str, str], order: str) -> None:
    """Refuse ``accept umpire`` with the wrong check word. The log never holds the word, so it is checked here."""
    word = check_word_in(order)
    if word is None or not has_joined(seating, UMPIRE):
        return
    given, wanted = ("".join(filter(str.isalnum, text.casefold())).encode() for text in (word, check_word(private)))
    if not secrets.compare_digest(given, wanted):
        hint = "Ask the person whom you mean to accept. If their page shows no word, somebody else has joined."
        raise Refusal(RULE, "That is not the check word of the umpire who has joined.", hint)


def _order_by_invitation(game: StoredGame, log_writer: LogWriter, seat: str, order: str) -> None:
    check_no_secrets(game, log_writer.match.seating, seat)
    if is_throw(order) and is_secret(log_writer.match.waiting()):
        # Before it is read: a refusal would say, at no cost, what is left to be drawn.
        raise join_first(seat, "a secret throw")
    log_writer.order(seat, order)
    check_seals_nothing(log_writer.entries, seat)
    if game.head.result is None and log_writer.match.summary().result:
        check_no_private_notes(game, seat)


def bot_turn(store: Store, command: BotTurn) -> Accepted:
    """Play until a person is awaited. It is one append, so a turn that is run twice or cut short does no harm."""
    game = StoredGame.open(store, command.game_id)
    if not game.head.bot_due:
        return Accepted(game.head.position, game.head.position)
    write = KeyedWrite(store, command.game_id, f"bot:{game.head.position}", None)
    with writing_to(game, store.private(command.game_id)) as log_writer:
        match, kinds = log_writer.match, bots_for(game.head.game)
        bots = {seat: kinds[kind](secrets.randbits(64)) for seat, kind in match.seating.bots.items()}
        while (seat := match.awaited()) and seat in bots:
            log_writer.order(seat, bots[seat].choose(match, match.choices(seat)))
        check_length(match.position)
        return write.append(log_writer, {}, public=game.head.public, listed=game.head.listed)

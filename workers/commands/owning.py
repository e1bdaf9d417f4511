"""Renaming and deleting a game, and who may.

An import or a copy belongs to its annotator. A sandbox belongs to whoever holds all of its seats, so once a second
person has joined one it is nobody's. Any other game only the operator can delete.
"""

from contextlib import suppress

from replay.log.store import Append, Listing, Stale, Store
from replay.log.titles import GIVEN_TITLE
from replay.projection.inherited_secrets import ENDED, borrowers_from
from replay.projection.stored_game import StoredGame, UnknownGame
from workers.commands.listing import complete
from workers.commands.messages import Accepted, Delete, Denied, Owning, Rename
from workers.commands.seats.retries import known_hash
from workers.commands.seats.tokens import ANNOTATOR, holder_of

ASK_OPERATOR = "The server's operator can delete any game."


def rename(store: Store, command: Rename) -> Accepted:
    """Give the game another title, wherever it is shown. Its log keeps the one that it began with."""
    head = _owned(store, command)
    try:
        store.append(head.id, Append(expected=None, private={GIVEN_TITLE: command.title}))
    except Stale:
        raise UnknownGame(head.id) from None
    return Accepted(head.position, head.position)


def delete(store: Store, command: Delete) -> Accepted:
    with suppress(UnknownGame):
        remove(store, _owned(store, command))
    return Accepted(0, 0)


def remove(store: Store, head: Listing) -> None:
    """Delete a game, whoever owns it. Forks that wait for its end to open their secrets are told that it came."""
    for borrower in borrowers_from(store, head) if head.result is not None else ():
        with suppress(Stale):  # It has been deleted too.
            store.append(borrower, Append(expected=None, private={ENDED + head.id: "yes"}))
    store.delete(head.id)


def _owned(store: Store, command: Owning) -> Listing:
    """The game's row, if the command's tokens are its owner's. Raises ``Denied``."""
    game, private = StoredGame.open(store, command.game_id), store.private(command.game_id)
    if not command.token_hashes:
        raise Denied("bad-token", "Only its owner can do this to a game. Send 'Authorization: Bearer TOKEN'.")
    shown = {holder_of(private, known_hash(private, token_hash)) for token_hash in command.token_hashes}
    if game.head.read_only and ANNOTATOR in shown:
        return game.head
    if complete(store, game.head).kind != "sandbox":
        raise Denied("not-your-token", f"A player cannot rename or delete a game that was played here. {ASK_OPERATOR}")
    match = game.match()
    people = set(match.seats) - set(match.seating.bots)
    if not people or not people <= shown:
        message = f"A sandbox can be renamed or deleted only by somebody who holds all of its seats. {ASK_OPERATOR}"
        raise Denied("not-your-token", message)
    return game.head

"""What an invitation may not do. Whoever made it has seen it, so it opens and plays none of its seat's secrets."""

from collections.abc import Iterable

from domain.seating.disputes.state import UMPIRE
from domain.seating.disputes.umpire import has_joined
from domain.seating.state import Seating
from replay.commentary.stored import stored_comments
from replay.log.entry import Entry
from replay.projection.latest import borrowed
from replay.projection.stored_game import StoredGame
from workers.commands.messages import Denied
from workers.commands.seats.tokens import ANNOTATOR


def shows_invitation(game: StoredGame, holder: str) -> bool:
    """Whether the holder's token is still to be swapped by joining."""
    if holder == ANNOTATOR:
        return False
    with borrowed(game) as loan:
        return not has_joined(loan.match.seating, holder)


def join_first(holder: str, secret: str) -> Denied:
    who = "the umpire" if holder == UMPIRE else holder
    return Denied(
        "join-first",
        f"Join first: others may have seen this invitation, so it cannot be used for {secret}. "
        f"Join as {who} in the game's page or by POST /games/ID/join, and send the token that you are given.",
    )


def check_no_secrets(game: StoredGame, seating: Seating, seat: str) -> None:
    """Refuse an invitation whose seat holds a secret. Even the refusal of an order could give that away."""
    if game.head.result is None and seat in seating.holders:
        raise join_first(seat, "a seat that holds secrets")


def check_seals_nothing(entries: Iterable[Entry], seat: str) -> None:
    """Refuse an invitation's order that seals a secret, which whoever joins would not have chosen."""
    if any(seat in entry.holders for entry in entries):
        raise join_first(seat, "an order that gives its seat a secret")


def check_no_private_notes(game: StoredGame, author: str) -> None:
    """Refuse an invitation whose seat has private notes. Ending the game or editing would expose them."""
    if any(comment.private and comment.author == author for comment in stored_comments(game.store, game.head).comments):
        raise join_first(author, "this while there are private notes")


def check_remark(game: StoredGame, author: str, *, private: bool) -> None:
    if game.head.result is None and shows_invitation(game, author):
        if private:
            raise join_first(author, "a private note")
        check_no_private_notes(game, author)

"""The command that adds to a game's commentary. It leaves the log alone, so it still works after the game ends."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from domain.errors import UnusableInput
from replay.commentary.checker import CommentChecker
from replay.commentary.current import SINGLE, Remark, bearing_on, current, may_change, place_of
from replay.commentary.stored import stored_comments
from replay.log.archive import WITHDRAWAL, Comment
from replay.log.store import Append, KeyUsed, Receipt, Stale, Store
from replay.projection.inherited_secrets import seals_are_open
from replay.projection.stored_game import StoredGame
from replay.viewer.remarks import remark_view, served_from
from workers.commands.append import KeyedWrite, now
from workers.commands.messages import Accepted, Annotate, Denied
from workers.commands.seats.invitations import check_remark
from workers.commands.seats.tokens import ANNOTATOR, author_of


def annotate(store: Store, command: Annotate) -> Accepted:
    check_remark(StoredGame.open(store, command.game_id), command.author, private=bool(command.private))
    asked = [command.kind, command.at, command.data, command.private, command.replaces]
    write = KeyedWrite(store, command.game_id, f"comment:{command.author}:{command.key}", asked)
    while True:
        # Stale means that another writer took the next number, so this one tries the number after.
        with suppress(Stale):
            receipt = _write(store, command, write)
            if receipt.fingerprint != write.fingerprint:
                message = "That idempotency key was used for another comment. Anything but a retry needs a new key."
                raise Denied("key-reused", message, rule="idempotency")
            return Accepted(receipt.after, receipt.position, receipt.comment)


def as_author(store: Store, game_id: str, author: str) -> StoredGame:
    """The game as that author reads it. An annotator sees all of it, since the annotator brought it."""
    return StoredGame.open(store, game_id, None if author == ANNOTATOR else [author])


def written(store: Store, command: Annotate, accepted: Accepted) -> dict[str, Any]:
    """The command's answer. It is the same for a retry, whatever has become of the remark since."""
    game = as_author(store, command.game_id, command.author)
    if command.kind == WITHDRAWAL:
        return {"withdrawn": game.remark_numbers().get(command.replaces or 0)}
    return remark_view(game.remark_after(accepted.comment), served_from(command.game_id))


def _write(store: Store, command: Annotate, write: KeyedWrite) -> Receipt:
    # Read before the receipt, so that a second run of this command is either found by its receipt or makes this stale.
    kept, spent = stored_comments(store, StoredGame.open(store, command.game_id).head)
    if receipts := store.receipts(command.game_id, write.key):
        return receipts[0]
    game = StoredGame.open(store, command.game_id)
    _check_author(game, command)
    kept = game.attributed(kept)
    old = None if command.replaces is None else _replaced(store, command, kept)
    opened = command.author != ANNOTATOR and seals_are_open(store, game.head)
    comments = _comments(command, old, len(kept) + 1, opened=opened)
    _check_position(comments[-1].at, game.head.position)
    if old is None and command.revision == 0:
        _check_supersedes_nothing(store, command.game_id, comments[-1], kept)
    checker = CommentChecker(game.entries(0, 1)[0], [kept[old.number - 1]] if old else [], spent)
    for comment in comments:
        checker.admit(comment)
    receipt = Receipt(write.key, write.fingerprint, game.head.position, game.head.position, comments[-1].comment)
    try:
        store.append(command.game_id, Append(expected=None, comments=comments, receipts=[receipt]))
    except KeyUsed as used:
        return used.receipt
    return receipt


def _check_author(game: StoredGame, command: Annotate) -> None:
    if author_of(game.store.private(command.game_id), command.token_hash) != command.author:
        raise Denied("not-your-token", f"That token does not write as {command.author}.")
    if command.private and command.author not in (ANNOTATOR, *game.match().seats):
        raise UnusableInput(f"The {command.author} cannot keep an entry private. Its entries are for every reader.")


def _check_position(at: int, last: int) -> None:
    if not 0 <= at <= last:
        raise UnusableInput(f"There is no position {at}: this game's last is {last}.")


def _replaced(store: Store, command: Annotate, kept: list[Comment]) -> Remark:
    """The remark that the command edits or withdraws, if it is the author's and still as the author saw it."""
    first = next((comment for comment in kept if comment.comment == command.replaces), None)
    if first and not may_change(command.author, first):
        raise Denied("not-your-token", "Only its author may edit or withdraw a remark.")
    remarks = current(bearing_on(kept, first)) if first else []
    old = next((remark for remark in remarks if remark.number == command.replaces), None)
    if old and command.revision in (None, old.revision):
        return old
    if first and command.revision is not None:
        raise _stale(as_author(store, command.game_id, command.author), first, command.kind)
    raise UnusableInput("That remark has been withdrawn or superseded. Read the commentary again.")


def _check_supersedes_nothing(store: Store, game_id: str, new: Comment, kept: list[Comment]) -> None:
    """Refuse a first title, paragraph or the like if its author already has one, saved from another tab."""
    for remark in current(bearing_on(kept, new)) if new.kind in SINGLE else ():
        if place_of(remark) == place_of(new):
            raise _stale(as_author(store, game_id, new.author), kept[remark.number - 1], new.kind)


def _stale(game: StoredGame, first: Comment, asked_kind: str) -> Denied:
    """The refusal of a stale write. It carries what now stands in place of the remark that ``first`` made, if any."""
    number = game.remark_numbers()[first.comment]
    for remark in game.remarks():
        if remark.number == number or (first.kind in SINGLE and place_of(remark) == place_of(first)):
            then = "withdraw it if you still want to" if asked_kind == WITHDRAWAL else "save your words anew"
            message = f"This {first.kind} was changed after you read it. Look at it again, then {then}."
            return Denied("stale", message, remark=remark_view(remark, served_from(game.head.id)))
    advice = "" if asked_kind == WITHDRAWAL else " To keep your words, save them as a new one."
    return Denied("stale", f"This {first.kind} was withdrawn after you read it.{advice}", remark=None)


def _comments(command: Annotate, old: Remark | None, number: int, *, opened: bool) -> list[Comment]:
    new = Comment(
        comment=number,
        at=command.at,
        kind=command.kind,
        author=command.author,
        time=now(),
        data=command.data,
        private=bool(command.private),
        unproved=False,
    )
    if old is None:
        return [new]
    edit = replace(new, at=old.at, private=old.private, replaces=old.number)
    if new.kind == old.kind == "picture" and "content" not in new.data:
        edit = replace(edit, data=old.data | {"caption": new.data.get("caption", "")})
    if old.author == new.author and (opened or command.private in (None, old.private)):
        return [edit]
    # A remark has one author and one privacy throughout. So no edit stands under another's name, and publishing a
    # remark does not publish its drafts.
    withdrawal = replace(edit, kind=WITHDRAWAL, author=old.author, data={})
    anew = replace(edit, comment=new.comment + 1, private=new.private, replaces=None)
    return [withdrawal] if new.kind == WITHDRAWAL else [withdrawal, anew]

"""Finds the game that ``open`` stored from the same files before, so that its notes are kept.

No other game is ever taken for it, since an upload of the same files may hold somebody else's private notes.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from domain.errors import UnusableInput
from domain.prose import listed
from replay.audit.findings import is_import
from replay.log.archive import Archive
from replay.log.entry import resalted
from replay.log.paging import every_game
from replay.log.store import Append, Store
from replay.log.titles import title_of
from replay.log.verify import BrokenLog
from replay.projection.stored_game import StoredGame
from workers.commands.importing import import_archive
from workers.commands.seats.retries import has_spare_token, spare_token
from workers.commands.seats.tokens import ANNOTATOR, hash_of, new_token
from workers.importers.detect import Source

if TYPE_CHECKING:
    from workers.importers.vassal.chain import Batch, Choices
    from workers.importers.vassal.chain.logs import Log

PURPOSE = "open"
AFRESH = "To store these files as a new game, without the notes, give --new."


def admit(store: Store, game_id: str) -> str:
    """Give another annotator's token for a game, and mark it as opened. The earlier tokens go on working."""
    token = new_token()
    private = spare_token(store.private(game_id), ANNOTATOR, hash_of(token), PURPOSE)
    store.append(game_id, Append(expected=None, private=private))
    return token


def earlier_game(store: Store, source: Source) -> Archive | None:
    """The source under the id of the longest opened game whose events are its first ones, if there is one."""
    archive = source.as_far_as_legal()
    for game in sorted(_opened(store), key=lambda one: -one.head.position):
        last, log = game.head.position, archive.entries
        if last > len(log) or game.hash_at(1) != log[0].hash:
            continue
        if source.typed:  # A record's secrets are salted afresh at each reading.
            salts = (entry.secret["salt"] for entry in game.entries(0, last) if entry.secret)
            log = resalted(log, chain(salts, iter(lambda: secrets.token_hex(16), "")).__next__)
        if game.hash_at(last) == log[last - 1].hash:
            return replace(archive, id=game.head.id, entries=log)
    return None


def extend(store: Store, archive: Archive, public: bool, refereed: bool) -> bool:
    """Add what is new in an ``earlier_game``. False, with nothing added, if its notes or secrets differ."""
    game = StoredGame.open(store, archive.id)
    _refuse_changes(game, {"--public": public and not game.head.listed})
    try:
        import_archive(store, archive, listed=game.head.listed, refereed=refereed)
    except (BrokenLog, UnusableInput):
        return False
    return True


def earlier_import(store: Store, batch: "Batch") -> StoredGame | None:
    """The opened game that has only logs of this batch, or all of them.

    A log in common is not enough, since two games may begin with one set-up.
    """
    # Imported here so that no other command waits for the image libraries to load.
    from workers.importers.vassal.chain.lines import Lines

    first = batch.logs[0].opened
    for game in _opened(store):
        opening = game.entries(0, 2)
        if not is_import(opening) or opening[1].data.get("module", "") != first.module:
            continue
        lines = Lines.of(game.entries(0, game.head.position))
        stored, standing = ([chapter.log for chapter in chapters] for chapters in (lines.chapters, lines.live()))
        if stored[0].opened.revealed == first.revealed and (_among(standing, batch.logs) or _among(batch.logs, stored)):
            return game
    return None


def check_choices(game: StoredGame, batch: "Batch", choices: "Choices", public: bool) -> None:
    """Refuse a choice that the stored game cannot follow, since it is never rewritten."""
    from workers.importers.vassal.chain import plan

    try:
        planned = plan(game.store, batch, choices)
    except UnusableInput as fault:
        raise UnusableInput(f"{fault} {AFRESH}") from None
    order = [log.file for log in planned.logs if log.file in choices.order]
    sides = {name: player.side for player in planned.players for name in (player.name, *player.aliases)}
    changes = {
        "--order": order != sorted(order, key=choices.order.index),
        "--side": any(sides.get(name, side) != side for name, side in choices.sides.items()),
        "--title": " ".join(choices.title.split()) not in ("", game.head.title, title_of(game.store, game.head)),
        "--public": public and not game.head.listed,
    }
    _refuse_changes(game, changes)


def _refuse_changes(game: StoredGame, changes: Mapping[str, bool]) -> None:
    if options := [option for option, changed in changes.items() if changed]:
        raise UnusableInput(f"This is the game {game.head.id}, which {listed(options)} cannot change. {AFRESH}")


def _among(logs: Sequence["Log"], others: Sequence["Log"]) -> bool:
    """Saves count only where there is no log, since players overwrite them and an import may leave one out."""
    counted = [log for log in logs if log.steps] or logs
    return {log.opened.digest for log in counted} <= {log.opened.digest for log in others}


def _opened(store: Store) -> Iterator[StoredGame]:
    """The games that ``open`` has stored, the newest first."""
    for head in every_game(store):
        if head.kind == "import" and has_spare_token(store.private(head.id), PURPOSE):
            yield StoredGame(store, head)

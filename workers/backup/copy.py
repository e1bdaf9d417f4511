"""Copies every game out of one store and into another, a game at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from domain.errors import UnusableInput
from replay.log.paging import every_game
from replay.log.store import GAME_ID, Append, KeyUsed, Stale, Store, StoreUnavailable
from replay.log.verify import BrokenLog, verify
from replay.projection.fold import WholeLog, match_at
from replay.projection.stored_game import StoredGame, UnknownGame
from replay.projection.untrusted import blaming
from workers.backup.file import SavedGame
from workers.commands.append import now
from workers.commands.listing import new_instance
from workers.commands.seats.tokens import SEED, filed
from workers.engine.dice import DiceCup
from workers.engine.log_writer import LogWriter

ATTEMPTS = 100


def saved_games(store: Store) -> Iterator[SavedGame]:
    """Every game in the store, oldest first, so that restoring them in turn keeps their order."""
    ids = [row.id for row in every_game(store)]
    return filter(None, (_unless_deleted(store, game_id) for game_id in reversed(ids)))


def _unless_deleted(store: Store, game_id: str) -> SavedGame | None:
    """A game that is deleted while it is being read may have been read only in part."""
    try:
        saved = _saved(store, game_id)
    except UnknownGame:
        return None
    head = store.head(game_id)
    return saved if head and head.instance == saved.listing.instance else None


def _saved(store: Store, game_id: str) -> SavedGame:
    """One game, as of one position. Whatever was added while it was being read is left out."""
    game, private = _consistent_read(store, game_id)
    receipts = [receipt for receipt in store.receipts(game_id) if receipt.position <= game.head.position]
    return SavedGame(
        listing=game.head,
        entries=list(game.archive().entries),
        commentary=list(game.stored_commentary()),
        receipts=sorted(receipts, key=lambda receipt: (receipt.position, receipt.key)),
        private=dict(sorted(private.items())),
        pictures=game.pictures(),
        attachments=game.attachments(),
    )


def _consistent_read(store: Store, game_id: str) -> tuple[StoredGame, dict[str, str]]:
    for _ in range(ATTEMPTS):
        game, private = StoredGame.open(store, game_id), store.private(game_id)
        if store.head(game_id) == game.head:
            return game, private
    raise StoreUnavailable(f"The game {game_id} moved on each time that it was read. Try again.")


@dataclass
class Restored:
    written: int = 0
    present: int = 0
    """Games that the store held already, as far as the backup goes or further."""
    left_out: list[tuple[str, str]] = field(default_factory=list)
    """Each other game's id, and why."""


def restore(store: Store, games: Iterable[SavedGame]) -> Restored:
    """Write each game that the store lacks. Each is one append, so none is half there and this can be run again."""
    restored = Restored()
    for game in games:
        try:
            if _begin(store, game):
                restored.written += 1
            else:
                _compare(StoredGame.open(store, game.listing.id), game)
                restored.present += 1
        except (BrokenLog, UnusableInput) as fault:
            restored.left_out.append((game.listing.id, str(fault)))
    return restored


def _begin(store: Store, game: SavedGame) -> bool:
    """Check a game and write it. Returns false if the store already has a game of this id."""
    _check(game)
    if store.head(game.listing.id):
        return False
    game = _with_new_dice(game)
    append = Append(
        expected=0,
        entries=game.entries,
        listing=replace(game.listing, instance=new_instance()),
        receipts=game.receipts,
        private=game.private,
        comments=game.commentary,
        pictures=game.pictures,
        attachments=game.attachments,
    )
    try:
        store.append(game.listing.id, append)
    except (KeyUsed, Stale):
        return False
    return True


def _check(game: SavedGame) -> None:
    """Refuse a damaged game. The file's checksum does not show whether the store that it came from was sound."""
    verify(game.entries)
    if not (
        GAME_ID.fullmatch(game.listing.id)
        and game.listing.position == len(game.entries)
        and all(comment.comment == number for number, comment in enumerate(game.commentary, 1))
        and all(name == stored for name, stored in game.pictures.names.items())
        and len({receipt.key for receipt in game.receipts}) == len(game.receipts)
    ):
        raise UnusableInput("Its id, position, commentary, pictures or receipts are not as a store keeps them.")


def _with_new_dice(game: SavedGame) -> SavedGame:
    """The game with a new dice chain, if it needs one. Play after the backup may have shown the old one's links."""
    if game.listing.read_only or game.listing.result is not None:
        return game
    last = game.entries[-1]
    with blaming(last.position, "the game cannot be replayed"):
        match = match_at(WholeLog(game.entries), last.position)
    if match.seating.dice != "server":
        return game
    cup = DiceCup({})
    log_writer = LogWriter(match, last.hash, cup, now())
    log_writer.note(cup.commit("restored"))
    return replace(
        game,
        entries=[*game.entries, *log_writer.entries],
        listing=replace(game.listing, position=match.position),
        private=game.private | filed(SEED, cup.fresh),
    )


def _compare(kept: StoredGame, game: SavedGame) -> None:
    for old, new in zip(kept.archive().entries, game.entries, strict=False):
        if old.hash != new.hash:
            raise BrokenLog(old.position, "the game in the store differs from the one in the backup.")
    if kept.head.position < game.listing.position:
        raise UnusableInput(
            f"The store has it up to position {kept.head.position}, and the backup up to {game.listing.position}."
        )
    if kept.head.read_only and not game.listing.read_only:
        raise UnusableInput("The store has an imported copy of it, which cannot be played.")
    if list(kept.stored_commentary()[: len(game.commentary)]) != game.commentary:
        raise UnusableInput("The store has it without some of the backup's commentary.")
    if game.pictures.keys() - kept.pictures().keys():
        raise UnusableInput("The store has it without some of the backup's pictures.")

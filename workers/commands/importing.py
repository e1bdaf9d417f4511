"""Stores a game that was played elsewhere, to be read but not played."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from domain.errors import UnusableInput
from domain.prose import counted
from replay.audit.standing_orders import hides_play
from replay.commentary.checker import CommentChecker
from replay.commentary.current import EARLIER, handed_on, renumbered
from replay.commentary.kinds import blanked
from replay.log.archive import Archive, Comment
from replay.log.store import GAME_ID, Append, Kind, Listing, Stale, Store
from replay.log.titles import GIVEN_TITLE
from replay.log.verify import BrokenLog, verify
from replay.projection.fold import WholeLog, match_at
from replay.projection.stored_game import StoredGame
from replay.projection.untrusted import check_replayable
from workers.commands.append import now
from workers.commands.limits import check_log
from workers.commands.listing import as_imported, carried_on, listing_of
from workers.commands.messages import Retry
from workers.commands.seats.retries import first_try
from workers.commands.seats.tokens import ANNOTATOR, TOKEN, filed

ADVICE = "Nothing was imported. To keep both, give this archive another id in its first line."


def import_archive(
    store: Store,
    archive: Archive,
    *,
    kind: Kind = "import",
    listed: bool = True,
    public: bool = True,
    annotator_hash: str | None = None,
    retry: Retry | None = None,
    refereed: bool = False,
) -> str:
    """Add whatever the store lacks of this game, and return its id. If ``public``, the id is enough to read it.

    ``refereed`` says that this process has just made the log by playing a record, so that it is as sound as a live
    game's. Any other is shown at every position first.

    Raises ``BrokenLog`` for a bad chain, or at the first difference from what is stored.
    """
    if not GAME_ID.fullmatch(archive.id):
        raise UnusableInput(
            f"{archive.id[:80]!r} cannot be a game's id. Give the archive's first line an id of up to 64 letters, "
            "digits, '-' and '_' that begins with a letter or a digit."
        )
    check_log(archive.entries)
    verify(archive.entries)
    if not refereed:
        check_replayable(archive.entries)
    _check_commentary(archive)
    match = match_at(WholeLog(archive.entries), len(archive.entries))
    listing = as_imported(listing_of(archive.id, match, archive.entries, public=public, listed=listed), now(), kind)
    token_hashes = {ANNOTATOR: annotator_hash} if annotator_hash else {}
    private = filed(TOKEN, token_hashes) | first_try(retry, len(archive.entries))
    private |= {GIVEN_TITLE: archive.title} if archive.title else {}
    while True:
        # Stale means that another import of this game has added to it, so there is less left to add.
        with suppress(Stale):
            _add(store, archive, listing, private)
            return archive.id


def remarks_on(archive: Archive) -> list[str]:
    """Warnings for whoever imports this: that comments lie past the log's end, as they may in a cut archive."""
    last = len(archive.entries)
    if not (beyond := sum(comment.at > last for comment in archive.commentary)):
        return []
    return [
        f"The log ends at position {last}, and {counted(beyond, 'comment')} on later positions cannot be shown. "
        "The stored game and its archive keep every comment."
    ]


def _check_commentary(archive: Archive) -> None:
    checker = CommentChecker(archive.entries[0])
    for number, comment in enumerate(archive.commentary, 1):
        if comment.comment != number:
            raise UnusableInput(f"Comment {comment.comment} stands where comment {number} should. Number them from 1.")
        try:
            checker.admit(comment)
        except UnusableInput as fault:
            raise UnusableInput(f"Comment {number}, on position {comment.at}, cannot stand. {fault}") from None


def _add(store: Store, archive: Archive, listing: Listing, private: dict[str, str]) -> None:
    head = store.head(archive.id)
    if head and not head.read_only:
        raise UnusableInput(f"The game {archive.id} is being played in this store, so no import can add to it.")
    kept = StoredGame(store, head).archive() if head else Archive(archive.id, [])
    _compare_events(kept, archive)
    new_annotator = _was_handed_on(kept, archive) if head else TOKEN + ANNOTATOR in private
    offered = handed_on(archive.commentary) if new_annotator else archive.commentary
    entries, comments = archive.entries[len(kept.entries) :], _new_comments(kept, offered)
    if entries or comments or archive.pictures.keys() - kept.pictures.keys():
        row = carried_on(listing, StoredGame(store, head), entries) if head else listing
        tokens = {} if head else private  # A retry that raced its first try must not replace that one's.
        append = Append(
            expected=len(kept.entries),
            entries=entries,
            listing=row if entries else None,
            comments=comments,
            private=tokens,
            pictures=archive.pictures,
        )
        store.append(archive.id, append)


def _compare_events(kept: Archive, offered: Archive) -> None:
    for old, new in zip(kept.entries, offered.entries, strict=False):
        if old.hash != new.hash:
            raise BrokenLog(old.position, f"this event differs from the one stored for game {kept.id}. {ADVICE}")
        if hides_play(old) and not hides_play(new):
            raise UnusableInput(
                f"Position {old.position}: this archive opens a secret that the stored game {kept.id} lacks, "
                f"and a stored event is never changed. {ADVICE}"
            )


def _was_handed_on(kept: Archive, offered: Archive) -> bool:
    """Whether the stored game holds this archive's annotator as an earlier one."""
    public = (_by_private_author(archive.commentary)[None] for archive in (kept, offered))
    return any(old.author.startswith(EARLIER) and new.author == ANNOTATOR for old, new in zip(*public, strict=False))


def _new_comments(kept: Archive, offered: Sequence[Comment]) -> list[Comment]:
    """The comments that the store lacks, numbered to follow its own. Raises ``BrokenLog`` if a stored one differs.

    An archive's numbers depend on whose private notes it holds, so each seat's are matched apart from the rest.
    """
    stored = _by_private_author(kept.commentary)
    pairs = [
        pair for seat, ones in _by_private_author(offered).items() for pair in zip(stored[seat], ones, strict=False)
    ]
    numbers = {saying.comment: said.comment for said, saying in pairs}
    new = [comment for comment in offered if comment.comment not in numbers]
    numbers |= {comment.comment: number for number, comment in enumerate(new, len(kept.commentary) + 1)}
    for said, saying in pairs:
        if not _same(said, *renumbered([saying], numbers)):
            reason = f"comment {saying.comment} differs from the one stored for game {kept.id}."
            raise BrokenLog(said.at, f"{reason} {ADVICE}")
    return renumbered(new, numbers)


def _by_private_author(comments: Iterable[Comment]) -> defaultdict[str | None, list[Comment]]:
    """Each seat's private entries, and under ``None`` the public ones."""
    groups = defaultdict[str | None, list[Comment]](list)
    for comment in comments:
        groups[comment.author if comment.private else None].append(comment)
    return groups


def _same(one: Comment, other: Comment) -> bool:
    """Whether two comments agree. A blanked one agrees with any words."""
    if one.blank or other.blank:
        one, other = blanked(one), blanked(other)
    return replace(one, unproved=None) == replace(other, unproved=None)

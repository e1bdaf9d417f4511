"""The jobs that write a published report. Its images are stored, so their addresses last; its page is only cached."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from domain.errors import UnusableInput
from replay.aar.draft.stamp import as_stamped
from replay.aar.options import ReportOptions
from replay.commentary.current import renumbered
from replay.export.formats import Files
from replay.log.archive import Archive
from replay.log.files import ATTACHMENT
from replay.log.store import Append, Store
from replay.projection.stored_game import StoredGame, stored_archive
from workers.jobs.work import Work
from workers.publishing import drafts, publications
from workers.publishing.publications import BY_AUTHOR, BY_KEY, IMAGE, Publication

MOST_IMAGES = 1000
"""For one game, over all of its publications. A draft counts as one, and so does each picture that came with it."""


def publish(work: Work, game_id: str, author: str, options: ReportOptions, folder: str) -> dict[str, Any]:
    """Publish the game as it stands, at the author's address under ``folder``. Gives the key and the forums' posts."""
    store = work.store
    earlier = publications.published_by(store, game_id, author)
    key = earlier.key if earlier else publications.new_key(game_id)
    # Posts that were pasted earlier keep their images, unless one of those may show what was taken back.
    kept = earlier.images if earlier and not earlier.is_outdated(store) else ()
    options = as_stamped(replace(options, seat=None, whole=False, image_base=f"{folder}{key}/"))
    position, draft = StoredGame.open(store, game_id).head.position, drafts.packed(options)
    wanted = Publication(game_id, key, position, replace(options, text=None, pictures={}), images=kept)
    return {"key": key, "posts": _write(store, wanted, draft, author)[1]}


def withdraw(work: Work, game_id: str, author: str) -> None:
    publications.withdraw(work.store, game_id, author)


def write_again(work: Work, publication: Publication) -> None:
    """Write a report again with today's notes, and give its page as the job's output."""
    if publication.is_outdated(work.store):
        publication = replace(publication, images=())
    work.write(_write(work.store, publication, drafts.stored(work.store, publication))[0])


def cached_page(store: Store, publication: Publication) -> bytes | None:
    kept, stamp = store.snapshot(publication.game_id, BY_KEY + publication.key) or b"", _stamp(publication)
    return kept.removeprefix(stamp) if kept.startswith(stamp) else None


def _write(
    store: Store, publication: Publication, draft: Files, author: str | None = None
) -> tuple[bytes, dict[str, list[str]]]:
    """Store a report. Gives its page, and its posts for each forum. With no ``author``, it is being written again."""
    # Imported here so that the server does not wait for the libraries that draw and set a report.
    from workers.publishing.setting import set_for_the_public

    # Counted first, so that whatever is taken back while the report is written outdates it.
    _, comments = store.lengths(publication.game_id)
    page, posts, shown = set_for_the_public(
        _public_part(store, publication), drafts.unpacked(publication.options, draft), again=author is None
    )
    attachments = {IMAGE + _digest(content): content for content in (*shown.values(), *draft.values())}
    _check_room(store, publication.game_id, set(attachments))
    every_image = dict(publication.images) | _digests(shown)
    written = replace(
        publication, comments=comments, images=tuple(every_image.items()), draft=tuple(_digests(draft).items())
    )
    private = {BY_KEY + written.key: written.encoded()} | ({BY_AUTHOR + author: written.key} if author else {})
    store.append(written.game_id, Append(expected=None, private=private, attachments=attachments))
    store.keep_snapshots(written.game_id, {BY_KEY + written.key: _stamp(written) + page})
    return page, posts


def _digests(files: Files) -> dict[str, str]:
    return {name: _digest(content) for name, content in files.items()}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _public_part(store: Store, publication: Publication) -> Archive:
    """The game as a spectator saw it at the published position, under the publication's key in place of its id."""
    archive, last = stored_archive(store, publication.game_id, seats=()), publication.position
    comments = renumbered([comment for comment in archive.commentary if comment.at <= last])
    return replace(archive, id=publication.key, entries=archive.entries[:last], commentary=comments)


def _check_room(store: Store, game_id: str, labels: set[str]) -> None:
    held = {label.removeprefix(ATTACHMENT) for label in store.files.names(game_id)}
    if sum(label.startswith(IMAGE) for label in held | labels) > MOST_IMAGES:
        raise UnusableInput(
            f"One game may publish {MOST_IMAGES:,} different images, and this report would pass that. "
            "Choose fewer turns, or a lesser depth."
        )


def _stamp(publication: Publication) -> bytes:
    return sha256(publication.encoded().encode()).digest()

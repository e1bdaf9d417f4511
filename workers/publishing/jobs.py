"""The jobs that write a published report. Its images are stored, so their addresses last; its page is only cached."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from domain.errors import UnusableInput
from replay.aar.options import ReportOptions
from replay.commentary.current import renumbered
from replay.export.formats import export, posts_and_images
from replay.log.archive import Archive
from replay.log.files import ATTACHMENT
from replay.log.store import Append, Store
from replay.projection.stored_game import StoredGame, stored_archive
from workers.jobs.work import Work
from workers.publishing import publications
from workers.publishing.publications import BY_AUTHOR, BY_KEY, IMAGE, Publication

MOST_IMAGES = 1000
"""For one game, over all of its publications."""


def publish(work: Work, game_id: str, author: str, options: ReportOptions, folder: str) -> dict[str, Any]:
    """Publish the game as it stands, at the author's address under ``folder``. Gives the key and the forums' posts."""
    store = work.store
    earlier = publications.published_by(store, game_id, author)
    key = earlier.key if earlier else publications.new_key(game_id)
    # Posts that were pasted earlier keep their images, unless one of those may show what was taken back.
    kept = earlier.images if earlier and not earlier.is_outdated(store) else ()
    options = replace(options, seat=None, whole=False, image_base=f"{folder}{key}/")
    wanted = Publication(game_id, key, StoredGame.open(store, game_id).head.position, options, images=kept)
    return {"key": key, "posts": _write(store, wanted, {BY_AUTHOR + author: key})[1]}


def withdraw(work: Work, game_id: str, author: str) -> None:
    publications.withdraw(work.store, game_id, author)


def write_again(work: Work, publication: Publication) -> None:
    """Write a report again with today's notes, and give its page as the job's output."""
    if publication.is_outdated(work.store):
        publication = replace(publication, images=())
    work.write(_write(work.store, publication, {})[0])


def cached_page(store: Store, publication: Publication) -> bytes | None:
    kept, stamp = store.snapshot(publication.game_id, BY_KEY + publication.key) or b"", _stamp(publication)
    return kept.removeprefix(stamp) if kept.startswith(stamp) else None


def _write(store: Store, publication: Publication, private: dict[str, str]) -> tuple[bytes, dict[str, list[str]]]:
    """Store a report and set ``private``. Gives its page, and its posts for each forum."""
    # Counted first, so that whatever is taken back while the report is written outdates it.
    comments = len(store.commentary(publication.game_id))
    archive = _public_part(store, publication)
    page = export(archive, "html", publication.options).content
    posts, images = posts_and_images(archive, publication.options)
    digests = {name: sha256(content).hexdigest() for name, content in images.items()}
    attachments = {IMAGE + digests[name]: content for name, content in images.items()}
    _check_room(store, publication.game_id, set(attachments))
    written = replace(publication, comments=comments, images=tuple((dict(publication.images) | digests).items()))
    private = private | {BY_KEY + written.key: written.encoded()}
    store.append(written.game_id, Append(expected=None, private=private, attachments=attachments))
    store.keep_snapshots(written.game_id, {BY_KEY + written.key: _stamp(written) + page})
    return page, posts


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

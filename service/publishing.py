"""Published reports: the routes by which an author publishes and withdraws one, and the public page with its images."""

import threading
from io import BytesIO
from typing import Any

from flask import Blueprint, Response, abort, request, send_file, url_for

from config.settings.notices import notice_settings
from replay.aar.options import ReportOptions
from replay.log.files import open_file
from service.api.answers.notes import Published, PublishedAt
from service.api.reports import MOST_DRAFT_BYTES, DraftedStory, post_length_field
from service.api.support.access import commenter
from service.api.support.backend import backend, client, run_job
from service.api.support.operations import operation, sent_body
from workers.publishing import jobs
from workers.publishing.publications import NotPublished, Publication, published_at, published_by

routes = Blueprint("publishing", __name__)
public = Blueprint("published", __name__)

GONE = "There is no published report at this address. Its author may have withdrawn it."
_rewriting = threading.Lock()
"""A post's reader asks for all of its images at once, and one job is enough for them all."""


class NewPublication(DraftedStory):
    class Meta:
        exclude = ("seat",)

    post_length = post_length_field()


@routes.get("/games/<game_id>/publication")
@operation(PublishedAt, needs_token=True)
def show(game_id: str) -> dict[str, Any]:
    """This author's published report."""
    found = published_by(backend().store, game_id, commenter(game_id).seat)
    return {"link": found and f"{_folder()}{found.key}/", "position": found and found.position}


@routes.post("/games/<game_id>/publication")
@operation(Published, body=NewPublication, most_bytes=MOST_DRAFT_BYTES, needs_token=True)
def publish(game_id: str) -> dict[str, Any]:
    """Publish the report, and get its forum posts."""
    author = commenter(game_id).seat
    options = ReportOptions(**sent_body())
    made = run_job(jobs.publish, game_id, author, options, _folder())
    return show(game_id) | {"posts": made["posts"]}


@routes.delete("/games/<game_id>/publication")
@operation(PublishedAt, needs_token=True)
def withdraw(game_id: str) -> dict[str, Any]:
    """Withdraw the published report."""
    run_job(jobs.withdraw, game_id, commenter(game_id).seat, brief=True)
    return show(game_id)


@public.get("/reports/<key>/")
def page(key: str) -> Response:
    content = _current(key, with_page=True)[1]
    # The page's own policy names its scripts by their hashes, which the server's usual one would forbid.
    headers = {"Content-Security-Policy": "frame-ancestors 'none'", "Cache-Control": "no-cache"}
    response = Response(content, mimetype="text/html", headers=headers)
    response.add_etag()
    response.make_conditional(request)
    return response


@public.get("/reports/<key>/<name>")
def image(key: str, name: str) -> Response:
    digest = dict(_current(key, with_page=False)[0].images).get(name) or abort(404, "This report has no such image.")
    return send_file(open_file(backend().store.files, digest), download_name=name, etag=digest)


def _current(key: str, *, with_page: bool) -> tuple[Publication, bytes]:
    """A publication, written again if words were taken back or its page is wanted and no longer cached."""
    if found := _ready(key, with_page):
        return found
    with backend().jobs.place(client()), _rewriting:
        if found := _ready(key, with_page):
            return found
        content = BytesIO()
        backend().jobs.run(jobs.write_again, _published(key), client=client(), write=content.write)
    return _published(key), content.getvalue()


def _ready(key: str, with_page: bool) -> tuple[Publication, bytes] | None:
    store, publication = backend().store, _published(key)
    if publication.is_outdated(store):
        return None
    content = jobs.cached_page(store, publication) if with_page else b""
    return None if content is None else (publication, content)


def _published(key: str) -> Publication:
    try:
        return published_at(backend().store, key)
    except NotPublished:
        abort(404, GONE)


def _folder() -> str:
    """The address under which reports are published. The operator's public one wins over the request's."""
    root = notice_settings().public_url or url_for("pages.home", _external=True)
    return f"{root.rstrip('/')}/reports/"

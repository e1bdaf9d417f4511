"""Sets a published report as its page, and as posts whose images are served beside it."""

from replay.aar.draft.public import check_signed_notes, without_retracted
from replay.aar.draft.setting import Draft
from replay.aar.options import ReportOptions
from replay.aar.writers import bbcode, bgg, forum, html
from replay.aar.writers.images import image_files
from replay.document import Document
from replay.export.formats import POSTS, WEB_PAGE, Files
from replay.log.archive import Archive

FORUMS = {"bbcode": bbcode.DIALECT, "bgg": bgg.DIALECT}


def set_for_the_public(
    archive: Archive, options: ReportOptions, *, again: bool
) -> tuple[bytes, dict[str, list[str]], Files]:
    """The page, each forum's posts, and their images. ``again`` is true if no author is there to mend a draft."""
    archive = options.of(archive)
    for_page, for_posts = _documents(archive, options, again)
    [page] = html.write(for_page, archive, options).values()
    for_posts = forum.illustrated(for_posts, numbered=False)
    posts = {name: forum.posts_of(dialect, for_posts, options) for name, dialect in FORUMS.items()}
    return page, posts, image_files(for_posts.blocks)


def _documents(archive: Archive, options: ReportOptions, again: bool) -> tuple[Document, Document]:
    """The report for the page, and for the posts."""
    if options.text is None:
        return WEB_PAGE.document(archive, options), POSTS.document(archive, options)
    draft = Draft.read(archive, options)
    if again:
        draft = without_retracted(draft)
    else:
        check_signed_notes(draft)
    document = draft.document()
    return document, document

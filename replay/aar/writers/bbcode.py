"""Posts for a phpBB forum, in only the tags that it has as installed."""

from replay.aar.options import ReportOptions
from replay.aar.writers.forum import Dialect, write_posts
from replay.document import Document
from replay.log.archive import Archive
from replay.progress import Steps

# Its sizes are percentages, of which it allows up to 200.
DIALECT = Dialect(sizes=(200, 160, 130, 110), quote="quote", code="code", lists=True)


def write(
    document: Document, archive: Archive, options: ReportOptions, progress: Steps | None = None
) -> dict[str, bytes]:
    return write_posts(DIALECT, document, options, progress)

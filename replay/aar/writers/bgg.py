"""Posts for BoardGameGeek: see https://boardgamegeek.com/wiki/page/Forum_formatting."""

import re

from replay.aar.options import ReportOptions
from replay.aar.writers.forum import Dialect, write_posts
from replay.aar.writers.text import UNSEEN
from replay.document import Document
from replay.log.archive import Archive
from replay.progress import Steps

WIKI_CODES = re.compile(r"'(?=')|[&{](?=[\w#])")


def _disarm(text: str) -> str:
    """Escape text. The site drops all that follows a ``<``, so a full-width one stands in for it."""
    return WIKI_CODES.sub(rf"\g<0>{UNSEEN}", text).replace("<", "\N{FULLWIDTH LESS-THAN SIGN}")


# Its sizes are points.
DIALECT = Dialect(sizes=(24, 18, 14, 12), quote="q", code="c", lists=False, disarm=_disarm)


def write(
    document: Document, archive: Archive, options: ReportOptions, progress: Steps | None = None
) -> dict[str, bytes]:
    return write_posts(DIALECT, document, options, progress)

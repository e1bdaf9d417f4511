"""The campaign as a short loop, by itself."""

from domain.errors import UnusableInput
from replay.aar.options import ReportOptions
from replay.aar.writers.images import file_name
from replay.document import Document
from replay.log.archive import Archive
from replay.progress import Steps


def write(
    document: Document, archive: Archive, options: ReportOptions, progress: Steps | None = None
) -> dict[str, bytes]:
    if not document.loop:
        raise UnusableInput("This game has no map and no tracks, so a GIF has nothing to show. Try the format html.")
    loop = document.loop()
    return {file_name(loop): loop.content}

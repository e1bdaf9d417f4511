"""The jobs that make a ruling sheet, of a stored game or of a record that is not kept."""

from collections.abc import Mapping
from typing import Any

from replay.export.viewpoint import Viewpoint
from replay.log.codec import edition_of
from replay.log.verify import verify
from replay.projection.stored_game import stored_archive
from replay.ruling.gather import ruling_sheet
from replay.ruling.model import Query, Refused, Sheet
from replay.ruling.writers import FORMATS, sheet_view
from workers.importers.detect import Source, read_source
from workers.jobs.work import Work


def sheet_of(source: Source, view: Viewpoint, query: Query) -> Sheet:
    """The sheet of a game from anywhere. In a game with rules, a record's illegal order is a matter to rule on."""
    archive, error, refused = source.as_far_as_legal(), source.error, None
    verify(archive.entries)
    if error:
        if not (error.order and edition_of(archive.entries[0]).game.about.has.rules):
            raise error
        refused = Refused(error.order, error.rule, error.reason)
    return ruling_sheet(view.of(archive), query, source.typed, refused)


def rule_on_game(work: Work, game_id: str, view: Viewpoint, query: Query, format: str) -> dict[str, Any]:
    archive = stored_archive(work.store, game_id, view.seats)
    return _given(work, ruling_sheet(view.of(archive), query), view, format)


def rule_on_record(work: Work, record: str, overlay: Mapping[str, bytes], query: Query, format: str) -> dict[str, Any]:
    view = Viewpoint()
    return _given(work, sheet_of(read_source(record.encode(), overlay or None), view, query), view, format)


def _given(work: Work, sheet: Sheet, view: Viewpoint, format: str) -> dict[str, Any]:
    """The sheet as JSON. In any other format, write it as the job's output and give its file's name."""
    if format not in FORMATS:
        return sheet_view(sheet)
    work.write(FORMATS[format].write(sheet))
    private = f"-{view.seat or 'whole'}-private" if sheet.view else ""
    return {"filename": f"ruling-{sheet.position}{private}{FORMATS[format].ending}"}

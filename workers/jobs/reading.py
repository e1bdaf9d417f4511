"""The jobs that read a whole game: exports, a report's paragraphs and preview, the luck ledger, and its proofs."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from replay.aar.options import ReportOptions
from replay.aar.paragraphs import paragraphs_of
from replay.aar.preview import preview_of
from replay.export.formats import export
from replay.luck import ledger, luck_view
from replay.projection.stored_game import StoredGame, stored_archive
from replay.views.verification import verification_view
from workers.jobs.work import Work


def export_game(work: Work, game_id: str, format: str, options: ReportOptions) -> dict[str, Any]:
    """Write the file as the job's output, and give its name, media type and remarks."""
    work.progress(0)
    made = export(stored_archive(work.store, game_id, options.seats), format, options, work.progress)
    for chunk in made.chunks():
        work.write(chunk)
    return {"media_type": made.media_type, "filename": made.filename, "remarks": list(made.remarks)}


def list_paragraphs(work: Work, game_id: str, seats: Collection[str] | None, options: ReportOptions) -> list[Any]:
    return [asdict(paragraph) for paragraph in paragraphs_of(stored_archive(work.store, game_id, seats), options)]


def preview_report(work: Work, game_id: str, options: ReportOptions) -> dict[str, Any]:
    return preview_of(stored_archive(work.store, game_id, options.seats), options)


def reckon_luck(work: Work, game_id: str, seats: Collection[str] | None) -> dict[str, Any]:
    game = StoredGame.open(work.store, game_id, seats)
    return luck_view(ledger(game.entries(0, game.head.position)))


def check_proofs(work: Work, game_id: str, seats: Collection[str] | None) -> dict[str, Any]:
    game = StoredGame.open(work.store, game_id, seats)
    return verification_view(game.entries(0, game.head.position))

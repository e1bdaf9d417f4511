"""The jobs that go through a game's log for a dispute: a dossier, a what-if, an excerpt, and a remedy's effect."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from config.games import load_data
from domain.record import record_text
from replay.dossier.gather import dossier
from replay.dossier.paper import dossier_html
from replay.dossier.whatif import WhatIf
from replay.export.record.excerpt import excerpt
from replay.export.viewpoint import Viewpoint
from replay.log.codec import plain
from replay.projection.stored_game import StoredGame, stored_archive
from replay.views.remedy import remedy_view
from replay.views.rewind import rewind_view
from workers.importers.drafting import Draft, drafted
from workers.jobs.work import Work

Seats = Collection[str] | None
Answer = dict[str, Any]


def gather_dossier(work: Work, game_id: str, seats: Seats, view: Viewpoint | None, at: int) -> Answer:
    """The dossier as ``seats`` may see it, or as a ``view`` narrows that."""
    archive = stored_archive(work.store, game_id, view.seats if view else seats)
    return dict(plain(dossier((view.of(archive) if view else archive).entries, at, archive.title)))


def print_dossier(work: Work, game_id: str, view: Viewpoint, at: int) -> str:
    """Write the dossier's page as the job's output, and give its file's name."""
    game = StoredGame.open(work.store, game_id, view.seats)
    archive = view.of(game.archive())
    found = dossier(archive.entries, at, archive.title)
    work.write(dossier_html(found, game.edition().presenter.board(), archive.view, archive.pictures))
    return view.name(f"dossier-{found.position}", archive) + ".html"


def ask_what_if(work: Work, game_id: str, seats: Seats, wanted: Mapping[str, Any], overlay: dict[str, bytes]) -> Answer:
    game = StoredGame.open(work.store, game_id, seats)
    data = load_data(game.edition().setup.game, overlay) if overlay else None
    what_if = WhatIf(game.entries(0, game.head.position), wanted["readings"], data)
    return dict(plain(what_if.answer(wanted["at"], wanted["order"])))


def write_excerpt(work: Work, game_id: str, seats: Seats, at: int | None) -> str:
    archive = stored_archive(work.store, game_id, seats)
    found = excerpt(archive.entries, at, archive.title)
    remark = f"It leaves out {'; '.join(found.omissions)}." if found.omissions else ""
    return record_text(replace(found.record, remark=remark))


def try_rewind(work: Work, game_id: str, seats: Seats, remedy: str) -> Answer:
    game = StoredGame.open(work.store, game_id, seats)
    return rewind_view(game, game.match(), remedy)


def try_remedy(work: Work, game_id: str, seats: Seats, remedy: str, author: str | None) -> Answer:
    game = StoredGame.open(work.store, game_id, seats)
    return remedy_view(game, game.match(), remedy, author)


def play_draft(work: Work, draft: Draft) -> Answer:
    return drafted(draft)

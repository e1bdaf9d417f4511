"""Stores an import, or adds to one, in a single append."""

from contextlib import suppress

from msgspec.structs import replace

from domain.games.open_table import played_elsewhere
from replay.log.store import Append, Stale, Store
from replay.pictures.served import named_by
from replay.projection.fold import WholeLog, match_at
from replay.projection.stored_game import StoredGame
from workers.commands.append import now
from workers.commands.limits import check_log
from workers.commands.listing import as_imported, carried_on, listing_of
from workers.commands.messages import Retry
from workers.commands.seats.retries import first_try
from workers.commands.seats.tokens import ANNOTATOR, TOKEN, filed
from workers.engine.log_writer import LogWriter
from workers.importers.vassal.chain.batch import Batch
from workers.importers.vassal.chain.planning import Choices, Layout, Plan, lay_out


def store_batch(
    store: Store,
    batch: Batch,
    choices: Choices | None = None,
    *,
    game_id: str,
    listed: bool = False,
    annotator_hash: str | None = None,
    retry: Retry | None = None,
) -> Plan:
    """Store all of a batch or none, and say what was done. Raises ``Stale`` if a new game's id is taken.

    A batch that adds to a game leaves its id, its annotator and whether it is listed as they are.
    """
    choices = choices or Choices()
    while batch.into:
        # Stale means that another log was added meanwhile, so this one is placed again.
        with suppress(Stale):
            layout, head = lay_out(store, batch, choices), store.head(batch.into)
            if layout.plan.added and head:
                _append(store, batch.into, batch, layout, {}, public=head.public, listed=head.listed)
            return layout.plan
    layout = lay_out(store, batch, choices)
    private = filed(TOKEN, {ANNOTATOR: annotator_hash} if annotator_hash else {})
    _append(store, game_id, batch, layout, private | first_try(retry, layout.plan.position), public=True, listed=listed)
    return replace(layout.plan, id=game_id)


def _append(
    store: Store, game_id: str, batch: Batch, layout: Layout, private: dict[str, str], *, public: bool, listed: bool
) -> None:
    if stored := layout.stored:
        writer = LogWriter(match_at(WholeLog(stored), len(stored)), stored[-1].hash, earlier=lambda: stored)
    else:
        writer = LogWriter.create(played_elsewhere(layout.plan.title, batch.module_name))
    for fact in layout.lines.facts:
        writer.note(fact)
    check_log([*stored, *writer.entries])
    listing = as_imported(listing_of(game_id, writer.match, writer.entries, public=public, listed=listed), now())
    append = Append(
        expected=len(stored),
        entries=writer.entries,
        listing=carried_on(listing, StoredGame.open(store, game_id), writer.entries) if stored else listing,
        private=private,
        # Every reader is shown every picture, so one that only a hidden piece uses must stay out.
        pictures={name: batch.pictures[name] for name in named_by(writer.entries, batch.pictures)},
        attachments=batch.attachments,
    )
    store.append(game_id, append)
    StoredGame.open(store, game_id, seats=()).match()  # This makes the snapshots, so that the first page is quick.

"""The games that a new server shows."""

import logging
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.games import GAMES
from examples import ford
from examples.vassal import write_example
from replay.log.archive import Archive
from replay.log.store import Stale, Store
from workers.commands.handler import handle
from workers.commands.importing import import_archive
from workers.commands.messages import Import, Refused
from workers.importers.record import transcribe
from workers.importers.uploads import unpacked
from workers.importers.vassal.chain import Choices, read_batch, store_batch

log = logging.getLogger(__name__)

EXAMPLES = ("rulebook-example.txt", "bot-game.txt")
VASSAL_EXAMPLE = "vassal-example"
VASSAL_TITLE = "A game between bots, read from VASSAL logs"
TABLE_EXAMPLE = "table-example"


def example_archives() -> list[Archive]:
    return [_archive(name) for name in EXAMPLES]


def store_examples(store: Store) -> list[str]:
    """Store the examples that the store lacks, and give the ids of all of them, the best first.

    They do not go through the queue, so that they are there before any worker is.
    """
    rulebook, bots = example_archives()
    names = [f"{game}.txt" for game in GAMES]
    worked = [_archive(name) for name in names if files("examples").joinpath(name).is_file()]
    for example in (one for one in (*worked, rulebook, bots) if not store.head(one.id)):
        outcome = handle(store, Import(example.id, entries=example.entries, commentary=example.commentary))
        if isinstance(outcome, Refused):
            log.warning("The example %s is left out. %s", example.id, outcome.message)
    _store_table_example(store)
    _store_vassal_example(store)
    return [bots.id, TABLE_EXAMPLE, VASSAL_EXAMPLE, rulebook.id, *(example.id for example in worked)]


def _store_vassal_example(store: Store) -> None:
    """Generate a small VASSAL game and import it, unless the store has it."""
    if store.head(VASSAL_EXAMPLE):
        return
    with TemporaryDirectory() as folder:
        write_example(Path(folder))
        with unpacked([Path(folder)]) as found, suppress(Stale):  # Another web process may be storing it too.
            store_batch(store, read_batch(found), Choices(title=VASSAL_TITLE), game_id=VASSAL_EXAMPLE, listed=True)


def _store_table_example(store: Store) -> None:
    """Draw and play a short game at the open table, unless the store has it."""
    if not store.head(TABLE_EXAMPLE):
        import_archive(store, replace(ford.example_game(), id=TABLE_EXAMPLE))


def _archive(name: str) -> Archive:
    transcript = transcribe(files("examples").joinpath(name).read_bytes())
    if transcript.error or transcript.archive is None:
        raise RuntimeError(f"the bundled example {name} does not play") from transcript.error
    return transcript.archive

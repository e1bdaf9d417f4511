"""The games that a new server shows."""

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
from workers.commands.importing import import_archive
from workers.importers.record import transcribe
from workers.importers.uploads import unpacked
from workers.importers.vassal.chain import read_batch, store_batch

EXAMPLES = ("rulebook-example.txt", "bot-game.txt")
VASSAL_EXAMPLE = "vassal-example"
TABLE_EXAMPLE = "table-example"


def example_archives() -> list[Archive]:
    return [_archive(name) for name in EXAMPLES]


def shown_examples() -> list[Archive]:
    """Those, and the worked example of each game that has one under its own id."""
    names = [f"{game}.txt" for game in GAMES]
    return [*(_archive(name) for name in names if files("examples").joinpath(name).is_file()), *example_archives()]


def store_vassal_example(store: Store) -> None:
    """Generate a small VASSAL game and import it, unless the store has it."""
    if store.head(VASSAL_EXAMPLE):
        return
    with TemporaryDirectory() as folder:
        write_example(Path(folder))
        with unpacked([Path(folder)]) as found, suppress(Stale):  # Another web process may be storing it too.
            store_batch(store, read_batch(found), game_id=VASSAL_EXAMPLE, listed=True)


def store_table_example(store: Store) -> None:
    """Draw and play a short game at the open table, unless the store has it."""
    if not store.head(TABLE_EXAMPLE):
        import_archive(store, replace(ford.example_game(), id=TABLE_EXAMPLE))


def _archive(name: str) -> Archive:
    transcript = transcribe(files("examples").joinpath(name).read_bytes())
    if transcript.error or transcript.archive is None:
        raise RuntimeError(f"the bundled example {name} does not play") from transcript.error
    return transcript.archive
